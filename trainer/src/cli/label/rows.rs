//! Labelled records as a table for people, as JSON, or as a spreadsheet.

use std::io::Write;

use anyhow::Result;
use sequitur::Record;
use sequitur::service::FailedLine;
use sequitur::uses::label::{Labeller, Labelling};
use serde_json::{Map, Value, from_value, json};
use store::terminal::output::{Output, printable};

use super::Run;
use crate::cli::arguments::destination::Destination;
use crate::data::writing::sheet::Sheet;
use crate::data::writing::summary::FileSummary;
use crate::data::writing::{Format, Sink, lines};

/// The characters of a text that the table shows.
const SHOWN: usize = 60;
const NONE_FITS: &str = "none fits";

/// Where the labelled records go.
pub struct Rows<'a> {
    labeller: &'a Labeller,
    form: Form<'a>,
    expected_accuracy: Option<f64>,
}

enum Form<'a> {
    /// With the widths of the ids and of the labels.
    Table(Box<dyn Write + Send + 'a>, [usize; 2]),
    /// With whether each line has the record's own cells too.
    Json(Box<dyn Write + Send + 'a>, bool),
    Sheet(Box<Sheet<'a>>),
}

impl<'a> Rows<'a> {
    pub fn open(
        destination: &'a Destination,
        labeller: &'a Labeller,
        summary: &FileSummary,
        Run { output, expected_accuracy, .. }: Run,
    ) -> Result<Self> {
        let writer = destination.writer();
        let form = match destination.format {
            Format::Table => {
                let names = labeller.choices().iter().map(|choice| choice.name.chars().count());
                Form::Table(
                    writer,
                    [summary.longest_id.min(40), names.fold(NONE_FITS.len(), usize::max) + 5],
                )
            }
            Format::Jsonl => Form::Json(writer, output != Output::Json),
            format => {
                let is_file = destination.is_file();
                Form::Sheet(Sheet::of_labels(format, writer, is_file, labeller, summary)?.into())
            }
        };
        Ok(Self { labeller, form, expected_accuracy })
    }

    pub fn add(&mut self, record: &Record, outcome: &sequitur::Result<Labelling>) -> Result<()> {
        let labeller = self.labeller;
        let (writer, line) = match &mut self.form {
            Form::Sheet(sheet) => {
                let blank = |_| vec![Value::Null; labeller.columns(&[]).len()];
                let cells = outcome.as_ref().map_or_else(blank, |it| labeller.cells(it));
                return sheet.row(record, cells, outcome.as_ref().err());
            }
            Form::Json(writer, has_columns) => {
                let mut line = Map::from_iter([("id".to_owned(), record.id.clone().into())]);
                match outcome {
                    Ok(labelling) => {
                        line.extend(labeller.json(labelling));
                        line.extend(
                            self.expected_accuracy
                                .map(|it| ("expected_accuracy".to_owned(), it.into())),
                        );
                    }
                    Err(error) => line = from_value(json!(FailedLine::new(&record.id, error)))?,
                }
                line.extend(
                    has_columns.then(|| ("columns".to_owned(), lines::columns(record).into())),
                );
                (writer, Value::from(line).to_string())
            }
            Form::Table(writer, [id_width, width]) => {
                let label = outcome.as_ref().map_or("error".to_owned(), |it| summary(labeller, it));
                let mut text = String::from_iter(record.hypothesis.chars().take(SHOWN));
                text.extend((text.len() < record.hypothesis.len()).then_some('…'));
                let line = format!("{:id_width$}  {label:width$}  {text}", record.id);
                (writer, printable(&line.replace('\n', " ")))
            }
        };
        writeln!(writer, "{line}")?;
        Ok(writer.flush()?)
    }

    pub fn finish(self) -> Result<()> {
        match self.form {
            Form::Sheet(sheet) => sheet.finish(),
            Form::Table(..) | Form::Json(..) => Ok(()),
        }
    }
}

fn summary(labeller: &Labeller, labelling: &Labelling) -> String {
    let scored =
        |&at: &usize| format!("{} {:.2}", labeller.choices()[at].name, labelling.scores[at]);
    let labels = Vec::from_iter(labelling.chosen.iter().map(scored));
    if labels.is_empty() { NONE_FITS.to_owned() } else { labels.join(", ") }
}
