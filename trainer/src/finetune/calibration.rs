//! Fitting a temperature and a threshold on the held-out pairs.
//!
//! Both maximise the likelihood, as in Platt scaling: accuracy is too jagged on a few hundred pairs
//! to choose a threshold by. A prior draws both towards no correction, so that a few dozen pairs
//! which happen to be all right cannot make the model certain.

use anyhow::Result;
use rayon::prelude::*;
use sequitur::Model;
use sequitur::encoder::{Calibration, Readout};

use super::objective;
use super::training_set::Item;

/// The prior's standard deviations, for the temperature's log and the threshold's log odds.
const PRIOR: [f64; 2] = [0.5, 0.25];
/// How far from 0 either is searched.
const REACH: f64 = 4.0;

/// A held-out pair's outputs, target and weight.
type Case<'a> = (Vec<f32>, &'a [f32], f32);

pub fn calibrate(model: &Model, held_out: &[Item]) -> Result<Calibration> {
    if model.readout().labels.is_empty() || held_out.is_empty() {
        return Ok(Calibration::default());
    }
    let cases = held_out
        .par_iter()
        .map(|item| Ok((model.logits(&item.prompt)?, &item.target[..], item.weight)));
    Ok(fit(model.readout(), &cases.collect::<Result<Vec<_>>>()?))
}

fn fit(readout: &Readout, cases: &[Case<'_>]) -> Calibration {
    let calibration = |[log_temperature, log_odds]: [f64; 2]| Calibration {
        temperature: log_temperature.exp(),
        threshold: (1.0 + (-log_odds).exp()).recip(),
    };
    let mean_weight = cases.iter().map(|case| f64::from(case.2)).sum::<f64>() / cases.len() as f64;
    let cost = |point: [f64; 2]| {
        let readout = Readout { calibration: calibration(point), ..readout.clone() };
        let losses = cases.iter().map(|(outputs, target, weight)| {
            f64::from(*weight) / mean_weight * objective::loss(outputs, target, &readout)
        });
        losses.chain(point.iter().zip(PRIOR).map(|(x, spread)| (x / spread).powi(2) / 2.0)).sum()
    };
    let mut point = [0.0; 2];
    for _ in 0..4 {
        point[0] = lowest(|x| cost([x, point[1]]));
        if readout.positive().is_some() {
            point[1] = lowest(|x| cost([point[0], x]));
        }
    }
    calibration(point)
}

/// By ternary search.
fn lowest(cost: impl Fn(f64) -> f64) -> f64 {
    let mut low = -REACH;
    let mut high = REACH;
    while high - low > 1e-3 {
        let third = (high - low) / 3.0;
        if cost(low + third) < cost(high - third) { high -= third } else { low += third }
    }
    (low + high) / 2.0
}

#[cfg(test)]
mod tests {
    use sequitur::Label;
    use sequitur::encoder::Activation;

    use super::*;

    /// On pairs whose true log odds are a third of the output, less one half.
    fn fitted(pairs: usize) -> Calibration {
        let mut rng = fastrand::Rng::with_seed(0);
        let targets = [[0.0, objective::EXCLUDED], [objective::EXCLUDED, 0.0]];
        let case = |_| {
            let output = 20.0 * rng.f32() - 10.0;
            let follows = rng.f32() < (1.0 + (0.5 - output / 3.0).exp()).recip();
            (vec![output], &targets[usize::from(!follows)][..], 1.0)
        };
        let labels = vec![Label::Entailment, Label::NotEntailment];
        fit(&Readout::new(labels, Activation::Sigmoid), &Vec::from_iter((0..pairs).map(case)))
    }

    #[test]
    fn many_pairs_recover_the_truth_and_few_move_little() {
        let many = fitted(3000);
        let few = fitted(4);
        assert!(
            (many.temperature - 3.0).abs() < 0.25 && (many.threshold - 0.622).abs() < 0.03,
            "{many:?}"
        );
        assert!(few.temperature < 2.5 && (few.threshold - 0.5).abs() < 0.03, "{few:?}");
    }
}
