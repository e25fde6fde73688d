//! A lesson, as the command reads it from a teacher's file and the page shows it.

use sequitur_types::{Label, Verdict};
use serde::{Deserialize, Serialize};

/// A few steps on one topic.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Its file's name, by which links find it.
    #[serde(default)]
    pub name: String,
    /// What the page calls it.
    pub title: String,
    /// Who wrote and labelled its pairs.
    pub credit: String,
    /// In order.
    #[serde(rename = "step")]
    pub steps: Vec<LessonStep>,
}

/// One screen of a lesson.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// Its heading.
    pub title: String,
    /// Paragraphs of plain text, with an empty line between them.
    pub text: String,
    /// A pair to guess at.
    pub quiz: Option<Quiz>,
    /// In its place, the title of an example of the page's Label task, which opens under the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

/// What will this method say of this pair?
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quiz {
    /// The text that is given.
    pub premise: String,
    /// The text that may follow.
    pub hypothesis: String,
    /// The method's name.
    pub method: String,
    /// One of its [`choices`](Self::choices).
    pub verdict: String,
    /// Shown once the class has guessed.
    pub explanation: String,
}

impl Quiz {
    /// All that its method can say.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.method.as_str() {
            "best" | "roberta" => &["entailment", "neutral", "contradiction"],
            "prover" => &["entailment", "contradiction", "abstains"],
            "glassbox" | "bayes" | "bcbi" | "bacbi" => &["entailment", "not_entailment"],
            _ => &["entailment", "not_entailment", "abstains"],
        }
    }

    /// A verdict in the words of those choices.
    pub fn word_for(verdict: &Verdict) -> &str {
        verdict.label.as_ref().map_or("abstains", Label::name)
    }
}
