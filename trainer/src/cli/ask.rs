//! `ask`: the yes/no question that a statement answers.

use anyhow::Result;
use serde_json::json;
use store::resources::Resources;
use store::tables::ANALYSER;
use store::terminal::output::Output;

use super::text::TextArgument;

pub fn run(text: TextArgument, resources: &Resources, output: Output) -> Result<()> {
    let statement = text.read()?;
    let question = ANALYSER.open(resources)?.ask(&statement)?;
    Ok(output.print(&json!({ "statement": statement, "question": question }), &question)?)
}
