//! Logistic regression on top of logits that are already there, by stochastic dual coordinate ascent
//! (Shalev-Shwartz and Zhang 2013). It needs no learning rate, and leaves alone what is right already.

use sequitur_tensor::lanes::vectorized;

use super::inputs::{Inputs, add_products};

/// The penalty on the squares of the weights, beside the sum of the examples' losses.
const PENALTY: f32 = 0.04;
/// About how sharply the loss bends.
const CURVATURE: f32 = 0.35;
const EPOCHS: usize = 20;

/// An example, as the regression sees it.
pub struct Row<'a> {
    pub inputs: Inputs,
    /// Each choice's logit before anything is learnt, against 0 for "none fits".
    pub offsets: &'a [f32],
    /// Each choice's probability of being right.
    pub target: &'a [f32],
    pub weight: f32,
}

/// The weights, as `[inputs][choices]`.
pub fn fit(rows: &[&Row<'_>], [inputs, choices]: [usize; 2], is_multiple: bool) -> Vec<f32> {
    let mut weights = vec![0.0; inputs * choices];
    // The weights are always the sum of each row's inputs times these, over the penalty.
    let mut duals = vec![vec![0.0; choices]; rows.len()];
    let mut order = Vec::from_iter(0..rows.len());
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..EPOCHS {
        // `shuffle` draws other numbers on 32 bits, and a browser is to learn the same.
        (1..order.len()).for_each(|at| order.swap(at, random.u32(..=at as u32) as usize));
        vectorized(
            #[inline(always)]
            || {
                for &at in &order {
                    step(rows[at], &mut duals[at], &mut weights, is_multiple);
                }
            },
        );
    }
    weights
}

#[inline(always)]
fn step(row: &Row<'_>, duals: &mut [f32], weights: &mut [f32], is_multiple: bool) {
    let mut changes = row.offsets.to_vec();
    add_products(&mut changes, &row.inputs, weights);
    to_probabilities(&mut changes, is_multiple);
    changes.iter_mut().zip(row.target).for_each(|(change, target)| *change -= target);
    let square = row.inputs.iter().map(|(_, value)| value * value).sum::<f32>();
    let share = PENALTY / (PENALTY + CURVATURE * row.weight * square);
    for (change, dual) in changes.iter_mut().zip(duals) {
        *change = share * (-row.weight * *change - *dual);
        *dual += *change;
    }
    for &(input, value) in &row.inputs {
        let weights = &mut weights[input * changes.len()..];
        let factor = value / PENALTY;
        weights.iter_mut().zip(&changes).for_each(|(weight, change)| *weight += factor * change);
    }
}

/// Each choice against "none fits" alone, or against that and all the others.
#[inline(always)]
pub fn to_probabilities(logits: &mut [f32], is_multiple: bool) {
    if is_multiple {
        return logits.iter_mut().for_each(|logit| *logit = (1.0 + (-*logit).exp()).recip());
    }
    let highest = logits.iter().copied().fold(0.0, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total = (-highest).exp() + logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|odds| *odds /= total);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_penalised_loss_has_no_slope_left() {
        let offsets = [[2.0, 0.0], [2.0, 0.0], [0.0, 1.0]];
        let inputs = [vec![(0, 1.0)], vec![(0, 0.6), (1, 0.8)], vec![(2, 1.0)]];
        let targets = [[0.8, 0.2], [0.0, 1.0], [0.0, 0.0]];
        let rows = Vec::from_iter((0..3).map(|at| Row {
            inputs: inputs[at].clone(),
            offsets: &offsets[at],
            target: &targets[at],
            weight: [0.3, 1.0, 1.0][at],
        }));
        for is_multiple in [false, true] {
            let weights = fit(&Vec::from_iter(&rows), [3, 2], is_multiple);
            let mut slopes = Vec::from_iter(weights.iter().map(|weight| PENALTY * weight));
            for row in &rows {
                let mut errors = row.offsets.to_vec();
                add_products(&mut errors, &row.inputs, &weights);
                to_probabilities(&mut errors, is_multiple);
                errors.iter_mut().zip(row.target).for_each(|(error, target)| *error -= target);
                for (&(input, value), choice) in row.inputs.iter().flat_map(|it| [(it, 0), (it, 1)])
                {
                    slopes[2 * input + choice] += row.weight * value * errors[choice];
                }
            }
            assert!(slopes.iter().all(|slope| slope.abs() < 0.01), "{slopes:?}");
        }
    }
}
