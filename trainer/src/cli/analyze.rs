//! `analyze`: a text's tokens, tags, lemmas, dependencies and entities.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;
use store::resources::Resources;
use store::tables::ANALYSER;
use store::terminal::output::{self, Output};

use super::text::TextArgument;

pub fn run(text: TextArgument, resources: &Resources, output: Output) -> Result<()> {
    let conllu = ANALYSER.open(resources)?.conllu(&text.read()?);
    if output == Output::Json {
        return Ok(output::json_line(&json!({ "conllu": conllu }))?);
    }
    let columns: Vec<_> = conllu.split('\t').map(output::printable).collect();
    Ok(io::stdout().write_all(columns.join("\t").as_bytes())?)
}
