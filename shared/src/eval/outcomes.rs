//! Verdicts and gold labels, brought to the same set of labels.

use sequitur_types::{Label, Verdict};

/// A method's outcome on each pair of a file.
pub struct Outcomes(pub Vec<Outcome>);

/// A method's outcome on one pair.
#[derive(Clone)]
pub struct Outcome {
    /// The file's label.
    pub gold: Label,
    /// The method's, unless it abstained.
    pub predicted: Option<Label>,
    /// The probability that it gave to its label, if it gives any.
    pub confidence: Option<f64>,
    pub(super) is_right_two_way: Option<bool>,
}

impl Outcome {
    /// That of an answer which is a label alone.
    pub fn bare(gold: Label, predicted: impl Into<Option<Label>>) -> Self {
        let predicted = predicted.into();
        let is_right_two_way = predicted.as_ref().map(|label| label.two_way() == gold.two_way());
        Self { gold, predicted, confidence: None, is_right_two_way }
    }

    /// Whether the method was right, unless it abstained.
    pub fn is_right(&self) -> Option<bool> {
        Some(*self.predicted.as_ref()? == self.gold)
    }
}

impl Outcomes {
    /// Three-way where both the gold and the method tell neutral from contradiction, and otherwise
    /// two-way, by [`Verdict::two_way`]. Another task's labels stay as they are.
    pub fn new<'a>(judged: impl IntoIterator<Item = (&'a Label, &'a Verdict)>) -> Self {
        let judged: Vec<_> = judged.into_iter().collect();
        let tells_apart = |label: &Label| *label != label.two_way();
        let is_three_way = judged.iter().any(|(gold, _)| tells_apart(gold))
            && judged.iter().all(|(gold, _)| **gold != Label::NotEntailment)
            && judged.iter().any(|(_, verdict)| {
                verdict.label.iter().chain(verdict.scores.keys()).any(tells_apart)
            });
        let is_other_task = judged.iter().any(|(gold, verdict)| {
            !verdict.scores.keys().chain([*gold]).all(Label::is_of_entailment)
        });
        let stay = is_three_way || is_other_task;
        let outcome = |(gold, verdict): (&Label, &Verdict)| {
            let fold = |label: &Label| if stay { label.clone() } else { label.two_way() };
            let predicted = if stay { verdict.label.clone() } else { verdict.two_way() };
            let own = verdict.scores.iter().filter(|(label, _)| Some(fold(label)) == predicted);
            Outcome {
                gold: fold(gold),
                confidence: own.map(|(_, &score)| score).reduce(|a, b| a + b),
                predicted,
                is_right_two_way: verdict.two_way().map(|label| label == gold.two_way()),
            }
        };
        Self(judged.into_iter().map(outcome).collect())
    }
}
