//! What a check says of one sentence. Every offset counts Unicode code points.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::uses::excerpt::{Piece, excerpt};

/// A sentence of an answer, and how the sources bear on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CheckedSentence {
    /// Its first code point in the answer.
    pub start: usize,
    /// One past its last.
    pub end: usize,
    /// As the answer has it.
    pub text: String,
    /// `None` if it was not judged: it claims nothing, or is hidden or struck out.
    pub label: Option<Support>,
    /// The probability of support.
    pub score: Option<f64>,
    /// The fewest statements that carry the label. For an unsupported sentence it is the closest
    /// one, if any is close.
    pub evidence: Vec<Quote>,
    /// Where the fault of a faulty sentence lies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faulty_words: Vec<FaultyWords>,
    /// The numbers, dates and names in which a faulty sentence differs from its evidence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
    /// A statement that contradicts both a supported sentence and its evidence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Quote>,
    /// How the figures of a supported sentence come from its evidence, as in "50 + 63 = 113".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sums: Vec<String>,
    /// Where its support is, if it cites something else. It is then unsupported, and its evidence is that support.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub citation: Option<Citation>,
}

/// A wrong citation. A number is the one that a source gives itself, or else its place among the sources, from 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Citation {
    /// The numbers that the sentence cites.
    pub cited: Vec<usize>,
    /// Those that it should cite.
    pub supporting: Vec<usize>,
    /// The names of the sources that have these.
    pub sources: Vec<String>,
}

/// How the sources bear on a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Support {
    /// It follows from them.
    Supported,
    /// They say otherwise.
    Contradicted,
    /// They do not say.
    Unsupported,
}

/// A stretch of a source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quote {
    /// The source's name.
    pub source: String,
    /// Its first code point there.
    pub start: usize,
    /// One past its last.
    pub end: usize,
    /// As the source has it.
    pub text: String,
    /// The page that it starts on, from 1, if the source has pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The nearest heading that it stands under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
}

/// A stretch of the answer that its sources do not back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FaultyWords {
    /// Its first code point in the answer.
    pub start: usize,
    /// One past its last.
    pub end: usize,
    /// As the answer has it.
    pub text: String,
}

/// Words of the answer, and what the evidence has in their place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difference {
    /// Their first code point in the answer.
    pub start: usize,
    /// One past their last.
    pub end: usize,
    /// The words.
    pub text: String,
    /// The source's.
    pub against: Quote,
}

impl Quote {
    /// Where it stands, given the word for a `page`: "manual.pdf, page 3, Returns".
    pub fn place(&self, page: &str) -> String {
        let page = self.page.map(|number| format!("{page} {number}"));
        let parts = [Some(&self.source), page.as_ref(), self.heading.as_ref()];
        Vec::from_iter(parts.into_iter().flatten().map(String::as_str)).join(", ")
    }
}

impl Citation {
    /// The numbers that it should cite, as in `[1][3]`.
    pub fn marks(&self) -> String {
        self.supporting.iter().map(|number| format!("[{number}]")).collect()
    }
}

impl Support {
    /// In the order in which they are listed.
    pub const ALL: [Self; 3] = [Self::Supported, Self::Contradicted, Self::Unsupported];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["supported", "contradicted", "unsupported"][self as usize]
    }

    /// What tells it from the others where there is no colour.
    pub fn icon(self) -> char {
        ['✓', '✗', '?'][self as usize]
    }
}

impl CheckedSentence {
    /// The icon of one that has no label.
    pub const UNJUDGED: char = '–';

    /// Whether it is contradicted or unsupported.
    pub fn is_faulty(&self) -> bool {
        self.label.is_some_and(|label| label != Support::Supported)
    }

    /// The same verdict on the same sentence, which now has another `start` in its answer.
    pub fn moved_to(mut self, start: usize) -> Self {
        let old = self.start;
        let differences = self.differences.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]);
        let faults = self.faulty_words.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]);
        let all = differences.chain(faults).chain([&mut self.start, &mut self.end]);
        all.for_each(|at| *at = *at - old + start);
        self
    }

    /// Its text, with its faulty words and its differences marked.
    pub fn pieces(&self) -> Vec<Piece> {
        excerpt(
            &self.text,
            self.marks().map(|it| it.start - self.start..it.end - self.start).collect(),
        )
    }

    /// Whether one of those has this code point of the answer.
    pub fn has_fault_at(&self, code_point: usize) -> bool {
        self.marks().any(|mark| mark.contains(&code_point))
    }

    fn marks(&self) -> impl Iterator<Item = Range<usize>> {
        let faults = self.faulty_words.iter().map(|it| it.start..it.end);
        faults.chain(self.differences.iter().map(|it| it.start..it.end))
    }

    /// The same for one of its quotes.
    pub fn pieces_of(&self, quote: &Quote) -> Vec<Piece> {
        let against = self.differences.iter().map(|difference| &difference.against);
        let within = against.filter(|it| it.source == quote.source && it.start >= quote.start);
        excerpt(
            &quote.text,
            within.map(|it| it.start - quote.start..it.end - quote.start).collect(),
        )
    }
}
