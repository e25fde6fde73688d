//! Whether training helped: the model before and after, on pairs that neither learnt from.

use std::collections::BTreeMap;

use sequitur::eval::{McNemar, Outcome, Outcomes};
use sequitur::{Gold, Pair};
use serde::Serialize;

use crate::data::generated::cases_of;
use store::terminal::output::{Table, figure};

/// Everyday pairs that no model is trained on, a third of them with each label.
const GENERAL_PAIRS: &str = include_str!("general.tsv");
/// Under this, McNemar's p is taken for more than chance.
const SIGNIFICANT: f64 = 0.05;

pub fn general_pairs() -> Vec<(Pair, Gold)> {
    cases_of(GENERAL_PAIRS).into_iter().map(|(pair, label)| (pair, Gold::Label(label))).collect()
}

/// A line of `train --json`, under `gain`.
#[derive(Default, Serialize)]
pub struct Gain {
    pub held_out: Option<Comparison>,
    pub general: Option<Comparison>,
    /// On the held-out texts, with `label --examples` in the place of the model before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labeller: Option<Comparison>,
}

/// Accuracies on one set.
#[derive(Serialize)]
pub struct Comparison {
    n: usize,
    /// A model that got a new head could not answer before.
    before: Option<f64>,
    after: f64,
    /// That of always giving the set's commonest label.
    majority: f64,
    /// The trained model against the one before or, without one, against that label.
    mcnemar: McNemar,
}

impl Comparison {
    /// There is none of no pairs.
    pub fn new(before: Option<&Outcomes>, after: &Outcomes) -> Option<Self> {
        let majority = majority(after)?;
        Some(Self {
            n: after.0.len(),
            before: before.map(accuracy),
            after: accuracy(after),
            majority: accuracy(&majority),
            mcnemar: McNemar::new(after, before.unwrap_or(&majority)),
        })
    }

    fn is_worse(&self) -> bool {
        self.mcnemar.losses > self.mcnemar.wins
    }

    fn is_beyond_chance(&self) -> bool {
        self.mcnemar.p < SIGNIFICANT
    }

    fn change(&self) -> String {
        let [from, to] = [self.before.unwrap_or(self.majority), self.after].map(|it| 100.0 * it);
        let chance = if self.is_beyond_chance() { "more than" } else { "within" };
        let p = self.mcnemar.p;
        let p = if p < 0.001 { "< 0.001".to_owned() } else { format!("= {p:.3}") };
        format!("{to:.1}% against {from:.1}%, which on {} pairs is {chance} chance (p {p})", self.n)
    }
}

/// Those of always giving the commonest gold label.
pub fn majority(outcomes: &Outcomes) -> Option<Outcomes> {
    let mut counts = BTreeMap::<_, usize>::new();
    outcomes.0.iter().for_each(|outcome| *counts.entry(&outcome.gold).or_default() += 1);
    let (commonest, _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    Some(Outcomes(
        outcomes.0.iter().map(|it| Outcome::bare(it.gold.clone(), commonest.clone())).collect(),
    ))
}

/// An abstention is not right.
pub fn accuracy(outcomes: &Outcomes) -> f64 {
    let right = outcomes.0.iter().filter(|outcome| outcome.is_right() == Some(true));
    right.count() as f64 / outcomes.0.len() as f64
}

impl Gain {
    /// In words, with bad news first.
    pub fn conclusions(&self) -> Vec<String> {
        let own = self.held_out.as_ref().map(|set| {
            let rival = if set.before.is_some() {
                "the one that it started from"
            } else {
                "the commonest label"
            };
            let judgement = match (set.is_worse(), set.is_beyond_chance()) {
                (true, _) => "is worse than",
                (false, true) => "is better than",
                (false, false) => "is not shown to be better than",
            };
            let mut text = format!(
                "The new model {judgement} {rival} on the held-out pairs: {}.",
                set.change()
            );
            if set.before.is_some() && set.after <= set.majority {
                text += " It does no better than always giving the commonest label.";
            }
            (set.is_worse(), text)
        });
        let general = self.general.as_ref().map(|set| match set.is_worse() && set.is_beyond_chance() {
            true => (true, format!("The new model is worse on general text, and has forgotten some of what it knew: {}.", set.change())),
            false => (false, format!("On general text it scores {}.", set.change())),
        });
        let labeller = self.labeller.as_ref().map(|set| {
            let rival = "the labeller that label --examples learns in seconds";
            match !set.is_worse() && set.is_beyond_chance() {
                true => (false, format!("The new model is better than {rival}: {}.", set.change())),
                false => (
                    true,
                    format!(
                        "The new model is no better than {rival}: {}. Use that one.",
                        set.change()
                    ),
                ),
            }
        });
        let mut all = Vec::from_iter(own.into_iter().chain(general).chain(labeller));
        all.sort_by_key(|&(is_bad, _)| !is_bad);
        all.into_iter().map(|(_, text)| text).collect()
    }

    pub fn table(&self) -> Option<Table> {
        let sets = [("held-out", &self.held_out), ("general", &self.general)];
        let row = |(name, set): (&str, &Option<Comparison>)| {
            let Comparison { n, before, after, majority, .. } = set.as_ref()?;
            let figures = [*before, Some(*after), Some(*majority)].map(figure);
            Some([name.to_owned(), n.to_string()].into_iter().chain(figures).collect())
        };
        let header = ["set", "pairs", "before", "after", "majority"];
        let table =
            Table::new("Accuracy before and after", &header, sets.into_iter().filter_map(row));
        (!table.rows.is_empty()).then_some(table)
    }
}

#[cfg(test)]
mod tests {
    use sequitur::Label;

    use super::*;

    /// On 100 pairs, half of them entailed.
    fn scoring(right: usize) -> Outcomes {
        let labels = [Label::Entailment, Label::NotEntailment];
        let outcome = |at: usize| {
            Outcome::bare(
                labels[at % 2].clone(),
                labels[(at + usize::from(at >= right)) % 2].clone(),
            )
        };
        Outcomes((0..100).map(outcome).collect())
    }

    fn said(held_out: [usize; 2], general: [usize; 2]) -> Vec<String> {
        let [held_out, general] = [held_out, general]
            .map(|[before, after]| Comparison::new(Some(&scoring(before)), &scoring(after)));
        Gain { held_out, general, labeller: None }.conclusions()
    }

    #[test]
    fn a_gain_is_told_from_chance_and_bad_news_comes_first() {
        assert!(said([70, 80], [90, 90])[0].starts_with("The new model is better than"));
        assert!(said([70, 73], [90, 90])[0].contains("not shown to be better"));
        assert!(said([70, 69], [90, 90])[0].starts_with("The new model is worse than"));
        assert!(said([70, 80], [90, 60])[0].contains("has forgotten"));
        assert!(said([30, 50], [90, 90])[0].ends_with("always giving the commonest label."));
    }

    #[test]
    fn a_run_that_does_not_clearly_beat_the_labeller_is_said_to_be_no_better() {
        for (trained, said) in [(70, "is no better"), (82, "is no better"), (95, "is better")] {
            let labeller = Comparison::new(Some(&scoring(80)), &scoring(trained));
            assert!(Gain { labeller, ..Gain::default() }.conclusions()[0].contains(said));
        }
    }

    #[test]
    fn every_general_pair_is_read() {
        assert_eq!(general_pairs().len(), GENERAL_PAIRS.lines().count() - 1);
    }
}
