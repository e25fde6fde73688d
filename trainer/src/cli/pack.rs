//! `pack`: the files that the transparent methods read, for a program that uses the library.

use std::path::PathBuf;

use anyhow::{Result, bail};
use sequitur::{Method, Resource};
use serde_json::json;
use store::models::Models;
use store::resources::Resources;
use store::terminal::output::Output;
use store::{files, tables};

use super::arguments::models::ModelArguments;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur pack --out tables")]
pub struct Arguments {
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Also write the WordNet for Portuguese, which svm reads
    #[arg(long)]
    portuguese: bool,

    /// Also write the word vectors, which relations reads
    #[arg(long)]
    similarity: bool,

    #[command(flatten)]
    models: ModelArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    files::check_free(&arguments.out)?;
    let models = Models::open(&arguments.models.names)?;
    let packed =
        Vec::from_iter(Method::all().iter().filter(|method| method.needs(Resource::Parameters)));
    if let Some((model, _)) = models.unused(&packed) {
        bail!("{model} is a network, and pack writes none. Use sequitur export for it.");
    }
    let mut files = tables::files(&models.parameters, resources)?;
    if arguments.portuguese {
        files.push(tables::TAXONOMY.file(resources)?);
    }
    if arguments.similarity {
        files.push(tables::VECTORS.file(resources)?);
    }
    files::write(&arguments.out, &files)?;
    let path = arguments.out.display().to_string();
    let names = Vec::from_iter(files.iter().map(|(name, _)| name.as_str()));
    Ok(output.print(
        &json!({ "folder": path, "files": names }),
        &format!("Wrote {} in {path}.", names.join(", ")),
    )?)
}
