//! A checked log as a spreadsheet or as JSON, with its own columns.

use std::io::Write;

use anyhow::Result;
use sequitur::Record;
use sequitur::uses::check::CheckedAnswer;
use serde_json::json;
use store::terminal::output::printable;

use super::text;
use crate::cli::arguments::destination::Destination;
use crate::data::writing::sheet::Sheet;
use crate::data::writing::summary::FileSummary;
use crate::data::writing::{Format, Sink, lines};

pub enum Rows<'a> {
    Text(Box<dyn Write + Send + 'a>),
    Json(Box<dyn Write + Send + 'a>),
    Sheet(Box<Sheet<'a>>),
}

impl<'a> Rows<'a> {
    pub fn open(destination: &'a Destination, summary: &FileSummary) -> Result<Self> {
        let writer = destination.writer();
        Ok(match destination.format {
            Format::Table => Self::Text(writer),
            Format::Jsonl => Self::Json(writer),
            format => {
                let ours = CheckedAnswer::COLUMNS.map(str::to_owned).into();
                Self::Sheet(
                    Sheet::open(format, writer, destination.is_file(), ours, summary)?.into(),
                )
            }
        })
    }

    pub fn add(
        &mut self,
        record: &Record,
        answer: &CheckedAnswer,
        error: Option<&sequitur::Error>,
    ) -> Result<()> {
        match self {
            Self::Sheet(sheet) => sheet.row(record, answer.cells(), error),
            Self::Json(writer) => {
                let mut line = json!(answer);
                line["columns"] = lines::columns(record).into();
                Ok(writeln!(writer, "{line}")?)
            }
            Self::Text(writer) => {
                let text = match error {
                    Some(error) => printable(&format!("{}: {error}\n", answer.id)),
                    None => text::describe(&answer.id, &answer.sentences, &[]),
                };
                Ok(writeln!(writer, "{}", console::strip_ansi_codes(&text))?)
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Sheet(sheet) => sheet.finish(),
            Self::Text(mut writer) | Self::Json(mut writer) => Ok(writer.flush()?),
        }
    }
}
