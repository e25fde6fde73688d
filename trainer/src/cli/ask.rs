//! `ask`: the yes/no question that a statement answers.

use anyhow::Result;
use serde_json::json;

use super::text::TextArgument;
use crate::report::output::Output;
use crate::store::resources::Resources;
use crate::store::tables::ANALYSER;

pub fn run(text: TextArgument, resources: &Resources, output: Output) -> Result<()> {
    let statement = text.read()?;
    let question = ANALYSER.open(resources)?.ask(&statement)?;
    Ok(output.print(&json!({ "statement": statement, "question": question }), &question)?)
}
