//! `reproduce`: a paper's tables, with ours beside them.

mod acceptability;
mod assin;
mod sideas;
mod souza;
mod table;

use anyhow::{Result, ensure};
use store::resources::Resources;
use store::terminal::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur reproduce souza --model static/roberta --markdown")]
pub struct Arguments {
    /// Whose tables
    paper: Paper,

    /// A bundle, a run, a Hugging Face folder or a hub name, for the neural rows. sideas and acceptability take several
    #[arg(long = "model", value_name = "MODEL")]
    models: Vec<String>,

    /// How many random splits a figure of the paper's own protocol is the mean of [default: 100 for souza, 5 for assin]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: Option<u64>,

    /// Write the tables as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    #[command(flatten)]
    sideas: sideas::Arguments,

    #[command(flatten)]
    acceptability: acceptability::Arguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    /// Souza (2020), Tables 5.1 to 5.28
    Souza,
    /// The analysis of similarity measures on ASSIN, Table 1
    Assin,
    /// SIDEAS, Tables 2 and 3
    Sideas,
    /// Acceptability in Portuguese, Table 5
    Acceptability,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let is_sideas = matches!(arguments.paper, Paper::Sideas);
    ensure!(is_sideas || arguments.sideas.is_empty(), "Some of these options are only for sideas.");
    let is_acceptability = matches!(arguments.paper, Paper::Acceptability);
    ensure!(
        is_acceptability || arguments.acceptability.is_empty(),
        "Some of these options are only for acceptability."
    );
    ensure!(
        arguments.seeds.is_none() || !(is_sideas || is_acceptability),
        "Nothing here is split at random. Leave --seeds out."
    );
    let report = match arguments.paper {
        Paper::Souza => {
            ensure!(
                arguments.models.len() <= 1,
                "This paper has one neural model. Give one --model."
            );
            souza::reproduce(
                arguments.models.first().cloned(),
                arguments.seeds.unwrap_or(100),
                resources,
            )?
        }
        Paper::Assin => {
            ensure!(
                arguments.models.is_empty(),
                "This paper has no neural model. Leave --model out."
            );
            assin::reproduce(arguments.seeds.unwrap_or(5), resources)?
        }
        Paper::Sideas => sideas::reproduce(&arguments.sideas, &arguments.models, resources)?,
        Paper::Acceptability => {
            acceptability::reproduce(&arguments.acceptability, &arguments.models, resources)?
        }
    };
    Ok(report.print(output, arguments.markdown)?)
}
