//! The answers of a log, before and after they are checked.

use std::collections::HashMap;

use sequitur_documents::corpus::{Context, Limits, ReadOptions, Record};
use sequitur_types::{Error, Message, Result, message};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CheckedSentence, Source, Support};

/// The most characters in a cell of faults or of quotes, well under what a workbook's cell holds.
const LONGEST_CELL: usize = 4000;

/// One row of a log.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The row's.
    pub id: String,
    /// What it replies to.
    pub question: Option<String>,
    /// What was said.
    pub text: String,
    /// Its own, of which it may have none.
    pub sources: Vec<Source>,
    /// Its value in the column by which the summary is split.
    pub group: Option<String>,
    /// Why the row cannot be checked.
    pub problem: Option<Message>,
}

/// An answer, and what a check says of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CheckedAnswer {
    /// The answer's file, or its row's id.
    pub id: String,
    /// What it replies to.
    pub question: Option<String>,
    /// What was said.
    pub answer: String,
    /// Its value in the column by which the summary is split.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The share of its claims that is supported, if it claims anything.
    pub faithfulness: Option<f64>,
    /// In order.
    pub sentences: Vec<CheckedSentence>,
    /// Why it could not be checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// No two get one name. One that has none, or shares it, goes by its place.
fn named(contexts: &[Context]) -> Vec<Source> {
    let mut uses = HashMap::<_, usize>::new();
    contexts.iter().for_each(|context| *uses.entry(&context.name).or_default() += 1);
    let source = |(context, place): (&Context, usize)| {
        let name = match &context.name {
            None => format!("context {place}"),
            Some(name) if uses[&context.name] > 1 => format!("{name} ({place})"),
            Some(name) => name.clone(),
        };
        Source::new(name, &context.text)
    };
    contexts.iter().zip(1..).map(source).collect()
}

impl Answer {
    /// Some `options`, for a file of answers. Its texts may be longer than those of a pair.
    pub fn read_options(mut options: ReadOptions) -> ReadOptions {
        options.has_answers = true;
        if options.limits.chars == Limits::default().chars {
            options.limits.chars = Source::MAX_CHARS;
        }
        // A tool may write its whole log on one line.
        if options.limits.record_bytes == Limits::default().record_bytes {
            options.limits.record_bytes = options.limits.workbook_bytes;
        }
        options
    }

    /// Those of some `records`, each in the group of its value in the column that they are split `by`.
    pub fn all_of(records: &[Record], by: Option<&str>) -> Result<Vec<Self>> {
        if let Some(by) = by.filter(|by| records.iter().all(|it| it.field(by).is_none())) {
            let columns =
                records.iter().take(1).flat_map(Record::cells).map(|(name, _)| format!("{name:?}"));
            return Err(Error::Unusable(message!(
                "no-group-column",
                "There is no column {name} to split the answers by. The columns are {names}.",
                name = format!("{by:?}"),
                names = Vec::from_iter(columns).join(", ")
            )));
        }
        Ok(records.iter().map(|record| Self::of(record, by)).collect())
    }

    /// That of one `record`, which may lack the column.
    pub fn of(record: &Record, by: Option<&str>) -> Self {
        Self {
            id: record.id.clone(),
            question: record.question.clone(),
            text: record.hypothesis.clone(),
            sources: named(&record.contexts),
            group: by.map(|by| record.field(by).unwrap_or_default().into_owned()),
            problem: record.single_text().err().map(|error| error.message()),
        }
    }

    /// With the `outcome` of its check.
    pub fn checked(&self, outcome: Result<Vec<CheckedSentence>>) -> CheckedAnswer {
        let error = outcome.as_ref().err().map(ToString::to_string);
        let sentences = outcome.unwrap_or_default();
        let claims = sentences.iter().filter(|it| it.label.is_some()).count();
        let faults = sentences.iter().filter(|it| it.is_faulty()).count();
        CheckedAnswer {
            id: self.id.clone(),
            question: self.question.clone(),
            answer: self.text.clone(),
            group: self.group.clone(),
            faithfulness: (claims > 0).then(|| (claims - faults) as f64 / claims as f64),
            sentences,
            error,
        }
    }
}

impl CheckedAnswer {
    /// The columns that a check adds to a log.
    pub const COLUMNS: [&str; 5] = ["verdict", "faithfulness", "claims", "faults", "quotes"];

    /// Its sentences that are contradicted or unsupported.
    pub fn faults(&self) -> impl Iterator<Item = &CheckedSentence> {
        self.sentences.iter().filter(|sentence| sentence.is_faulty())
    }

    /// The label of its worst sentence, if any was judged.
    pub fn verdict(&self) -> Option<Support> {
        let has = |&label: &Support| self.sentences.iter().any(|it| it.label == Some(label));
        [Support::Contradicted, Support::Unsupported, Support::Supported].into_iter().find(has)
    }

    /// What it has in those [columns](Self::COLUMNS). The quotes are those of its faults.
    pub fn cells(&self) -> Vec<Value> {
        if self.error.is_some() {
            return vec![Value::Null; Self::COLUMNS.len()];
        }
        let lines =
            |lines: Vec<String>| String::from_iter(lines.join("\n").chars().take(LONGEST_CELL));
        let quotes = self.faults().flat_map(|it| &it.evidence);
        vec![
            self.verdict().map_or("not judged", Support::name).into(),
            self.faithfulness.map(|share| (share * 1e4).round() / 1e4).into(),
            self.sentences.iter().filter(|it| it.label.is_some()).count().into(),
            lines(self.faults().map(|it| it.text.clone()).collect()).into(),
            lines(quotes.map(|it| format!("{}: {}", it.place("page"), it.text)).collect()).into(),
        ]
    }
}
