//! What a service needs of the program around it, and how it fails.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use sequitur_encoder::Model;
use sequitur_types::{Arguments, Error, Message, message};
use serde::Serialize;

use crate::models::ModelId;

/// Where a service gets its encoders.
pub trait Host: Sync {
    /// Its own failures, and those of a request.
    type Error: From<BadRequest>;

    /// Opens one that ships. That may take a download.
    fn open(&self, model: ModelId) -> Result<Model, Self::Error>;
}

/// Whoever waits for a request. `()` waits in silence.
pub trait Observer: Sync {
    /// Whether the answer is no longer wanted. The work then ends within one text's time.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// It fails once that is so.
    fn check_is_wanted(&self) -> Result<(), BadRequest> {
        match self.is_cancelled() {
            true => Err(BadRequest(message!("cancelled", "The request was cancelled."))),
            false => Ok(()),
        }
    }

    /// One more pair, sentence, text or document is done.
    fn advance(&self) {}

    /// A sentence on something that was left out by design, such as the pictures in a folder.
    fn pass_over(&self, _what: &str) {}

    /// Does `work` that may write to the terminal, such as a download.
    fn aside(&self, work: &mut dyn FnMut()) {
        work();
    }
}

impl Observer for () {}

/// An observer that only ends the work.
#[derive(Default)]
pub struct Cancellation(AtomicBool);

impl Cancellation {
    /// The answer is no longer wanted.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Observer for Cancellation {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A failure for which the request is to blame.
#[derive(Debug)]
pub struct BadRequest(pub Message);

impl BadRequest {
    /// One with this cause.
    pub fn of(cause: impl Into<Message>) -> Self {
        Self(cause.into())
    }

    /// Its JSON is not that of a request.
    pub fn malformed(cause: serde_json::Error) -> Self {
        Self(message!(
            "malformed-request",
            "The request is malformed: {cause}",
            cause = cause.to_string()
        ))
    }
}

impl From<Error> for BadRequest {
    fn from(error: Error) -> Self {
        Self::of(error)
    }
}

impl From<BadRequest> for Message {
    fn from(BadRequest(message): BadRequest) -> Self {
        message
    }
}

impl fmt::Display for BadRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for BadRequest {}

/// An error, as JSON has it.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ErrorFields {
    /// What went wrong, in English.
    pub error: String,
    /// Which message that is.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub key: Cow<'static, str>,
    /// What stands in each place of it.
    #[serde(skip_serializing_if = "Arguments::is_empty")]
    pub arguments: Arguments,
}

/// The line of a file's row that could not be checked or labelled.
#[derive(Debug, Clone, Serialize)]
pub struct FailedLine<'a> {
    id: &'a str,
    #[serde(flatten)]
    error: ErrorFields,
}

impl<'a> FailedLine<'a> {
    /// That of the row with this `id`.
    pub fn new(id: &'a str, error: &Error) -> Self {
        Self { id, error: error.message().into() }
    }
}

impl From<Message> for ErrorFields {
    fn from(Message { key, arguments, text }: Message) -> Self {
        Self { error: text.into_owned(), key, arguments }
    }
}
