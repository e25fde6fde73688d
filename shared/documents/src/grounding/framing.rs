//! Whether a source stands by one of its statements, or only quotes it: under "Myths", or before "That is wrong."
//!
//! A model that finds a claim word for word in a passage seldom minds what stands around it. So it is asked about each such
//! line by itself, beside a statement that has nothing to do with the source. The questions and their thresholds were chosen on
//! `tests/fixtures/framing.tsv`.

use sequitur_language::has_predicate;

use super::index::Index;
use crate::document::Kind;

const STAND_IN: &str = "The door is blue.";

/// A line that may disown a statement.
#[derive(Clone, Copy)]
pub enum Frame {
    /// Its heading or its lead-in.
    Before(usize),
    /// The sentence that follows it.
    After(usize),
}

impl Frame {
    pub fn entry(self) -> usize {
        let (Self::Before(entry) | Self::After(entry)) = self;
        entry
    }

    /// Two pairs, each of which is an entailment if it disowns.
    pub fn questions(self, index: &Index) -> [(String, &'static str); 2] {
        let line = index.text(&[self.entry()]);
        match self {
            Self::Before(entry) => {
                let bare = index.entries[entry].statement.text.trim_end_matches(['.', ':']);
                let beside = format!("{bare}: {STAND_IN}");
                [(line, "The following is not true."), (beside, "The door is not blue.")]
            }
            Self::After(_) => {
                let beside = format!("{STAND_IN} {line}");
                [
                    (line, "The previous statement is not true."),
                    (beside, "The claim that the door is blue is false."),
                ]
            }
        }
    }

    /// What the product of their two probabilities must be over. Most sentences have another after them, so that one is higher.
    pub fn threshold(self) -> f64 {
        match self {
            Self::Before(_) => 0.25,
            Self::After(_) => 0.56,
        }
    }
}

impl Index {
    /// Those of an `entry`: the next sentence, and what leads into it up to its own heading.
    pub(super) fn frames(&self, entry: usize) -> Vec<Frame> {
        let own = &self.entries[entry].statement;
        let next = self.entries.get(entry + 1).filter(|next| {
            next.source == self.entries[entry].source
                && next.statement.kind == Kind::Sentence
                && !next.statement.is_lead_in()
        });
        let mut frames = Vec::from_iter(next.map(|_| Frame::After(entry + 1)));
        for above in self.with_context(entry).skip(1) {
            let line = &self.entries[above].statement;
            if line.kind == Kind::Heading {
                // "Myth: bats are blind" disowns only itself, and under "Myths" a paragraph goes on to the truth.
                let is_name = !line.text.contains(": ")
                    && (own.kind == Kind::Item || !has_predicate(&line.text));
                let is_listed = own.opener.is_none() && !own.text.contains(": ");
                frames.extend((is_name && is_listed).then_some(Frame::Before(above)));
                break;
            } else if line.is_lead_in() || own.kind == Kind::Item {
                frames.push(Frame::Before(above));
            }
        }
        frames
    }
}
