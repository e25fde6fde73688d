//! How long a run will take and how much memory, before it starts.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::batches::padded_length;
use super::gpu;
use super::learner::Learner;
use super::training_set::Item;
use super::weights::parameters;

/// What training a layer costs beside running it, which is 1.
const BACKWARD: f64 = 1.6;
/// How many times as long a verdict takes in f32 as in int8.
const SLOWNESS_OF_F32: f64 = 2.5;
/// For each of the model's parameters, to merge, round and write it in the end.
const SECONDS_TO_EXPORT: f64 = 3e-8;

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
    /// `scored` is how many pairs are judged at the end, in int8 and in f32.
    pub fn measure(learner: &Learner<'_>, scored: [usize; 2]) -> Result<Self> {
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
        let layers = set.checkpoint.architecture().num_hidden_layers as f64;
        let adapted = layers - learner.weights.lower.as_ref().map_or(0.0, |it| it.count as f64);
        let per_verdict = per_pair * layers / (layers + BACKWARD * adapted);
        let [in_int8, in_f32] = scored.map(|count| count as f64);
        let unit = if learner.weights.quantized.is_empty() { SLOWNESS_OF_F32 } else { 1.0 };
        let validated = (set.epochs() * set.held_out.len()) as f64;
        let judged = validated + (in_int8 + SLOWNESS_OF_F32 * in_f32) / unit;
        let exporting = SECONDS_TO_EXPORT * stored_parameters(learner) as f64;
        Ok(Self {
            trained_parameters: parameters(&learner.weights.trained),
            seconds: per_pair * trained as f64 + per_verdict * judged + exporting,
            bytes: most_bytes(learner, longest),
        })
    }
}

fn stored_parameters(learner: &Learner<'_>) -> usize {
    let checkpoint = &learner.set.checkpoint;
    let tensors = checkpoint.architecture().tensors(checkpoint.readout().outputs());
    tensors.map(|(_, shape)| shape.iter().product::<usize>()).sum()
}

fn most_bytes(learner: &Learner<'_>, longest: &[&Item]) -> usize {
    const FLOAT: usize = size_of::<f32>();
    let weights = &learner.weights;
    let shape = learner.set.checkpoint.architecture();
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
    let stored = FLOAT * stored_parameters(learner);
    // Calibrating and exporting hold the model a few times over.
    (stored + held + activations).max(4 * stored)
}
