//! Where the results on a file go, and in what format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use store::files::Draft;
use store::terminal::output::Output;

use crate::data::writing::Format;

/// The group of a command's options that name a file to write.
pub const WRITTEN: &str = "written";

#[derive(clap::Args)]
pub struct DestinationArguments {
    /// The file to write, in the format that its ending names [default: standard output]
    #[arg(long, value_name = "FILE", group = WRITTEN)]
    pub out: Option<PathBuf>,

    /// Replace a file that exists
    #[arg(long, requires = WRITTEN)]
    pub overwrite: bool,

    /// What to write. All but the table keep the file's own columns
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
}

pub struct Destination {
    pub format: Format,
    /// `None` for standard output.
    draft: Option<Draft>,
    is_replacing: bool,
}

impl DestinationArguments {
    /// It is never one of the `inputs`.
    pub fn open(&self, inputs: &[String], output: Output) -> Result<Destination> {
        let format = self.format(output)?;
        let draft = self.out.as_deref().map(|out| Draft::of_output(out, inputs, self.overwrite));
        let is_replacing = self.out.as_deref().is_some_and(Path::exists);
        Ok(Destination { format, draft: draft.transpose()?, is_replacing })
    }

    /// The same, for a command whose usual output is no table, if the user asked for one.
    pub fn open_if_named(&self, inputs: &[String]) -> Result<Option<Destination>> {
        (self.out.is_some() || self.format.is_some())
            .then(|| self.open(inputs, Output::Text))
            .transpose()
    }

    /// Whether they asked for one there.
    pub fn takes_standard_output(&self) -> bool {
        self.out.is_none() && self.format.is_some()
    }

    fn format(&self, output: Output) -> Result<Format> {
        let by_ending =
            |path: &Path| clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok();
        let format = match (self.format, &self.out) {
            (Some(format), _) => format,
            _ if output == Output::Json => Format::Jsonl,
            (None, None) => Format::Table,
            (None, Some(path)) => by_ending(path)
                .context("End --out in .csv, .tsv, .xlsx, .jsonl or .txt, or give --format.")?,
        };
        let named = self.out.as_deref().and_then(by_ending);
        ensure!(
            output != Output::Json || matches!(named, None | Some(Format::Jsonl | Format::Table)),
            "--json writes JSON Lines, and --out names a spreadsheet. Leave --json out, or end --out in .jsonl."
        );
        ensure!(
            format != Format::Xlsx || self.out.is_some(),
            "A workbook needs a file. Name one with --out."
        );
        Ok(format)
    }
}

impl Destination {
    pub fn is_file(&self) -> bool {
        self.draft.is_some()
    }

    /// Whether its header needs all the input's columns, and so a first pass over that.
    pub fn is_sheet(&self) -> bool {
        !matches!(self.format, Format::Table | Format::Jsonl)
    }

    pub fn writer(&self) -> Box<dyn Write + Send + '_> {
        match &self.draft {
            Some(draft) => Box::new(BufWriter::new(draft.file())),
            None => Box::new(BufWriter::new(io::stdout())),
        }
    }

    /// With not one result, it is not worth a file that exists.
    pub fn commit(self, has_results: bool) -> Result<()> {
        self.draft.filter(|_| has_results || !self.is_replacing).map_or(Ok(()), Draft::commit)
    }
}
