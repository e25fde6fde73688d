//! The scores of the zero-shot pipeline of `transformers`, for a user who gives a template.

use super::features::Features;
use super::labelling::Labelling;
use super::logits::{log_sum, sigmoid};

/// Those add up to 1 even when no choice is good, so the one that wins must also hold alone.
pub fn decide(features: &Features, choices: usize, is_multiple: bool) -> Labelling {
    let judged = &features.judged;
    let all = log_sum(judged.iter().map(|(_, logits)| logits.entailment));
    let mut scores = vec![0.0; choices];
    for (at, logits) in judged {
        scores[*at] = match is_multiple {
            true => sigmoid(logits.entailment - logits.opposite),
            false => (logits.entailment - all).exp(),
        };
    }
    let least = features.readers.least_log_odds();
    let fits = |choice| judged.iter().any(|(at, it)| *at == choice && it.log_odds() >= least);
    Labelling::new(scores, is_multiple, fits)
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::super::logits::Logits;
    use super::*;
    use crate::models::{ModelId, Readers};

    /// Each row is the odds of entailment, neutral and contradiction.
    fn decided(is_multiple: bool, rows: &[[f32; 3]]) -> (Vec<usize>, Vec<f64>) {
        let labels = [Label::Entailment, Label::Neutral, Label::Contradiction];
        let logits = rows.iter().map(|row| Logits::new(&labels, &row.map(f32::ln)).unwrap());
        let features = Features {
            readers: Readers { entailment: ModelId::Custom, vectors: None },
            vector: Vec::new(),
            closeness: Vec::new(),
            judged: logits.enumerate().collect(),
            is_truncated: false,
        };
        let labelling = decide(&features, rows.len(), is_multiple);
        (labelling.chosen, labelling.scores.iter().map(|score| (100.0 * score).round()).collect())
    }

    #[test]
    fn choices_compete_unless_each_is_judged_alone() {
        let rows = [[3.0, 1.0, 1.0], [6.0, 1.0, 4.0], [1.0, 1.0, 9.0]];
        assert_eq!(decided(false, &rows), (vec![1], vec![30.0, 60.0, 10.0]));
        assert_eq!(decided(true, &rows), (vec![0, 1], vec![75.0, 60.0, 10.0]));
    }

    #[test]
    fn the_best_of_bad_choices_does_not_fit() {
        for is_multiple in [false, true] {
            assert_eq!(decided(is_multiple, &[[3.0, 999.0, 1.0], [1.0, 1.0, 999.0]]).0, [0; 0]);
        }
    }
}
