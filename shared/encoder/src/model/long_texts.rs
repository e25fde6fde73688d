//! The verdict on texts that are too long to read at once.

use std::ops::Range;

use sequitur_documents::grounding::{
    Detail, Finding, Index, Query, REACH, TOO_LONG, Vocabulary, is_too_long, parts,
};
use sequitur_types::{
    Evidence, EvidenceKind, Label, Pair, Passages, Result, Side, Span, Verdict, message,
};

use super::{Model, Reading};
use crate::prompt::InputForm;

/// Those of a long sentence. A model of acceptability has learnt from single ones, and misses an error among many.
const SENTENCE_TOKENS: usize = 40;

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
    /// Whether a `reading` was cut or has a long hypothesis, and verdicts on its parts make one on the whole.
    pub(super) fn needs_parts(&self, reading: &Reading) -> bool {
        let is_divisible = match reading.prompt.pair.is_single() {
            true => self.readout.labels.contains(&Label::Unacceptable),
            false => self.readout.is_of_entailment(),
        };
        let tokens = |side| self.count_tokens(reading.prompt.pair.text(side));
        let is_long = reading.encoding.ids.len() > REACH
            && is_too_long(tokens(Side::Hypothesis), tokens(Side::Premise));
        is_divisible && (is_long || !reading.encoding.cut.is_empty())
    }

    /// `read` gives the verdict on a pair as it stands.
    pub(super) async fn classify_by_parts(
        &self,
        pair: &Pair,
        read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Verdict> {
        if self.form == InputForm::Sentence {
            return self.least_acceptable(pair.text(Side::Hypothesis), read).await;
        }
        let index = Index::new(&[pair.text(Side::Premise)], self);
        let finding = index
            .search(Query::new(pair.text(Side::Hypothesis)), self, Detail::Evidence, read)
            .await?;
        if finding.seen.is_empty() {
            return Ok(finding.verdict);
        }
        let mut evidence = reasons(&finding, &index);
        let mut verdict = finding.verdict;
        // The model's own marks are in texts that were put together for it, but for a whole hypothesis.
        let is_in_place = |span: &Span| span.side == Side::Hypothesis && finding.part.is_none();
        verdict.evidence.iter_mut().for_each(|item| item.spans.retain(is_in_place));
        evidence.extend(finding.part.map(weakest_part));
        evidence.append(&mut verdict.evidence);
        Ok(verdict.with_evidence(evidence))
    }

    /// A text is acceptable if each of its parts is.
    async fn least_acceptable(
        &self,
        text: &str,
        mut read: impl AsyncFnMut(&Pair) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let mut judged = Vec::new();
        for part in parts(text, self.window().min(SENTENCE_TOKENS), self).unwrap_or_default() {
            let verdict = read(&Pair::single(&part.text, usize::MAX)?).await?;
            let error = verdict.scores.get(&Label::Unacceptable).copied();
            let evidence = vec![weakest_part(part.range)];
            judged.extend(error.map(|error| (error, verdict.with_evidence(evidence))));
        }
        let worst = judged.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        Ok(worst.map_or_else(|| Verdict::abstained(TOO_LONG), |(_, verdict)| verdict))
    }
}

fn weakest_part(Range { start, end }: Range<usize>) -> Evidence {
    let note = message!(
        "judged-in-parts",
        "The text is too long to read at once, and was judged in parts. This one is the weakest."
    );
    Evidence::new(EvidenceKind::Reading, note, [Span { side: Side::Hypothesis, start, end }])
}

fn reasons(finding: &Finding, index: &Index) -> Vec<Evidence> {
    let quoting = |kind, note, entries: &[usize]| {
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
        Label::Entailment => (
            EvidenceKind::Supports,
            message!("passage-supports", "This passage supports the hypothesis."),
        ),
        Label::Contradiction => (
            EvidenceKind::Opposes,
            message!("passage-contradicts", "This passage contradicts the hypothesis."),
        ),
        _ if finding.evidence.is_empty() => {
            (EvidenceKind::Opposes, message!("no-passage", "No passage is about the hypothesis."))
        }
        _ => (
            EvidenceKind::Opposes,
            message!(
                "closest-passage",
                "No passage supports the hypothesis. This one comes closest."
            ),
        ),
    };
    let conflict = finding.conflict.map(|entry| {
        let note = message!(
            "passages-conflict",
            "The premise disagrees with itself: this other passage contradicts the hypothesis."
        );
        quoting(EvidenceKind::Opposes, note, &[entry])
    });
    let sentences = index.entries.len();
    let summary = message!(
        "read-in-passages",
        "The premise is too long to read at once. Its {all} sentences were searched, and the model \
         read {read} of them, the closest to the hypothesis first.",
        all = sentences,
        read = finding.seen.len()
    );
    let unread = sentences - finding.seen.len();
    let mut reading = Evidence::new(EvidenceKind::Reading, summary, []);
    reading.passages = Some(Passages { sentences, unread, conflict: conflict.is_some() });
    [quoting(kind, note, &finding.evidence)].into_iter().chain(conflict).chain([reading]).collect()
}
