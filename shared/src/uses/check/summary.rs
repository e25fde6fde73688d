//! The figures of a whole log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CheckedAnswer, Support};
use crate::eval::share_interval;

/// How some answers did together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// The value that they share, unless they are the whole log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Those that were checked.
    pub answers: usize,
    /// The rows that could not be. No other figure counts them.
    pub failed: usize,
    /// All that the answers have.
    pub sentences: usize,
    /// Those of them that follow from their sources.
    pub supported: usize,
    /// Those of which the sources say otherwise.
    pub contradicted: usize,
    /// Those on which the sources are silent.
    pub unsupported: usize,
    /// Those that claim nothing.
    pub unjudged: usize,
    /// The share of answers with no fault.
    pub sound: Option<f64>,
    /// The mean, over the answers that claim something, of the share of their claims that is supported.
    pub faithfulness: Option<f64>,
    /// Its 95% interval, if the answers are a sample of many. The model's own errors are not in it.
    pub interval: Option<[f64; 2]>,
}

impl Summary {
    /// That of all these `answers`.
    pub fn of<'a>(answers: impl IntoIterator<Item = &'a CheckedAnswer>) -> Self {
        let (answers, failed): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|it| it.error.is_none());
        let sentences = || answers.iter().flat_map(|it| &it.sentences);
        let count = |label| sentences().filter(|it| it.label == label).count();
        let [supported, contradicted, unsupported] = Support::ALL.map(Some).map(count);
        let sound = answers.iter().filter(|it| it.faults().next().is_none()).count();
        let shares = Vec::from_iter(answers.iter().filter_map(|it| it.faithfulness));
        let mean = |total: f64, count: usize| (count > 0).then(|| total / count as f64);
        Self {
            group: None,
            answers: answers.len(),
            failed: failed.len(),
            sentences: sentences().count(),
            supported,
            contradicted,
            unsupported,
            unjudged: count(None),
            sound: mean(sound as f64, answers.len()),
            faithfulness: mean(shares.iter().sum(), shares.len()),
            interval: (!shares.is_empty()).then(|| share_interval(&shares)),
        }
    }

    /// That of each group among them, by its name.
    pub fn of_groups(answers: &[CheckedAnswer]) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for answer in answers {
            answer.group.iter().for_each(|group| groups.entry(group).or_default().push(answer));
        }
        let summary = |(group, members): (&String, _)| Self {
            group: Some(group.clone()),
            ..Self::of(members)
        };
        groups.into_iter().map(summary).collect()
    }

    /// Whether the faithfulness is at least so much. Where nothing was judged, it is not.
    pub fn reaches(&self, least: f64) -> bool {
        // A mean of 0.8 may be summed to a hair less.
        self.faithfulness.is_some_and(|faithfulness| faithfulness >= least - 1e-9)
    }
}
