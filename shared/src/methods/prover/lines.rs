//! The lines of a proof, as its evidence shows them.

use crate::types::{Evidence, EvidenceKind, Label, ProofLine, ProofWord, Span, Verdict};

pub struct Lines {
    refutes: bool,
    evidence: Vec<Evidence>,
}

impl Lines {
    pub fn new(refutes: bool) -> Self {
        Self { refutes, evidence: Vec::new() }
    }

    pub fn push(
        &mut self,
        rule: &str,
        mut words: Vec<ProofWord>,
        note: String,
        spans: impl IntoIterator<Item = Span>,
    ) {
        if let Some(first) = words.first_mut() {
            first.text = capitalised(&first.text);
        }
        let kind = if self.refutes { EvidenceKind::Opposes } else { EvidenceKind::Supports };
        let line = Some(ProofLine { rule: rule.to_owned(), words });
        self.evidence.push(Evidence { line, ..Evidence::new(kind, note, spans) });
    }

    pub fn verdict(mut self) -> Verdict {
        let (label, ending) = match self.refutes {
            true => (Label::Contradiction, " This denies the hypothesis."),
            false => (Label::Entailment, " This is the hypothesis."),
        };
        if let Some(last) = self.evidence.last_mut() {
            last.note += ending;
        }
        Verdict::decided(label, self.evidence)
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
