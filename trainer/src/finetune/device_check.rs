//! A GPU against the CPU, on a random model.

use std::time::Instant;

use anyhow::{Result, ensure};
use sequitur::Model;
use sequitur::encoder::{GpuPolicy, Precision, Provenance, WebGpu, write_bundle};
use serde::Serialize;

use super::arithmetic::{Arithmetic, Runtime};
use super::counts::Counts;
use super::random_model::{RandomModel, Size};
use super::weights::{Values, download};
use super::{Hardware, Learner, TrainingSet, faults};
use crate::recipe::{self, Recipe, Tuning};
use crate::system::gpu::Gpu;

/// The steps or pairs whose numbers are compared. The first compiles the kernels, and is not timed.
const ROUNDS: usize = 3;
/// The steps that a GPU takes after those, to be timed and counted.
const COUNTED_STEPS: usize = gpu_kernels::Optimizer::MOST_UNREAD;

#[derive(Serialize)]
pub struct Comparison {
    pub check: &'static str,
    /// The largest difference between the CPU's numbers and the GPU's.
    pub gap: f64,
    pub tolerance: f64,
    pub cpu_milliseconds: f64,
    pub gpu_milliseconds: f64,
    pub device: String,
    #[serde(flatten)]
    pub training: Option<Training>,
}

#[derive(Serialize)]
pub struct Training {
    pub arithmetic: Arithmetic,
    #[serde(flatten)]
    pub counts: Counts,
}

/// Fails unless the `gpu` trains very small models of both families as the CPU does.
pub fn probe(gpu: &Hardware) -> Result<()> {
    let [_, of_deberta] = sets(&RandomModel::deberta(Size::Least)?)?;
    for (_, set) in sets(&RandomModel::roberta(Size::Least)?)?.into_iter().chain([of_deberta]) {
        let expected = Trace::of(&mut Learner::new(&set, &Hardware::cpu()))?;
        let found = faults::on_wgpu(|| Trace::of(&mut Learner::new(&set, gpu)))?;
        let gap = expected.gap(&found);
        ensure!(gap <= tolerance(gpu), "The CPU and {} differ by {gap:.1e}.", gpu.describe());
    }
    Ok(())
}

/// Passes each comparison to `report` as soon as it is made, or else why it could not be.
pub fn check_device(
    gpu: Gpu,
    size: Size,
    mut report: impl FnMut(Result<Comparison>) -> Result<()>,
) -> Result<()> {
    let runtime = faults::on_wgpu(|| Runtime::open(gpu))?;
    let sets = sets(&RandomModel::roberta(size)?)?;
    let on_cpu = |(_, set): &(_, TrainingSet)| Trace::of(&mut Learner::new(set, &Hardware::cpu()));
    let expected = sets.iter().map(on_cpu).collect::<Result<Vec<_>>>()?;
    for arithmetic in runtime.supported() {
        let gpu = match Hardware::gpu(&runtime, arithmetic) {
            Ok(gpu) => gpu,
            Err(error) => {
                report(Err(error))?;
                continue;
            }
        };
        for ((check, set), expected) in sets.iter().zip(&expected) {
            report(faults::on_wgpu(|| {
                let mut learner = Learner::new(set, &gpu);
                let gap = expected.gap(&Trace::of(&mut learner)?);
                let start = Instant::now();
                let steps = ROUNDS..ROUNDS + COUNTED_STEPS;
                let counts = Counts::of(COUNTED_STEPS, || take(&mut learner, steps).map(drop))?;
                gpu.device.sync()?;
                Ok(Comparison {
                    check,
                    gap,
                    tolerance: tolerance(&gpu),
                    cpu_milliseconds: expected.milliseconds,
                    gpu_milliseconds: milliseconds(start, COUNTED_STEPS),
                    device: gpu.describe(),
                    training: Some(Training { arithmetic, counts }),
                })
            }))?;
        }
    }
    report(inference(&runtime.gpu, &sets[0].1))
}

