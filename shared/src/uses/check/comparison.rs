//! Two logs of the same questions, answer by answer.

use std::collections::{HashMap, VecDeque};

use sequitur_types::{Error, Result, message};
use serde::{Deserialize, Serialize};

use super::{Answer, CheckedAnswer};
use crate::eval::sign_flip_test;

/// How a log differs from an earlier one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// The questions to which both logs have an answer that claims something.
    pub pairs: usize,
    /// The newer log's answers that are in no such pair.
    pub unpaired: usize,
    /// The earlier log's faithfulness on the pairs.
    pub before: Option<f64>,
    /// The newer log's.
    pub after: Option<f64>,
    /// The chance of a difference so large, either way, if the two were as good. It is from a paired permutation test.
    pub p: f64,
    /// How many answers got better.
    pub better: usize,
    /// Those that got worse, the largest loss first.
    pub worse: Vec<Worse>,
}

/// An answer that is less faithful than the earlier one to its question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Worse {
    /// Its row's.
    pub id: String,
    /// What it replies to.
    pub question: Option<String>,
    /// The earlier answer's faithfulness.
    pub before: f64,
    /// Its own.
    pub after: f64,
}

impl Comparison {
    /// For each of the `newer` answers, the one among the `earlier` to the same question, or else an empty one. Rows go by their
    /// ids where a log has no questions. A question that is asked again is paired within its group, and then in order.
    pub fn counterparts(newer: &[Answer], earlier: &[Answer]) -> Result<Vec<Answer>> {
        let has_questions =
            [newer, earlier].iter().all(|log| log.iter().any(|it| it.question.is_some()));
        let subject = |answer: &Answer| match answer.question.as_ref().filter(|_| has_questions) {
            Some(question) => Vec::from_iter(question.to_lowercase().split_whitespace()).join(" "),
            None => answer.id.clone(),
        };
        let mut pairing = vec![None; newer.len()];
        let mut is_free = vec![true; earlier.len()];
        for needs_group in [true, false] {
            let key =
                |answer: &Answer| (subject(answer), answer.group.clone().filter(|_| needs_group));
            let mut waiting = HashMap::<_, VecDeque<_>>::new();
            for (at, answer) in earlier.iter().enumerate().filter(|(at, _)| is_free[*at]) {
                waiting.entry(key(answer)).or_default().push_back(at);
            }
            for (answer, other) in
                newer.iter().zip(&mut pairing).filter(|(_, other)| other.is_none())
            {
                *other = waiting.get_mut(&key(answer)).and_then(VecDeque::pop_front);
                other.iter().for_each(|&at| is_free[at] = false);
            }
        }
        match pairing.iter().any(Option::is_some) {
            true => Ok(pairing
                .iter()
                .map(|at| at.map(|at| earlier[at].clone()).unwrap_or_default())
                .collect()),
            false => Err(Error::Unusable(message!(
                "no-common-question",
                "The two logs have no question in common, so they cannot be compared."
            ))),
        }
    }

    /// Its `p`, as it is said: "p = 0.031".
    pub fn chance(&self) -> String {
        if self.p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {:.3}", self.p) }
    }

    /// That of the `newer` answers, each beside its [counterpart](Self::counterparts).
    pub fn new(newer: &[CheckedAnswer], earlier: &[CheckedAnswer]) -> Self {
        let pair = |(new, old): (&CheckedAnswer, &CheckedAnswer)| {
            let [before, after] = [old.faithfulness?, new.faithfulness?];
            Some(Worse { id: new.id.clone(), question: new.question.clone(), before, after })
        };
        let pairs = Vec::from_iter(newer.iter().zip(earlier).filter_map(pair));
        let gain = |pair: &Worse| pair.after - pair.before;
        let mean = |of: fn(&Worse) -> f64| {
            (!pairs.is_empty()).then(|| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64)
        };
        let mut worse = Vec::from_iter(pairs.iter().filter(|it| gain(it) < 0.0).cloned());
        worse.sort_by(|one, other| gain(one).total_cmp(&gain(other)));
        Self {
            pairs: pairs.len(),
            unpaired: newer.len() - pairs.len(),
            before: mean(|it| it.before),
            after: mean(|it| it.after),
            p: sign_flip_test(&Vec::from_iter(pairs.iter().map(gain))),
            better: pairs.iter().filter(|it| gain(it) > 0.0).count(),
            worse,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log(rows: &[(&str, &str)]) -> Vec<Answer> {
        let answer = |&(question, group): &(&str, &str)| Answer {
            question: Some(question.to_owned()),
            group: Some(group.to_owned()),
            ..Answer::default()
        };
        rows.iter().map(answer).collect()
    }

    #[test]
    fn answers_are_paired_by_their_questions_in_any_order() {
        let newer = log(&[("When?", "a"), ("When?", "b"), ("Why  not?", "new"), ("Who?", "a")]);
        let earlier = log(&[("why not?", "old"), ("When?", "b"), ("When?", "a")]);
        let expected = earlier.iter().rev().cloned().chain([Answer::default()]).collect();
        assert_eq!(Comparison::counterparts(&newer, &earlier), Ok(expected));
        assert!(Comparison::counterparts(&newer[3..], &earlier).is_err());
    }
}
