//! The metrics equal scikit-learn's and SciPy's, on the cases of `reference/metrics.py`.

use std::fs;

use sequitur::eval::{McNemar, Outcomes};
use sequitur::{Label, Verdict};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tests::{distance, fixture};

#[derive(Deserialize)]
struct Case {
    labels: Vec<Label>,
    gold: Vec<usize>,
    /// Empty for an abstention.
    scores: Vec<Vec<f64>>,
    rival: Vec<Vec<f64>>,
    expected: Map<String, Value>,
}

impl Case {
    fn outcomes(&self, scores: &[Vec<f64>]) -> Outcomes {
        let verdict = |row: &Vec<f64>| {
            let label = self
                .labels
                .iter()
                .zip(row)
                .max_by(|a, b| a.1.total_cmp(b.1))
                .map(|(label, _)| label);
            let scores: Map<_, _> = self
                .labels
                .iter()
                .zip(row)
                .map(|(label, &score)| (label.to_string(), score.into()))
                .collect();
            serde_json::from_value(json!({ "label": label, "scores": scores, "evidence": [] }))
                .unwrap()
        };
        let verdicts: Vec<Verdict> = scores.iter().map(verdict).collect();
        Outcomes::new(self.gold.iter().map(|&index| &self.labels[index]).zip(&verdicts))
    }
}

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(
        || vec![value.as_f64().unwrap()],
        |items| items.iter().flat_map(numbers).collect(),
    )
}

#[test]
fn every_figure_is_the_references() {
    let lines = fs::read_to_string(fixture("metrics.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 5);
    for case in lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        let outcomes = case.outcomes(&case.scores);
        let mut ours = json!(outcomes.evaluate());
        ours["confusion"] = ours["confusion"]["counts"].take();
        ours["p"] = McNemar::new(&outcomes, &case.outcomes(&case.rival)).p.into();
        for (name, expected) in &case.expected {
            assert!(
                distance(&numbers(&ours[name]), &numbers(expected)) < 1e-9,
                "{name}: {} for {expected}",
                ours[name]
            );
        }
    }
}
