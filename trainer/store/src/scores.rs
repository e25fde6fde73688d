//! How a method did on a file.

use sequitur::eval::{Confusion, Correlation};
use sequitur::{Gold, Metrics, Verdict};
use serde::{Deserialize, Serialize};

use crate::terminal::output::{Table, figure};

/// A score in a run, and a line of `train --json`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    pub file: String,
    pub method: String,
    #[serde(flatten)]
    pub measures: Measures,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Measures {
    Scores(Correlation),
    Labels(Metrics),
}

impl Measures {
    pub fn new(judged: &[(&Gold, &Verdict)]) -> Self {
        let scored =
            judged.iter().filter_map(|(gold, verdict)| Some((gold.score()?, verdict.score)));
        match &Vec::from_iter(scored)[..] {
            [] => Self::Labels(Metrics::new(
                judged.iter().filter_map(|&(gold, verdict)| Some((gold.label()?, verdict))),
            )),
            scored => Self::Scores(Correlation::new(scored)),
        }
    }

    /// The pairs, those that were decided, and each figure by its name, the chief one first.
    pub fn figures(&self) -> ([usize; 2], Vec<(&'static str, Option<f64>)>) {
        match self {
            Self::Scores(c) => (
                [c.n, c.decided],
                vec![("Pearson", c.pearson), ("Spearman", c.spearman), ("RMSE", c.rmse)],
            ),
            Self::Labels(m) => (
                [m.n, m.decided],
                vec![
                    ("accuracy", m.accuracy),
                    ("precision", m.precision),
                    ("recall", m.recall),
                    ("F1", m.f1),
                    ("macro F1", m.macro_f1),
                    ("MCC", m.mcc),
                ],
            ),
        }
    }
}

/// The mean of any values, and the sample standard deviation of two or more.
pub fn mean_and_spread(values: &[f64]) -> (Option<f64>, Option<f64>) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    ((count > 0.0).then_some(mean), (count > 1.0).then(|| variance.sqrt()))
}

/// Of scores that are all of one kind.
pub fn table(scores: &[Score]) -> Table {
    let mut header = vec!["file", "method", "pairs", "decided"];
    header.extend(scores.iter().take(1).flat_map(|s| s.measures.figures().1).map(|(name, _)| name));
    let row = |Score { file, method, measures }: &Score| {
        let (counts, figures) = measures.figures();
        let start = [file.clone(), method.clone()].into_iter().chain(counts.map(|n| n.to_string()));
        start.chain(figures.into_iter().map(|(_, value)| figure(value))).collect()
    };
    Table::new("Scores", &header, scores.iter().map(row))
}

pub fn confusion(title: String, Confusion { labels, counts, abstained }: &Confusion) -> Table {
    let names = labels.iter().map(|label| label.name());
    let header = Vec::from_iter(["gold \\ verdict"].into_iter().chain(names).chain(["abstains"]));
    let rows = labels.iter().zip(counts).zip(abstained).map(|((gold, counts), abstained)| {
        let counts = counts.iter().chain([abstained]).map(usize::to_string);
        [gold.to_string()].into_iter().chain(counts).collect()
    });
    Table::new(title, &header, rows)
}
