//! What the worker for files is asked: to read them, to plan jobs, and to write reports.

use sequitur::corpus::spreadsheet::{Cell, LabelLayout};
use sequitur::corpus::{is_document, read_text};
use sequitur::service::{CheckInput, LabelRequest};
use sequitur::uses::check::{Answer, Report, ReportWords, Source};
use sequitur::{Message, ReadOptions, Reader, Record};
use serde::{Deserialize, Serialize};

use super::JobRequest;
use super::labelling::LabelStep;

#[derive(Serialize, Deserialize)]
pub enum FileRequest {
    /// These three read the file that comes with them. The first replies with [`Texts`](super::texts::Texts).
    ReadTexts(TextPlace),
    /// Replies with a [`PlainText`], unless it is for the worker that reads documents.
    ReadPlain {
        encoding: String,
    },
    /// Replies with a [`LogFile`].
    ReadLog {
        encoding: String,
    },
    /// These two reply with a plan.
    PlanCheck(CheckInput),
    /// An answer of a log may have no sources, and fails alone. So this one's reply is a `Result`.
    PlanLogged(CheckInput),
    Label(LabelRequest, LabelStep),
    /// It is for the worker that reads documents, and replies with the bytes of a sheet of labels.
    WriteWorkbook(Vec<Vec<Cell>>, LabelLayout),
    /// Replies with the HTML of a whole file, or else of its findings alone.
    Report {
        report: Report,
        words: Box<ReportWords>,
        is_whole: bool,
    },
}

impl From<FileRequest> for JobRequest {
    fn from(request: FileRequest) -> Self {
        Self::File(serde_json::json!(request))
    }
}

/// Where a file has its texts. What is empty is found by itself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TextPlace {
    pub column: String,
    #[serde(default)]
    pub sheet: String,
    /// For a file that is not UTF-8.
    #[serde(default)]
    pub encoding: String,
}

/// The options for some `bytes`. The visitor's `encoding` is only for a file that is not UTF-8, since it stays chosen for the next.
pub fn options_for(bytes: &[u8], encoding: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.encoding =
        Some(encoding.trim().to_owned()).filter(|name| !name.is_empty() && !is_utf8(bytes));
    options
}

/// UTF-16 has zeros, and may be valid UTF-8 all the same.
fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}

#[derive(Serialize, Deserialize)]
pub struct PlainText {
    pub text: String,
    /// Whether another encoding would give another text.
    pub is_decoded: bool,
}

impl PlainText {
    /// There is none if the `bytes` are a document.
    pub fn read(bytes: &[u8], encoding: &str) -> Result<Option<Self>, Message> {
        if is_document(bytes) {
            return Ok(None);
        }
        let text = read_text(bytes, &options_for(bytes, encoding), Source::MAX_CHARS)?;
        Ok(Some(Self { text, is_decoded: !is_utf8(bytes) }))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LogFile {
    pub answers: Vec<Answer>,
    /// Whether it has a column of them.
    pub has_sources: bool,
    /// Which columns were taken, and what was passed over, as sentences for the visitor.
    pub notes: Vec<Message>,
}

impl LogFile {
    pub fn read(bytes: &[u8], encoding: &str) -> Result<Self, Message> {
        let read = |has_sources: bool| {
            let mut options = Answer::read_options(options_for(bytes, encoding));
            options.has_sources_apart = !has_sources;
            let mut reader = Reader::new(bytes, &options)?;
            let records = reader.by_ref().collect::<sequitur::Result<Vec<_>>>()?;
            let notes = reader.notes().iter().cloned().chain(reader.columns_taken()).collect();
            let log = Self { answers: Answer::all_of(&records, None)?, has_sources, notes };
            sequitur::Result::Ok((log, records.iter().any(Record::has_sources)))
        };
        match read(true) {
            Ok((log, _)) => Ok(log),
            // Sources that are there, and could not be read, are not passed over.
            Err(error) => match read(false)? {
                (_, true) => Err(error.into()),
                (log, false) => Ok(log),
            },
        }
    }
}