fn sets(model: &RandomModel) -> Result<[(&'static str, TrainingSet); 2]> {
    // With the usual epsilon, a gradient near 0 moves its weight by the full rate, either way.
    let usual = Recipe { epochs: Some(ROUNDS + COUNTED_STEPS), epsilon: 1e-3, ..Recipe::default() };
    let usual = Recipe { precision: recipe::Precision::F32, ..usual };
    let full = Recipe { tuning: Tuning::Full, rate: 1e-5, ..usual.clone() };
    Ok([
        ("training step", model.training_set(&full)?),
        ("training step with adapters", model.training_set(&usual)?),
    ])
}

fn tolerance(gpu: &Hardware) -> f64 {
    if gpu.is_half() { 2e-2 } else { 1e-3 }
}

/// What the first steps leave. Each loss tests the step before it, and the means test the gradients.
struct Trace {
    losses: Vec<f32>,
    means: Values,
    milliseconds: f64,
}

impl Trace {
    fn of(learner: &mut Learner<'_>) -> Result<Self> {
        let mut losses = take(learner, 0..1)?;
        let start = Instant::now();
        losses.extend(take(learner, 1..ROUNDS)?);
        let milliseconds = milliseconds(start, ROUNDS - 1);
        Ok(Self { losses, means: download(&learner.optimizer.means)?, milliseconds })
    }

    /// The largest difference in a loss, or in a tensor's means as a share of their length.
    fn gap(&self, other: &Self) -> f64 {
        // Some gradients, such as a key bias's, are 0 but for rounding.
        let least = length(self.means.values().flatten().copied()) / 1e3;
        let of_means = self.means.values().zip(other.means.values()).map(|(own, other)| {
            length(differences(own, other)) / length(own.iter().copied()).max(least)
        });
        largest(differences(&self.losses, &other.losses).map(f64::from).chain(of_means))
    }
}

/// Takes these steps as a run does, and gives their losses.
fn take(learner: &mut Learner<'_>, steps: std::ops::Range<usize>) -> Result<Vec<f32>> {
    let items = Vec::from_iter(&learner.set.training);
    let mut losses = Vec::new();
    for step in steps {
        losses.extend(learner.step(&items, step)?);
    }
    losses.extend(learner.optimizer.wait()?);
    Ok(losses)
}

fn inference(gpu: &Gpu, set: &TrainingSet) -> Result<Comparison> {
    let files = write_bundle(set.checkpoint.clone(), Provenance::default())?;
    let file = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1.clone());
    let model = Model::from_bundle(|name| Ok(file(name).unwrap_or_default()))?;
    let mut engine = pollster::block_on(WebGpu::new(&model, GpuPolicy::Given(gpu.handle.clone())))?;
    let pair = |round: usize| &set.training[round].prompt;
    let on_cpu = |precision| timed(|round| Ok(model.logits_at(pair(round), precision)?));
    // The numbers of the precision that the GPU has, and the time of the one that users get.
    let (expected, _) = on_cpu(Precision::SixteenBits)?;
    let (_, cpu_milliseconds) = on_cpu(Precision::EightBits)?;
    let (found, gpu_milliseconds) =
        timed(|round| Ok(pollster::block_on(engine.logits(&model, pair(round)))?))?;
    Ok(Comparison {
        check: "int8 inference",
        gap: largest(differences(&expected, &found).map(f64::from)),
        tolerance: 2e-3,
        cpu_milliseconds,
        gpu_milliseconds,
        device: gpu.describe(),
        training: None,
    })
}

/// All the numbers that `round` gives, and its mean time in milliseconds.
fn timed(mut round: impl FnMut(usize) -> Result<Vec<f32>>) -> Result<(Vec<f32>, f64)> {
    let mut numbers = round(0)?;
    let start = Instant::now();
    for number in 1..ROUNDS {
        numbers.extend(round(number)?);
    }
    Ok((numbers, milliseconds(start, ROUNDS - 1)))
}

fn milliseconds(start: Instant, rounds: usize) -> f64 {
    1e3 * start.elapsed().as_secs_f64() / rounds as f64
}

fn differences(a: &[f32], b: &[f32]) -> impl Iterator<Item = f32> {
    a.iter().zip(b).map(|(a, b)| a - b)
}

fn length(values: impl Iterator<Item = f32>) -> f64 {
    values.map(|x| f64::from(x).powi(2)).sum::<f64>().sqrt()
}

/// By size. What is not a number counts as larger than any.
fn largest(gaps: impl Iterator<Item = f64>) -> f64 {
    gaps.map(f64::abs).max_by(f64::total_cmp).expect("there were rounds")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_gradient_in_one_tensor_shows_though_the_losses_agree() {
        let [_, (_, set)] = sets(&RandomModel::roberta(Size::Least).unwrap()).unwrap();
        let trace = || Trace::of(&mut Learner::new(&set, &Hardware::cpu())).unwrap();
        let expected = trace();
        assert_eq!(expected.gap(&trace()), 0.0);
        for factor in [1.1, f32::NAN] {
            let mut found = trace();
            let of_key = found.means.iter_mut().find(|(name, _)| name.ends_with("key.up"));
            of_key.unwrap().1.iter_mut().for_each(|mean| *mean *= factor);
            let gap = expected.gap(&found);
            assert!(gap > 0.05 || gap.is_nan(), "{gap}");
        }
    }
}
