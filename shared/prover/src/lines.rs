//! The lines of a proof, as its evidence shows them.

use sequitur_types::{
    Evidence, EvidenceKind, Label, Message, ProofLine, ProofWord, Span, Verdict, message,
};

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
        note: Message,
        spans: impl IntoIterator<Item = Span>,
    ) {
        if let Some(first) = words.first_mut() {
            first.text = capitalised(&first.text);
        }
        let kind = if self.refutes { EvidenceKind::Opposes } else { EvidenceKind::Supports };
        let line = ProofLine { rule: rule.to_owned(), words };
        self.evidence.push(Evidence::new(kind, note, spans).with_line(line));
    }

    pub fn verdict(mut self) -> Verdict {
        let (label, ending) = match self.refutes {
            true => {
                (Label::Contradiction, message!("denies-hypothesis", "This denies the hypothesis."))
            }
            false => (Label::Entailment, message!("is-hypothesis", "This is the hypothesis.")),
        };
        if let Some(last) = self.evidence.last_mut() {
            last.set_message(last.message().then(ending));
        }
        Verdict::decided(label, self.evidence)
    }
}

/// The note of a proof's first line.
pub fn as_read(premise: Message) -> Message {
    message!("as-read", "{premise}, as it was read.", premise)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
