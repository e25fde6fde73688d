//! A whole log in one request.

use sequitur_documents::corpus::{ReadOptions, Reader, Record};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::GivenSource;
use crate::service::{BadRequest, Files, GivenFile, Host, Observer, Service};
use crate::uses::check::{Answer, CheckedAnswer, Comparison, Report, ReportWords, Summary, Unread};

/// Every answer of a log, and their summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LogRequest {
    /// In any layout that `check --pairs` reads.
    pub log: GivenLog,
    /// What every answer should rest on, in place of the sources in its row.
    pub sources: Option<Vec<GivenSource>>,
    /// An earlier log of the same questions, to compare it with.
    pub baseline: Option<GivenLog>,
    /// The column by which the summary is split.
    pub by: Option<String>,
    /// The columns to take, where their names do not tell.
    #[serde(default)]
    pub columns: LogColumns,
    /// Whether the response has the report.
    #[serde(default)]
    pub report: bool,
    /// `best`, which is the default, or an encoder for entailment.
    pub method: Option<String>,
}

/// A log, or its file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "A log is a list of rows, or a file with a name and its data in Base64."
)]
pub enum GivenLog {
    /// Each is an object, or a chat's list of messages.
    Rows(Vec<Value>),
    /// JSON, JSON Lines, CSV or a workbook.
    File(GivenFile),
}

/// The names of a log's columns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LogColumns {
    /// That of the questions.
    pub question: Option<String>,
    /// That of the answers.
    pub answer: Option<String>,
    /// That of each answer's sources.
    pub sources: Option<String>,
}

/// What a check says of a log.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LogResponse {
    /// That of all its answers.
    pub summary: Summary,
    /// That of each group, if the request split them.
    pub groups: Vec<Summary>,
    /// How it differs from any baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    /// The sources that could not be read.
    pub unread: Vec<Unread>,
    /// In the order of the log.
    pub answers: Vec<CheckedAnswer>,
    /// As HTML, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<String>,
}

impl LogRequest {
    /// How many rows it has in itself.
    pub(in crate::service) fn size(&self) -> usize {
        let rows = |log: &GivenLog| if let GivenLog::Rows(rows) = log { rows.len() } else { 1 };
        rows(&self.log) + self.baseline.as_ref().map_or(0, rows)
    }

    fn records(&self, log: &GivenLog, files: &dyn Files) -> Result<Vec<Record>, BadRequest> {
        let bytes = match log {
            GivenLog::Rows(rows) => serde_json::to_vec(rows).map_err(BadRequest::malformed)?,
            GivenLog::File(file) => files.bytes(file)?,
        };
        let mut options = Answer::read_options(ReadOptions::default());
        options.has_sources_apart = self.sources.is_some();
        let LogColumns { question, answer, sources } = self.columns.clone();
        (options.question, options.hypothesis, options.premise) = (question, answer, sources);
        Ok(Reader::new(&bytes[..], &options)?.collect::<sequitur_types::Result<_>>()?)
    }
}

impl<H: Host> Service<H> {
    /// An answer that cannot be checked gets an error, and the rest go on.
    pub fn check_log(
        &self,
        request: &LogRequest,
        files: &dyn Files,
        observer: &dyn Observer,
    ) -> Result<LogResponse, H::Error> {
        let by = request.by.as_deref();
        let records = request.records(&request.log, files)?;
        let answers = Answer::all_of(&records, by).map_err(BadRequest::of)?;
        let earlier = request.baseline.as_ref().map(|log| {
            let earlier =
                Vec::from_iter(request.records(log, files)?.iter().map(|it| Answer::of(it, by)));
            Ok::<_, BadRequest>(Comparison::counterparts(&answers, &earlier)?)
        });
        let earlier = earlier.transpose()?;
        let mut batch = self.batch(request.method.as_deref());
        if let Some(given) = &request.sources {
            let sources = GivenSource::read_all(given, files, observer)?;
            batch = batch.against(sources.in_place_of(&records), files.cache());
        }
        let mut check = |answers: &[Answer]| {
            let outcomes = batch.check(answers, observer)?;
            Ok::<_, H::Error>(Vec::from_iter(
                answers.iter().zip(outcomes).map(|(it, outcome)| it.checked(outcome)),
            ))
        };
        let checked = check(&answers)?;
        let comparison =
            earlier.map(|earlier| Ok::<_, H::Error>(Comparison::new(&checked, &check(&earlier)?)));
        let report = Report {
            comparison: comparison.transpose()?,
            date: files.today(),
            ..batch.report(checked)
        };
        Ok(LogResponse {
            summary: Summary::of(&report.answers),
            groups: Summary::of_groups(&report.answers),
            unread: batch.sources().map(|it| it.unread.clone()).unwrap_or_default(),
            report: request.report.then(|| report.html(&ReportWords::default())),
            baseline: report.comparison,
            answers: report.answers,
        })
    }
}
