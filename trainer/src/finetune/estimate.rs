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
        let time = || {
            let start = Instant::now();
            differentiate(usual).map(|()| start.elapsed().as_secs_f64() / size as f64)
        };
        let mut per_pair = time()?;
        if let Some(lower) = learner.weights.lower.as_ref().filter(|lower| lower.room > 0) {
            // The second time, as in every later epoch, the lower layers' states are at hand.
            let spared = lower.kept_share * (1.0 - 1.0 / set.epochs() as f64);
            per_pair += spared * (time()? - per_pair);
        }

        let trained = set.steps() * items.len() / set.steps_per_epoch();
        let judged = set.epochs() * set.held_out.len() + scored;
        Ok(Self {
            trained_parameters: parameters(&learner.weights.trained),
            seconds: per_pair * (trained as f64 + JUDGING_SHARE * judged as f64),
            bytes: most_bytes(learner, longest),
        })
    }
}

fn most_bytes(learner: &Learner<'_>, longest: &[&Item]) -> usize {
    const FLOAT: usize = size_of::<f32>();
    let checkpoint = &learner.set.checkpoint;
    let weights = &learner.weights;
    let shape = checkpoint.architecture();
    let hidden = shape.hidden_size;
    let wide = shape.intermediate_size;
    let heads = shape.num_attention_heads;
    let layers = shape.num_hidden_layers - weights.lower.as_ref().map_or(0, |lower| lower.count);
    // Each trained value has two running means, a gradient and the sum of earlier gradients.
    let held = weights.frozen_bytes() + 5 * FLOAT * parameters(&weights.trained);
    if !learner.hardware.is_cpu() {
        let length = padded_length(longest[longest.len() - 1].tokens());
        let per_token = 16 * hidden + 3 * wide + 4 * heads * length;
        return held + FLOAT * longest.len() * length * layers * per_token;
    }
    let wide = if weights.quantized.is_empty() { 2 * wide } else { wide };
    let of_pair = |item: &&Item| item.tokens() * (8 * hidden + wide + heads * item.tokens());
    let activations = FLOAT * layers * longest.iter().map(of_pair).sum::<usize>();
    let stored = shape.tensors(checkpoint.readout().outputs());
    let stored: usize = stored.map(|(_, shape)| FLOAT * shape.iter().product::<usize>()).sum();
    // Calibrating and exporting hold the model a few times over.
    (stored + held + activations).max(4 * stored)
}
