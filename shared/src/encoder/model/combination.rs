//! One verdict from those on a long premise's passages.
//!
//! The passage that most supports the hypothesis decides, if any supports it. Otherwise the one
//! that most contradicts it does. Otherwise the closest one that does neither. Where one passage
//! supports and another contradicts, both are shown.

use std::collections::BTreeMap;

use super::windows::{CLOSEST, Plan};
use crate::types::{Evidence, EvidenceKind, Label, Passages};

/// Models trained on SNLI call many an unrelated sentence a contradiction, so only a passage this
/// close counts as one. Nine in ten unrelated pages have no sentence that comes so close.
const RELATED: f32 = 0.5;

pub type Scores = BTreeMap<Label, f64>;

/// The index of the window that decides, and the evidence about passages.
pub fn combine(plan: &Plan, scores: &[Scores]) -> (usize, Vec<Evidence>) {
    if plan.sentences == 0 {
        return (0, Vec::new());
    }
    let windows = &plan.windows;
    let score = |at: usize, label| scores[at].get(label).copied().unwrap_or(0.0);
    let strongest = |label, may_count: &dyn Fn(usize) -> bool| {
        let candidates = (0..windows.len()).filter(|&at| score(at, label) > 0.5 && may_count(at));
        candidates.max_by(|&a, &b| score(a, label).total_cmp(&score(b, label)))
    };
    let support = strongest(&Label::Entailment, &|_| true);
    let is_apart = |at: usize| {
        let this = windows[at].passage;
        let other = support.map(|support| windows[support].passage);
        other.is_none_or(|other| this.end <= other.start || other.end <= this.start)
    };
    let contradiction =
        strongest(&Label::Contradiction, &|at| windows[at].closeness >= RELATED && is_apart(at));
    let says_neither = |&at: &usize| score(at, &Label::Contradiction) < score(at, &Label::Neutral);
    let deciding = support.or(contradiction).or((0..windows.len()).find(says_neither)).unwrap_or(0);

    let passage = |kind, at: usize, note: String| Evidence::new(kind, note, [windows[at].passage]);
    let percent = |at, label| (100.0 * score(at, label)).min(99.0);
    let mut evidence = Vec::from_iter(support.map(|at| {
        passage(
            EvidenceKind::Supports,
            at,
            format!(
                "This passage supports the hypothesis ({:.0}%).",
                percent(at, &Label::Entailment)
            ),
        )
    }));
    evidence.extend(contradiction.map(|at| {
        let which = if support.is_some() {
            "The premise disagrees with itself: this other"
        } else {
            "This"
        };
        let note = format!(
            "{which} passage contradicts the hypothesis ({:.0}%).",
            percent(at, &Label::Contradiction)
        );
        passage(EvidenceKind::Opposes, at, note)
    }));
    if evidence.is_empty() {
        evidence.push(passage(
            EvidenceKind::Opposes,
            deciding,
            "No passage supports the hypothesis. The scores are this one's.".into(),
        ));
    }
    let note = format!(
        "The premise is too long to read at once. Of its {} sentences, the model read the {} closest to the hypothesis in \
         wording, alone and with their neighbours.",
        plan.sentences,
        plan.sentences.min(CLOSEST),
    );
    let conflict = support.is_some() && contradiction.is_some();
    let passages = Some(Passages { sentences: plan.sentences, unread: plan.unread, conflict });
    evidence.push(Evidence { passages, ..Evidence::new(EvidenceKind::Reading, note, []) });
    (deciding, evidence)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoder::model::windows::Window;
    use crate::encoder::prompt::Prompt;
    use crate::types::{Pair, Side, Span};

    /// Windows that are apart, each with its closeness, entailment and contradiction.
    fn combined(rows: &[(f32, f64, f64)]) -> (usize, Vec<(EvidenceKind, usize)>) {
        let window = |(start, row): (usize, &(f32, _, _))| Window {
            encoding: Default::default(),
            passage: Span { side: Side::Premise, start, end: start + 1 },
            closeness: row.0,
        };
        let prompt = Prompt::new(&Pair::new("a", "b").unwrap(), Default::default(), None).unwrap();
        let plan = Plan {
            prompt,
            windows: rows.iter().enumerate().map(window).collect(),
            sentences: 9,
            unread: 0,
        };
        let scores = |&(_, yes, no): &(_, f64, f64)| {
            [(Label::Entailment, yes), (Label::Contradiction, no), (Label::Neutral, 1.0 - yes - no)]
                .into()
        };
        let (deciding, evidence) = combine(&plan, &Vec::from_iter(rows.iter().map(scores)));
        (
            deciding,
            evidence
                .iter()
                .filter_map(|item| Some((item.kind, item.spans.first()?.start)))
                .collect(),
        )
    }

    #[test]
    fn support_decides_and_a_contradiction_is_still_shown() {
        let shown = vec![(EvidenceKind::Supports, 2), (EvidenceKind::Opposes, 0)];
        assert_eq!(combined(&[(0.9, 0.0, 0.99), (0.8, 0.6, 0.1), (0.7, 0.8, 0.1)]), (2, shown));
    }

    #[test]
    fn only_a_related_passage_contradicts() {
        assert_eq!(combined(&[(0.9, 0.1, 0.1), (0.6, 0.0, 0.9)]).0, 1);
        assert_eq!(combined(&[(0.4, 0.0, 0.9), (0.3, 0.1, 0.1)]).0, 1);
    }
}
