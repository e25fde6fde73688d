//! `ask`: the yes/no question that a statement answers.

use anyhow::Result;
use serde_json::json;

use crate::cli::TextArgument;
use crate::output::Output;
use crate::resources::Resources;
use crate::tables::ANALYSER;

pub fn run(text: TextArgument, resources: &Resources, output: Output) -> Result<()> {
    let statement = text.read()?;
    let question = ANALYSER.open(resources)?.ask(&statement)?;
    Ok(output.print(&json!({ "statement": statement, "question": question }), &question)?)
}
