//! The verdict on a premise that is too long to read at once.

use super::{Model, Reading};
use crate::grounding::{Detail, Finding, Index, Vocabulary};
use crate::types::{Evidence, EvidenceKind, Label, Pair, Passages, Result, Side, Span, Verdict};

impl Vocabulary for Model {
    fn window(&self) -> usize {
        self.tokenizer.room()
    }

    fn count_tokens(&self, text: &str) -> usize {
        // A tokenizer that fails here fails again when the text is read, and is reported then.
        self.tokenizer.tokens(text, Side::Premise).map_or(0, |tokens| tokens.len())
    }

    fn piece(&self, word: &str) -> Option<u32> {
        // Most words follow a space, and have other tokens there.
        let tokens = self.tokenizer.tokens(&format!("a {word}"), Side::Premise).ok()?;
        let length = |span: &Span| span.end.saturating_sub(span.start.max(2));
        let (piece, span) = tokens.into_iter().max_by_key(|(_, span)| length(span))?;
        (3 * length(&span) >= 2 * word.chars().count()).then_some(piece)
    }

    fn direction(&self, piece: u32) -> Vec<f32> {
        self.weights.embeddings.direction(piece)
    }
}

impl Model {
    /// Whether the premise of a `reading` was cut, and its passages can stand for it.
    pub(super) fn needs_passages(&self, reading: &Reading) -> bool {
        self.readout.is_of_entailment()
            && reading.encoding.cut.iter().any(|cut| cut.side == Side::Premise)
    }

    /// `read` gives the verdict on a pair as it stands.
    pub(super) async fn classify_by_passages(
        &self,
        pair: &Pair,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let index = Index::new(&[pair.text(Side::Premise)], self);
        let finding =
            index.search(pair.text(Side::Hypothesis), self, Detail::Evidence, read).await?;
        let mut evidence = reasons(&finding, &index);
        let mut verdict = finding.verdict;
        // The model's own marks in the premise are in a passage that was put together for it.
        verdict
            .evidence
            .iter_mut()
            .for_each(|item| item.spans.retain(|it| it.side == Side::Hypothesis));
        evidence.append(&mut verdict.evidence);
        Ok(Verdict { evidence, ..verdict })
    }
}

fn reasons(finding: &Finding, index: &Index) -> Vec<Evidence> {
    let quoting = |kind, note: &str, entries: &[usize]| {
        let ranges = entries.iter().map(|&entry| &index.entries[entry].statement.range);
        let mut spans = Vec::from_iter(ranges.map(|range| Span {
            side: Side::Premise,
            start: range.start,
            end: range.end,
        }));
        spans.dedup();
        Evidence::new(kind, note, spans)
    };
    let (kind, note) = match finding.label {
        Label::Entailment => (EvidenceKind::Supports, "This passage supports the hypothesis."),
        Label::Contradiction => (EvidenceKind::Opposes, "This passage contradicts the hypothesis."),
        _ if finding.evidence.is_empty() => {
            (EvidenceKind::Opposes, "No passage is about the hypothesis.")
        }
        _ => (EvidenceKind::Opposes, "No passage supports the hypothesis. This one comes closest."),
    };
    let conflict = finding.conflict.map(|entry| {
        let note =
            "The premise disagrees with itself: this other passage contradicts the hypothesis.";
        quoting(EvidenceKind::Opposes, note, &[entry])
    });
    let sentences = index.entries.len();
    let summary = format!(
        "The premise is too long to read at once. Its {sentences} sentences were searched, and the model \
         read {} of them, the closest to the hypothesis first.",
        sentences - finding.unread
    );
    let passages =
        Some(Passages { sentences, unread: finding.unread, conflict: conflict.is_some() });
    let reading = Evidence { passages, ..Evidence::new(EvidenceKind::Reading, summary, []) };
    [quoting(kind, note, &finding.evidence)].into_iter().chain(conflict).chain([reading]).collect()
}
