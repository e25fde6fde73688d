//! A linear support vector machine, by coordinate descent on its dual (Hsieh and others 2008).
//!
//! As in Weka, which the paper used, each feature is scaled to a range of 1 and errors cost 1. The
//! crates for this keep a kernel matrix of all pairs of examples, or wrap C++ that wasm cannot link.

use fastrand::Rng;

use super::LabelledValues;

const COST: f64 = 1.0;
const TOLERANCE: f64 = 0.01;
const MOST_SWEEPS: usize = 1000;

/// Its margin is `bias + Σ weight × (value − mean)`, and is positive for entailment.
pub struct Machine {
    pub bias: f64,
    pub weights: Vec<f64>,
    pub means: Vec<f64>,
}

impl Machine {
    /// There must be an example.
    pub fn fit(examples: &[LabelledValues], rng: &mut Rng) -> Self {
        let spans = super::spans(examples);
        let mean = |index: usize| {
            examples.iter().map(|e| e.values[index]).sum::<f64>() / examples.len() as f64
        };
        let means = Vec::from_iter((0..spans.len()).map(mean));
        // Each row has its class's sign, a constant for the bias, and its multiplier.
        let mut rows = Vec::from_iter(examples.iter().map(|example| {
            let sign = if example.is_entailed { 1.0 } else { -1.0 };
            let scaled = (0..spans.len()).map(|i| (example.values[i] - means[i]) / spans[i]);
            (Vec::from_iter(scaled.chain([1.0]).map(|x| sign * x)), 0.0)
        }));

        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut weights = vec![0.0; spans.len() + 1];
        for _ in 0..MOST_SWEEPS {
            rng.shuffle(&mut rows);
            let mut steepest = 0.0_f64;
            for (row, multiplier) in &mut rows {
                let slope = dot(&weights, row) - 1.0;
                let next = (*multiplier - slope / dot(row, row)).clamp(0.0, COST);
                if next != *multiplier {
                    weights.iter_mut().zip(&*row).for_each(|(w, x)| *w += (next - *multiplier) * x);
                    *multiplier = next;
                    steepest = steepest.max(slope.abs());
                }
            }
            if steepest < TOLERANCE {
                break;
            }
        }
        let bias = weights[spans.len()];
        Self { bias, weights: weights.iter().zip(spans).map(|(w, span)| w / span).collect(), means }
    }

    pub fn margin(&self, values: &[f64]) -> f64 {
        let terms = values.iter().zip(&self.means).zip(&self.weights);
        self.bias + terms.map(|((value, mean), weight)| weight * (value - mean)).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_one_at_the_nearest_examples_whatever_the_scale() {
        let example = |x: f64| LabelledValues { values: vec![x, 7.0], is_entailed: x > 500.0 };
        let examples =
            Vec::from_iter([0.0, 300.0, 700.0, 1000.0].repeat(50).into_iter().map(example));
        let machine = Machine::fit(&examples, &mut Rng::with_seed(0));
        for (x, margin) in [(300.0, -1.0), (500.0, 0.0), (700.0, 1.0)] {
            assert!((machine.margin(&[x, 7.0]) - margin).abs() < 0.03, "{x}");
        }
    }
}
