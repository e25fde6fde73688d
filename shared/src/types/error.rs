//! What can go wrong, worded for the person who has to put it right.

use super::{Resource, Side};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. Each message names the cause and the remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One side of a pair holds nothing but white space.
    #[error("The {0} is empty. Give it a sentence.")]
    EmptyText(Side),

    /// One side of a pair is mostly in letters that the model has no tokens for.
    #[error("The {0} is in a script that the model cannot read.")]
    UnknownScript(Side),

    /// One side of a pair has no letter and no digit.
    #[error("The {0} has no words.")]
    NoWords(Side),

    /// One side of a pair is too long.
    #[error(
        "The {side} has {chars} characters, over the limit of {limit}. Keep the passage that matters."
    )]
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
    #[error("{0}")]
    Unusable(String),

    /// A file as a whole is no file of pairs.
    #[error("{0}")]
    Unreadable(String),

    /// A file of pairs is wrong at one place.
    #[error("Line {line}: {problem}")]
    #[non_exhaustive]
    Corpus {
        /// Where reading stopped, counted from 1.
        line: usize,
        /// What is wrong there, and how to mend it.
        problem: String,
    },

    /// The pairs are not enough to fit a method on.
    #[error("Cannot fit on these pairs: {0}.")]
    Unfittable(String),

    /// A stored file is cut short, altered or not what its name says.
    #[error("{file} is damaged: {cause}. Download it again, or make it again.")]
    #[non_exhaustive]
    Damaged {
        /// The file's name.
        file: String,
        /// What gave it away.
        cause: String,
    },

    /// A stored file comes from a later release.
    #[error(
        "{file} has format version {found}, and this release reads up to {supported}. Update Sequitur."
    )]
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
    #[error(
        "Unsupported model: {0}. Use a RoBERTa, XLM-R, BERT or DeBERTa v2 or v3 classifier, \
         such as cross-encoder/nli-MiniLM2-L6-H768."
    )]
    UnsupportedModel(String),

    /// A method was asked for without something that it needs.
    #[error("The method {method} needs {resource}. Load that first.")]
    #[non_exhaustive]
    Missing {
        /// The method's name.
        method: &'static str,
        /// What it lacks.
        resource: Resource,
    },

    /// A text cannot be turned into a yes/no question.
    #[error("This makes no yes/no question: {0}. Give a statement with a subject and a verb.")]
    NoQuestion(&'static str),

    /// A language model could not be asked.
    #[error("{0}")]
    LanguageModel(String),

    /// A language model's host refused one pair, and may take the next.
    #[error("{0}")]
    Refused(String),

    /// WebGPU is absent, lost, or gave a wrong answer.
    #[error("WebGPU is not usable: {0}.")]
    WebGpu(String),
}

impl Error {
    pub(crate) fn at(line: usize, problem: impl ToString) -> Self {
        Self::Corpus { line, problem: problem.to_string() }
    }

    pub(crate) fn missing(method: &'static str, resource: Resource) -> Self {
        Self::Missing { method, resource }
    }

    pub(crate) fn damaged(file: &str, cause: impl ToString) -> Self {
        Self::Damaged { file: file.to_owned(), cause: cause.to_string() }
    }
}
