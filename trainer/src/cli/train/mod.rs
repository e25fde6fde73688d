//! `train`: fits a method, scores it, and writes a run.

#[cfg(feature = "burn")]
mod encoder;
pub mod options;
mod quick;
mod run_files;
mod run_folder;
#[cfg(feature = "burn")]
mod sentence;
mod settings;
mod transparent;

use anyhow::Result;
use options::Arguments;
use sequitur::Resource;
use store::models::network_kind;
use store::resources::Resources;
use store::terminal::output::Output;

pub fn run(arguments: &Arguments, resources: &Resources, output: Output) -> Result<()> {
    let network = network_kind(arguments.method);
    let mut relations = arguments.relations.options();
    relations.vectors.take_if(|_| network.is_some());
    relations.check(arguments.method.needs(Resource::Vectors))?;
    match network {
        None if arguments.method.needs(Resource::Parameters) => {
            transparent::train(arguments, resources, output)
        }
        #[cfg(feature = "burn")]
        None => encoder::train(arguments, resources, output),
        #[cfg(feature = "burn")]
        Some(kind) => sentence::train(arguments, kind, resources, output),
        #[cfg(not(feature = "burn"))]
        _ => anyhow::bail!("This build cannot fine-tune. Run: cargo run -p trainer -- train"),
    }
}
