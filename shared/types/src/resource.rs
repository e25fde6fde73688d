//! What a method may need before it can judge.

use std::fmt;

/// Something that a method needs of its `Workbench`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resource {
    /// Its part of the `Parameters`.
    Parameters,
    /// An `Analyser`.
    Analyser,
    /// A `WordNet`.
    WordNet,
    /// A `Model`.
    Model,
    /// A `Model` of its own, given by `with_encoder`.
    Encoder,
    /// A `Taxonomy`, for Portuguese.
    Taxonomy,
    /// `Vectors` for words.
    Vectors,
    /// Its own `SentenceModel`.
    SentenceModel,
    /// A language model that runs elsewhere.
    LanguageModel,
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Parameters => "its fitted parameters",
            Self::Analyser => "the analyser",
            Self::WordNet => "WordNet",
            Self::Model => "a model",
            Self::Encoder => "its encoder",
            Self::Taxonomy => "the Portuguese WordNet",
            Self::Vectors => "word vectors",
            Self::SentenceModel => "its network",
            Self::LanguageModel => "a language model",
        })
    }
}
