//! `fetch`: fills the cache, for use offline.

use anyhow::Result;
use sequitur::models::ModelId;
use serde_json::json;
use store::models::{self, Models, Neural};
use store::resources::Resources;
use store::terminal::output::Output;
use store::{shipped, tables};

use super::arguments::models::ModelArguments;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur fetch && sequitur serve --offline")]
pub struct Arguments {
    /// Leave out the RTE corpora, which only train, reproduce and the names such as rte3-test need
    #[arg(long)]
    no_corpora: bool,

    /// Also get what grammar, svm, cnn and bilstm need: OpenWordNet-PT, a multilingual encoder and, with the corpora, ASSIN and CoLA
    #[arg(long)]
    portuguese: bool,

    /// Also get the other English corpora: SICK, STSS-131 and CoLA
    #[arg(long, conflicts_with = "no_corpora")]
    corpora: bool,

    #[command(flatten)]
    models: ModelArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    tables::files(&shipped::parameters()?, resources)?;
    let is_wanted = |model: &ModelId| arguments.portuguese || *model != ModelId::Grammar;
    for model in ModelId::ALL.into_iter().filter(is_wanted) {
        // The checkpoint too, which training and the page's copy are made from.
        resources.hub_files(&models::checkpoint_name(model)?)?;
        models::open_model(model, resources)?;
    }
    tables::VECTORS.open(resources)?;
    match Models::open(&arguments.models.names)?.neural {
        // It may be wanted for training, and then needs no head.
        Neural::Pretrained(name) => drop(store::published::pretrained(&name, false, resources)?),
        named => drop(named.model(resources)?),
    }
    if arguments.portuguese {
        tables::TAXONOMY.open(resources)?;
        tables::PORTUGUESE_VECTORS.open(resources)?;
    }
    if arguments.portuguese && !arguments.no_corpora {
        resources.files("assin")?;
        resources.files("cola-pt")?;
    }
    if arguments.corpora {
        for corpus in ["sick", "stss131", "cola"] {
            resources.files(corpus)?;
        }
    }
    if !arguments.no_corpora {
        resources.files("rte")?;
    }
    let cache = resources.cache().display().to_string();
    Ok(output.print(
        &json!({ "cache": cache }),
        &format!("All is in {cache}, and --offline will work."),
    )?)
}
