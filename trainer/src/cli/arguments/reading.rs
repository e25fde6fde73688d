//! The options of every command that reads a file of pairs.

use clap::Args;
use sequitur::corpus::label_meaning;
use sequitur::uses::check::Answer;
use sequitur::{Label, Limits, ReadOptions};

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub struct ReadArguments {
    /// The premise's column, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    premise: Option<String>,

    /// The hypothesis's column
    #[arg(long, value_name = "COLUMN")]
    hypothesis: Option<String>,

    /// In a file of single texts, their column
    #[arg(long, visible_alias = "text", value_name = "COLUMN", conflicts_with_all = ["premise", "hypothesis"])]
    sentence: Option<String>,

    /// The gold label's column
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,

    /// The id's column
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,

    /// What the labels mean, as in 0=entailment,1=neutral,2=contradiction,-1=skip
    #[arg(long, value_name = "VALUE=LABEL", value_delimiter = ',', value_parser = |text: &str| label_meaning(text).map_err(String::from), allow_hyphen_values = true)]
    labels: Vec<(String, Option<Label>)>,

    /// The table starts with data
    #[arg(long)]
    no_header: bool,

    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// The text's encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    #[command(flatten)]
    text: TextLimit,

    /// The most bytes in a row, a JSON line or an XML pair
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().record_bytes)]
    max_record: usize,

    /// The most levels of JSON or XML inside one another
    #[arg(long, value_name = "LEVELS", default_value_t = Limits::default().depth)]
    max_depth: usize,

    /// The most bytes in an unpacked workbook
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().workbook_bytes)]
    max_workbook: usize,
}

#[derive(Args)]
pub struct TextLimit {
    /// The most characters in a text
    #[arg(long, value_name = "CHARS", default_value_t = Limits::default().chars)]
    pub max_chars: usize,
}

impl ReadArguments {
    /// For files of sources and answers, which may be longer than a pair.
    pub fn options_for_check(&self) -> ReadOptions {
        Answer::read_options(self.options())
    }

    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.premise.clone_from(&self.premise);
        options.hypothesis.clone_from(&self.hypothesis);
        options.sentence.clone_from(&self.sentence);
        options.label.clone_from(&self.label);
        options.id.clone_from(&self.id);
        options.labels.clone_from(&self.labels);
        options.no_header = self.no_header;
        options.sheet.clone_from(&self.sheet);
        options.encoding.clone_from(&self.encoding);
        options.limits.chars = self.text.max_chars;
        options.limits.record_bytes = self.max_record;
        options.limits.depth = self.max_depth;
        options.limits.workbook_bytes = self.max_workbook;
        options
    }
}
