//! What can go wrong, worded for the person who has to put it right.

use std::fmt;

use crate::{Message, Resource, Side, message};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. Each message names the cause and the remedy.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// One side of a pair holds nothing but white space.
    EmptyText(Side),

    /// One side of a pair is mostly in letters that the model has no tokens for.
    UnknownScript(Side),

    /// One side of a pair has no letter and no digit.
    NoWords(Side),

    /// One side of a pair is too long.
    #[non_exhaustive]
    TextTooLong {
        /// The text that is too long.
        side: Side,
        /// Its length in code points.
        chars: usize,
        /// The most that it may have.
        limit: usize,
    },

    /// An answer, its sources, the choices of a label, or the model cannot serve for what was asked.
    Unusable(Message),

    /// A file as a whole is no file of pairs.
    Unreadable(Message),

    /// A file of pairs is wrong at one place.
    #[non_exhaustive]
    Corpus {
        /// Where reading stopped, counted from 1.
        line: usize,
        /// What is wrong there, and how to mend it.
        problem: Message,
    },

    /// The pairs are not enough to fit a method on.
    Unfittable(Message),

    /// A stored file is cut short, altered or not what its name says.
    #[non_exhaustive]
    Damaged {
        /// The file's name.
        file: String,
        /// What gave it away.
        cause: Message,
    },

    /// A stored file comes from a later release.
    #[non_exhaustive]
    NewerFormat {
        /// The file's name.
        file: String,
        /// The version that it states.
        found: u32,
        /// The newest version that this release reads.
        supported: u32,
    },

    /// A checkpoint is of a kind that the encoder cannot run.
    UnsupportedModel(Message),

    /// A method was asked for without something that it needs.
    #[non_exhaustive]
    Missing {
        /// The method's name.
        method: &'static str,
        /// What it lacks.
        resource: Resource,
    },

    /// A text cannot be turned into a yes/no question.
    NoQuestion(Message),

    /// A language model could not be asked.
    LanguageModel(String),

    /// A language model's host refused one pair, and may take the next.
    Refused(String),

    /// WebGPU is absent, lost, or gave a wrong answer.
    WebGpu(Message),
}

impl Error {
    /// Its text, with the key and the arguments by which it can be said in another language.
    pub fn message(&self) -> Message {
        match self {
            Self::EmptyText(side) => {
                message!("empty-text", "The {side} is empty. Give it a sentence.", side)
            }
            Self::UnknownScript(side) => {
                message!(
                    "unknown-script",
                    "The {side} is in a script that the model cannot read.",
                    side
                )
            }
            Self::NoWords(side) => message!("no-words", "The {side} has no words.", side),
            Self::TextTooLong { side, chars, limit } => message!(
                "text-too-long",
                "The {side} has {chars} characters, over the limit of {limit}. Keep the passage that matters.",
                side,
                chars,
                limit
            ),
            Self::Unusable(message) | Self::Unreadable(message) => message.clone(),
            Self::Corpus { line, problem } => {
                message!("at-line", "Line {line}: {problem}", line, problem)
            }
            Self::Unfittable(cause) => {
                message!("unfittable", "Cannot fit on these pairs: {cause}.", cause)
            }
            Self::Damaged { file, cause } => message!(
                "damaged",
                "{file} is damaged: {cause}. Download it again, or make it again.",
                file,
                cause
            ),
            Self::NewerFormat { file, found, supported } => message!(
                "newer-format",
                "{file} has format version {found}, and this release reads up to {supported}. Update Sequitur.",
                file,
                found,
                supported
            ),
            Self::UnsupportedModel(cause) => message!(
                "unsupported-model",
                "Unsupported model: {cause}. Use a RoBERTa, XLM-R, BERT or DeBERTa v2 or v3 classifier, \
                 such as cross-encoder/nli-MiniLM2-L6-H768.",
                cause
            ),
            Self::Missing { method, resource } => message!(
                "missing-resource",
                "The method {method} needs {resource}. Load that first.",
                method,
                resource = resource.to_string()
            ),
            Self::NoQuestion(cause) => message!(
                "no-question",
                "This makes no yes/no question: {cause}. Give a statement with a subject and a verb.",
                cause
            ),
            Self::LanguageModel(text) | Self::Refused(text) => text.as_str().into(),
            Self::WebGpu(cause) => message!("no-webgpu", "WebGPU is not usable: {cause}.", cause),
        }
    }

    /// A fault at this line of a file of pairs.
    pub fn at(line: usize, problem: impl Into<Message>) -> Self {
        Self::Corpus { line, problem: problem.into() }
    }

    /// This method lacks a resource.
    pub fn missing(method: &'static str, resource: Resource) -> Self {
        Self::Missing { method, resource }
    }

    /// This file has a version that was `found`, which is above the `supported` one.
    pub fn newer_format(file: &str, found: u32, supported: u32) -> Self {
        Self::NewerFormat { file: file.to_owned(), found, supported }
    }

    /// This file is damaged.
    pub fn damaged(file: &str, cause: impl Into<Message>) -> Self {
        Self::Damaged { file: file.to_owned(), cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message()
    }
}
