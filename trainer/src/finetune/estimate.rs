//! How long a run will take and how much memory, before it starts.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::batches::padded_length;
use super::gpu;
use super::learner::Learner;
use super::training_set::Item;
use super::weights::parameters;

/// What judging a pair costs beside training on it.
const JUDGING_SHARE: f64 = 0.4;

#[derive(Serialize)]
pub struct Estimate {
    pub trained_parameters: usize,
    pub seconds: f64,
    /// On the device, at most.
    pub bytes: usize,
}

impl Estimate {
    /// Times the gradient of a usual batch, and changes no weight. That of the longest pairs goes
    /// first: it warms the device up, and any lack of memory shows now and not in an hour.
    /// `scored` is how many pairs are judged at the end.
    pub fn measure(learner: &Learner<'_>, scored: usize) -> Result<Self> {
        let set = learner.set;
        let mut items = Vec::from_iter(&learner.set.training);
        items.sort_by_key(|item| item.tokens());
        let size = set.micro_batch().min(items.len());
        let longest = &items[items.len() - size..];
        let differentiate = |items| {
            let (_, gradients) = learner.gradients(items, 0);
            if learner.hardware.is_cpu() { Ok(()) } else { gpu::wait_for(&gradients) }
        };
        differentiate(longest)?;

        let mean = items.iter().map(|item| item.tokens()).sum::<usize>() / items.len();
        let first = items.partition_point(|item| item.tokens() < mean).saturating_sub(size / 2);
        let usual = &items[first.min(items.len() - size)..][..size];
        if !learner.hardware.is_cpu() {
            // Kernels are tuned for each new shape.
            differentiate(usual)?;
        }
        let start = Instant::now();
        differentiate(usual)?;
        let per_pair = start.elapsed().as_secs_f64() / size as f64;

        let trained = set.steps() * items.len() / set.steps_per_epoch();
        let judged = set.epochs() * set.held_out.len() + scored;
        Ok(Self {
            trained_parameters: parameters(&learner.weights.trained),
            seconds: per_pair * (trained as f64 + JUDGING_SHARE * judged as f64),
            bytes: size_of::<f32>() * most_values(learner, longest),
        })
    }
}

fn most_values(learner: &Learner<'_>, longest: &[&Item]) -> usize {
    let checkpoint = &learner.set.checkpoint;
    let weights = &learner.weights;
    let shape = checkpoint.architecture();
    let hidden = shape.hidden_size;
    let wide = shape.intermediate_size;
    let layers = shape.num_hidden_layers;
    // Each trained value has two running means, a gradient and the sum of earlier gradients.
    let held = parameters(&weights.frozen) + 5 * parameters(&weights.trained);
    if !learner.hardware.is_cpu() {
        let length = padded_length(longest[longest.len() - 1].tokens());
        let per_token = 16 * hidden + 3 * wide + 4 * shape.num_attention_heads * length;
        return held + longest.len() * length * layers * per_token;
    }
    let tokens: usize = longest.iter().map(|item| item.tokens()).sum();
    let stored = shape.tensors(checkpoint.readout().outputs());
    let stored: usize = stored.map(|(_, shape)| shape.iter().product::<usize>()).sum();
    // Calibrating and exporting hold the model a few times over.
    (stored + held + tokens * layers * (8 * hidden + 2 * wide)).max(4 * stored)
}
