//! AdamW as PyTorch has it, with a schedule and with the gradient clipped as a whole.
//!
//! burn's own clips each tensor alone, which changes the direction, and decays every tensor alike.

use std::f64::consts::PI;

use anyhow::Result;
use burn::tensor::Tensor;
use kernels::AdamW;

use super::cpu;
use super::weights::Named;
use crate::store::recipe::{Recipe, Schedule};

pub struct Optimizer {
    /// The running means of each gradient and of its square.
    pub means: Named,
    pub squares: Named,
    is_cpu: bool,
}

impl Optimizer {
    pub fn new(trained: &Named, is_cpu: bool) -> Self {
        let zeros = || trained.iter().map(|(name, x)| (name.clone(), x.zeros_like())).collect();
        Self { means: zeros(), squares: zeros(), is_cpu }
    }

    pub fn length(&self, gradients: &Named) -> Result<f32> {
        if self.is_cpu {
            return Ok(gradients.values().map(cpu::sum_of_squares).sum::<f32>().sqrt());
        }
        let sums = gradients.values().map(|gradient| gradient.clone().square().sum());
        Ok(sums.reduce(|a, b| a + b).expect("something is trained").sqrt().try_into_scalar()?)
    }

    pub fn update(&mut self, trained: &mut Named, gradients: Named, step: AdamW) {
        for (name, gradient) in gradients {
            let is_exempt = name.ends_with(".bias") || name.contains("LayerNorm");
            let step = if is_exempt { AdamW { shrink: 1.0, ..step } } else { step };
            let mut homes = [&mut *trained, &mut self.means, &mut self.squares];
            let before = homes.each_mut().map(|home| home.remove(&name).expect("it is trained"));
            let update = if self.is_cpu { cpu::update } else { update };
            for (home, after) in homes.into_iter().zip(update(step, before, gradient)) {
                home.insert(name.clone(), after);
            }
        }
    }
}

fn update(
    step: AdamW,
    [weight, mean, square]: [Tensor<2>; 3],
    gradient: Tensor<2>,
) -> [Tensor<2>; 3] {
    let AdamW { betas: [beta1, beta2], .. } = step;
    let gradient = gradient * step.clip;
    let mean = mean * beta1 + gradient.clone() * (1.0 - beta1);
    let square = square * beta2 + gradient.square() * (1.0 - beta2);
    let change = mean.clone() * step.rate / (square.clone().sqrt() + step.epsilon);
    [weight * step.shrink - change, mean, square]
}

/// The factors of `step` of `steps`, counted from 0, for a gradient of this `length`.
pub fn factors(recipe: &Recipe, step: usize, steps: usize, length: f32) -> AdamW {
    let rate = rate(recipe, step, steps);
    let [first, second] =
        [recipe.beta1, recipe.beta2].map(|beta| 1.0 - beta.powf(step as f64 + 1.0));
    AdamW {
        clip: if recipe.clip > 0.0 { (recipe.clip as f32 / (length + 1e-6)).min(1.0) } else { 1.0 },
        betas: [recipe.beta1 as f32, recipe.beta2 as f32],
        shrink: (1.0 - rate * recipe.weight_decay) as f32,
        rate: (rate * second.sqrt() / first) as f32,
        epsilon: (recipe.epsilon * second.sqrt()) as f32,
    }
}

/// Up in a line, then down by the schedule. Neither the first step nor the last is wasted at 0.
pub fn rate(recipe: &Recipe, step: usize, steps: usize) -> f64 {
    let taken = step as f64 + 1.0;
    let steps = steps as f64;
    let warm_up = (recipe.warm_up * steps).ceil().max(1.0);
    let past = ((taken - warm_up) / (steps - warm_up + 1.0)).max(0.0);
    let share = match recipe.schedule {
        Schedule::Linear => 1.0 - past,
        Schedule::Cosine => (1.0 + (PI * past).cos()) / 2.0,
        Schedule::Constant => 1.0,
    };
    recipe.rate * share.min(taken / warm_up)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_rises_to_its_peak_and_then_follows_the_schedule() {
        let cases = [
            (Schedule::Linear, [1.0 / 6.0, 1.0, 0.75, 1.0 / 92.0]),
            (Schedule::Cosine, [1.0 / 6.0, 1.0, 0.853_553, 0.000_291]),
            (Schedule::Constant, [1.0 / 6.0, 1.0, 1.0, 1.0]),
        ];
        for (schedule, expected) in cases {
            let recipe = Recipe { rate: 1.0, schedule, ..Recipe::default() };
            for (step, expected) in [0, 5, 28, 96].into_iter().zip(expected) {
                assert!((rate(&recipe, step, 97) - expected).abs() < 1e-6, "{schedule:?} {step}");
            }
            assert_eq!(rate(&recipe, 0, 1), 1.0);
        }
    }
}
