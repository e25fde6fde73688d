//! The reasons behind a verdict.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Arguments, Matching, Message, Polarity, ProofLine, Span};

/// One reason behind a verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Evidence {
    /// How it bears on the verdict.
    pub kind: EvidenceKind,
    /// The reason, as a sentence.
    pub note: String,
    /// Which [`Message`] the note is.
    #[serde(default)]
    pub key: Cow<'static, str>,
    /// What stands in each place of that message.
    #[serde(default, skip_serializing_if = "Arguments::is_empty")]
    pub arguments: Arguments,
    /// The words that it rests on.
    pub spans: Vec<Span>,
    /// For Naive Bayes and the glass box, what it adds to the log odds of entailment; for the support
    /// vector machine, to its margin; for `cnn` and `bilstm`, to the log odds of being acceptable. For an
    /// [effect](EvidenceKind::Effect), how far the verdict's probability falls without its words. For the
    /// assumed step of a proof, the probability that the encoder gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// For a cascade and for `best`, the method of the stage that it comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    /// For the prover, the line of the proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<ProofLine>,
    /// For a [counter-example](EvidenceKind::Counterexample), that of the place where a word differs, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polarity: Option<Polarity>,
    /// For the support vector machine, the feature.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feature: Option<Box<FeatureValue>>,
    /// For `relations`, the graphs and how they match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matching: Option<Box<Matching>>,
    /// For an encoder, how it read a long premise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passages: Option<Passages>,
}

/// How an encoder read a premise that is too long to read at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Passages {
    /// How many sentences the premise has.
    pub sentences: usize,
    /// How many of them the encoder did not read.
    pub unread: usize,
    /// Whether one passage supports the hypothesis and another contradicts it.
    pub conflict: bool,
}

/// A feature of a linear model. It adds `coefficient * (value - mean)` to the margin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FeatureValue {
    /// What it measures.
    pub description: String,
    /// Its value for this pair.
    pub value: f64,
    /// Its mean over the training pairs.
    pub mean: f64,
    /// Its fitted weight.
    pub coefficient: f64,
}

impl Evidence {
    /// Evidence of this kind, which points at the `spans`.
    pub fn new(kind: EvidenceKind, note: Message, spans: impl IntoIterator<Item = Span>) -> Self {
        Self {
            kind,
            note: note.text.into_owned(),
            key: note.key,
            arguments: note.arguments,
            spans: spans.into_iter().collect(),
            weight: None,
            stage: None,
            line: None,
            polarity: None,
            feature: None,
            matching: None,
            passages: None,
        }
    }

    /// The note, with its key and arguments.
    pub fn message(&self) -> Message {
        let text = self.note.clone().into();
        Message { key: self.key.clone(), arguments: self.arguments.clone(), text }
    }

    /// Gives it another note.
    pub fn set_message(&mut self, message: Message) {
        self.note = message.text.into_owned();
        self.key = message.key;
        self.arguments = message.arguments;
    }

    /// The same evidence, with this weight.
    pub fn weighing(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// The same evidence, as this line of a proof.
    pub fn with_line(self, line: ProofLine) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// How a piece of evidence bears on a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EvidenceKind {
    /// It speaks for entailment, or for a paraphrase.
    Supports,
    /// It speaks against that.
    Opposes,
    /// A model attended to these words, to whatever effect.
    Attention,
    /// A model did not read these words.
    Truncation,
    /// It is how the method read the pair: as a question, as logical forms, as graphs, or by passages.
    Reading,
    /// It is why the method has no answer.
    Abstention,
    /// Its first span, in the premise, accounts for its second, in the hypothesis.
    Alignment,
    /// It says which of two methods decided. Its `stage` is that method.
    Decision,
    /// The method that did not decide gave another answer.
    Disagreement,
    /// Without these words, an encoder's verdict is less likely.
    Effect,
    /// It is a case in which the premise is true and the hypothesis false.
    Counterexample,
}
