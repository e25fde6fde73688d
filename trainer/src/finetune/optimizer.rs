//! AdamW as PyTorch has it, with a schedule and with the gradient clipped as a whole.
//!
//! burn's own clips each tensor alone, which changes the direction, and decays every tensor alike.

use std::f64::consts::PI;

use anyhow::{Result, ensure};
use burn::tensor::Tensor;
use gpu_kernels::Outcome;
use kernels::AdamW;

use super::counts::{self, Event};
use super::faults::Diverged;
use super::hardware::Hardware;
use super::weights::{Named, matrix, read};
use super::{cpu, gpu};
use crate::recipe::{Recipe, Schedule};

/// The loss scale that half precision starts with. An overflow halves it.
const FIRST_SCALE: f32 = 1024.0;
/// It doubles after every so many steps.
const STEPS_PER_DOUBLING: usize = 1000;

pub struct Optimizer {
    /// The running means of each gradient and of its square.
    pub means: Named,
    pub squares: Named,
    /// In half precision, the factor on the loss that the gradients must be taken with.
    pub loss_scale: Option<Tensor<2>>,
    /// It changes those tensors and the trained ones in place.
    on_gpu: Option<gpu_kernels::Optimizer>,
    /// The number of the last step, counted from 1.
    taken: usize,
}

impl Optimizer {
    /// On a GPU the `trained` tensors move into the optimiser's buffers.
    pub fn new(trained: &mut Named, hardware: &Hardware) -> Self {
        let mut means = Named::new();
        let mut squares = Named::new();
        if hardware.is_cpu() {
            for home in [&mut means, &mut squares] {
                home.extend(trained.iter().map(|(name, x)| (name.clone(), x.zeros_like())));
            }
            return Self { means, squares, loss_scale: None, on_gpu: None, taken: 0 };
        }
        let weights =
            Vec::from_iter(trained.iter().map(|(name, x)| (gpu::matrix(x), decays(name))));
        let scale = if hardware.is_half() { FIRST_SCALE } else { 1.0 };
        let (on_gpu, parts) = gpu_kernels::Optimizer::new(&weights, scale);
        for ((name, x), parts) in trained.iter_mut().zip(parts) {
            let [weight, mean, square] = parts.map(|part| gpu::tensor(part, x));
            *x = weight;
            means.insert(name.clone(), mean);
            squares.insert(name.clone(), square);
        }
        let like = trained.values().next().filter(|_| hardware.is_half());
        let loss_scale = like.map(|like| gpu::tensor(on_gpu.scale.clone(), like));
        Self { means, squares, loss_scale, on_gpu: Some(on_gpu), taken: 0 }
    }

    /// What to take the gradients of.
    pub fn scaled(&self, loss: Tensor<2>) -> Tensor<2> {
        self.loss_scale.iter().fold(loss, |loss, scale| loss * scale.clone().autodiff())
    }

    /// Takes `step` of `steps`, counted from 0, and returns the losses that have become known. The
    /// CPU knows each at once. A GPU is asked every few steps, and works on meanwhile.
    pub fn step(
        &mut self,
        trained: &mut Named,
        (loss, mut gradients): (Tensor<2>, Named),
        recipe: &Recipe,
        [step, steps]: [usize; 2],
    ) -> Result<Vec<f32>> {
        self.taken = step + 1;
        let factors = factors(recipe, step, steps);
        let longest = recipe.clip as f32;
        let Some(on_gpu) = &mut self.on_gpu else {
            let length = gradients.values().map(cpu::sum_of_squares).sum::<f32>().sqrt();
            let losses = self.checked(&[Outcome { loss: read(&loss)?[0], length }])?;
            let clip = if longest > 0.0 { (longest / (length + 1e-6)).min(1.0) } else { 1.0 };
            self.update_on_cpu(trained, gradients, AdamW { clip, ..factors });
            return Ok(losses);
        };
        let before = counts::total(Event::Launch);
        let gradient = |(name, x): (&String, &Tensor<2>)| {
            gpu::matrix(&gradients.remove(name).unwrap_or_else(|| x.zeros_like()))
        };
        let gradients = Vec::from_iter(trained.iter().map(gradient));
        let doubles = self.loss_scale.is_some() && self.taken.is_multiple_of(STEPS_PER_DOUBLING);
        let growth = if doubles { 2.0 } else { 1.0 };
        on_gpu.step(&gpu::matrix(&loss), &gradients, factors, longest, growth);
        counts::add(Event::OptimizerLaunch, counts::total(Event::Launch) - before);
        if on_gpu.unread() < gpu_kernels::Optimizer::MOST_UNREAD {
            Ok(Vec::new())
        } else {
            self.wait()
        }
    }

    /// The losses of all steps that have not yet returned theirs.
    pub fn wait(&mut self) -> Result<Vec<f32>> {
        let Some(on_gpu) = self.on_gpu.as_mut().filter(|on_gpu| on_gpu.unread() > 0) else {
            return Ok(Vec::new());
        };
        counts::add(Event::Read, 1);
        let outcomes = on_gpu.read()?;
        self.checked(&outcomes)
    }

    /// The losses of the last steps, unless one of them diverged.
    fn checked(&self, outcomes: &[Outcome]) -> Result<Vec<f32>> {
        let checked = |(&Outcome { loss, length }, step)| {
            ensure!(loss.is_finite() && length.is_finite(), Diverged { step });
            Ok(loss)
        };
        outcomes.iter().zip(self.taken + 1 - outcomes.len()..).map(checked).collect()
    }

    fn update_on_cpu(&mut self, trained: &mut Named, gradients: Named, step: AdamW) {
        for (name, gradient) in gradients {
            let step = if decays(&name) { step } else { AdamW { shrink: 1.0, ..step } };
            let mut homes = [&mut *trained, &mut self.means, &mut self.squares];
            let before = homes.each_mut().map(|home| home.remove(&name).expect("it is trained"));
            for (home, after) in homes.into_iter().zip(cpu::update(step, before, gradient)) {
                home.insert(name.clone(), after);
            }
        }
    }
}

/// Gives other values to a tensor that an optimiser changes.
pub fn overwrite(x: &mut Tensor<2>, values: Vec<f32>, hardware: &Hardware) {
    let new = matrix(values, x.dims()[1], &hardware.device);
    if hardware.is_cpu() { *x = new } else { gpu::matrix(x).copy_from(&gpu::matrix(&new)) }
}

fn decays(name: &str) -> bool {
    !name.ends_with(".bias") && !name.contains("LayerNorm")
}

/// The factors of `step` of `steps`, before clipping.
fn factors(recipe: &Recipe, step: usize, steps: usize) -> AdamW {
    let rate = rate(recipe, step, steps);
    let [first, second] =
        [recipe.beta1, recipe.beta2].map(|beta| 1.0 - beta.powf(step as f64 + 1.0));
    AdamW {
        clip: 1.0,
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
