//! `analyze`: a text's tokens, tags, lemmas, dependencies and entities.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::text::TextArgument;
use crate::report::output::{self, Output};
use crate::store::resources::Resources;
use crate::store::tables::ANALYSER;

pub fn run(text: TextArgument, resources: &Resources, output: Output) -> Result<()> {
    let conllu = ANALYSER.open(resources)?.conllu(&text.read()?);
    if output == Output::Json {
        return Ok(output::json_line(&json!({ "conllu": conllu }))?);
    }
    let columns: Vec<_> = conllu.split('\t').map(output::printable).collect();
    Ok(io::stdout().write_all(columns.join("\t").as_bytes())?)
}
