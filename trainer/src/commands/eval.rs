//! `eval`: metrics against a file's gold labels.

use anyhow::Result;

use crate::cli::MethodArguments;
use crate::corpus::Corpus;
use crate::judging;
use crate::models::Models;
use crate::output::Output;
use crate::resources::Resources;

#[derive(clap::Args)]
pub struct Arguments {
    /// RTE XML files with labels, or known names such as rte3-test
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,

    #[command(flatten)]
    judges: MethodArguments,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let corpora = Corpus::open_all(&arguments.files, resources)?;
    let labelled = corpora.iter().map(Corpus::labelled).collect::<Result<Vec<_>>>()?;
    let methods = arguments.judges.methods();
    let workbench = Models::open(&arguments.judges.models.names)?.workbench(&methods, resources)?;

    let mut scores = Vec::new();
    for (corpus, pairs) in corpora.iter().zip(labelled) {
        scores.extend(judging::score(&workbench, &methods, &corpus.name, &pairs)?);
    }
    Ok(output.print_scores(&scores)?)
}
