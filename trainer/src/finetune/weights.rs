//! A checkpoint's tensors on a device, and which of them are trained.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use burn::tensor::{Device, Tensor, TensorData};
use kernels::Frozen;
use sequitur::encoder::{Adapter, LowRank, names};

use super::counts::{self, Event};
use super::lower_layers::Lower;
use super::training_set::{HEAD, TrainingSet};
use crate::recipe::Tuning;

/// LoRA's α / r: the factor on an adapter's output.
pub const ADAPTER_GAIN: f32 = 2.0;

/// Tensors by name. A vector is one row, and a linear layer's weight is `[outputs, inputs]`.
pub type Named = BTreeMap<String, Tensor<2>>;
/// The same, on the host.
pub type Values = BTreeMap<String, Vec<f32>>;

pub struct Weights {
    pub frozen: Named,
    /// The linear layers that are frozen in int8 instead, by their names.
    pub quantized: BTreeMap<String, Arc<Frozen>>,
    /// With those, any layers that have no adapter.
    pub lower: Option<Lower>,
    pub trained: Named,
    /// The ids of the words that the training set has, in order. The word table holds their rows alone:
    /// no other gets a gradient, and the whole is larger than many GPUs can bind.
    pub words: Vec<u32>,
}

impl Weights {
    /// `is_in_int8` says how the weights that stay fixed are kept. Only the CPU has kernels for that.
    pub fn new(set: &TrainingSet, device: &Device, is_in_int8: bool) -> Self {
        let layers = set.checkpoint.architecture().num_hidden_layers;
        let first_adapted = layers.saturating_sub(set.recipe.layers.unwrap_or(layers));
        let items = set.training.iter().chain(&set.held_out);
        let words = Vec::from_iter(BTreeSet::from_iter(items.flat_map(|i| i.encoding.ids.clone())));
        let mut weights = Self {
            frozen: Named::new(),
            quantized: BTreeMap::new(),
            lower: is_in_int8.then(|| Lower::new(set, first_adapted)).flatten(),
            trained: Named::new(),
            words,
        };
        // Not the device's generator, so that every device starts from the same adapters.
        let mut rng = fastrand::Rng::with_seed(set.recipe.seed.into()).fork();

        for name in set.checkpoint.tensors().names() {
            let is_lower = layer_of(name).map_or(name == names::WORDS, |at| at < first_adapted);
            if is_lower && weights.lower.is_some() {
                continue;
            }
            let (shape, values) = stored(set, name);
            let columns = shape[shape.len() - 1];
            let values = match name {
                names::WORDS => {
                    let row = |&id: &u32| &values[id as usize * columns..][..columns];
                    Vec::from_iter(weights.words.iter().map(row)).concat()
                }
                _ => values.to_vec(),
            };
            let is_new = set.new_head.is_some() && name.starts_with(HEAD);
            if is_new || set.recipe.tuning == Tuning::Full {
                weights.trained.insert(name.to_owned(), matrix(values, columns, device));
                continue;
            }
            let linear = name.strip_suffix(".weight").filter(|_| shape.len() == 2);
            if let Some(layer) = linear.filter(|_| is_in_int8 && layer_of(name).is_some()) {
                let (_, bias) = stored(set, &format!("{layer}.bias"));
                let frozen = Frozen::new(kernels::Matrix { values: &values, columns }, bias);
                weights.quantized.insert(layer.to_owned(), frozen.into());
            } else {
                weights.frozen.insert(name.to_owned(), matrix(values, columns, device));
            }

            // `up` starts at zero, so the untrained network is exactly the checkpoint.
            if let (Some(layer), &[outputs, inputs]) = (linear, shape)
                && !name.contains("embeddings")
                && !is_lower
            {
                let rank = set.recipe.rank;
                let bound = (inputs as f32).sqrt().recip();
                let down = kernels::uniform(rank * inputs, 0.0, bound, &mut rng);
                weights.trained.insert(format!("{layer}.down"), matrix(down, inputs, device));
                weights
                    .trained
                    .insert(format!("{layer}.up"), Tensor::zeros([outputs, rank], device));
            }
        }
        weights
    }

    /// The memory that the frozen weights take, with what is kept of their results.
    pub fn frozen_bytes(&self) -> usize {
        let in_int8: usize = self.quantized.values().map(|layer| layer.bytes()).sum();
        let of_states = self.lower.as_ref().map_or(0, |lower| lower.room);
        size_of::<f32>() * parameters(&self.frozen) + in_int8 + of_states
    }

    /// What the checkpoint gains by `values`, which the trained tensors had at some time.
    pub fn adapter(&self, mut values: Values, set: &TrainingSet) -> Adapter {
        let mut adapter = Adapter::default();
        // "down" comes before "up".
        while let Some((name, mut trained)) = values.pop_first() {
            if let Some(layer) = name.strip_suffix(".down") {
                let mut up =
                    values.remove(&format!("{layer}.up")).expect("an adapter is two halves");
                up.iter_mut().for_each(|x| *x *= ADAPTER_GAIN);
                let update = LowRank { rank: set.recipe.rank, down: trained, up };
                adapter.updates.insert(layer.to_owned(), update);
                continue;
            }
            let (shape, original) = stored(set, &name);
            if name == names::WORDS {
                let rows = std::mem::replace(&mut trained, original.to_vec());
                for (&id, row) in self.words.iter().zip(rows.chunks(shape[1])) {
                    trained[id as usize * row.len()..][..row.len()].copy_from_slice(row);
                }
            }
            adapter.whole.insert(name, shape, trained);
        }
        adapter
    }
}

/// The index of the encoder's layer that a tensor belongs to.
fn layer_of(name: &str) -> Option<usize> {
    name.split_once(".layer.")?.1.split('.').next()?.parse().ok()
}

fn stored<'a>(set: &'a TrainingSet, name: &str) -> (&'a [usize], &'a [f32]) {
    set.checkpoint.tensors().floats(name).expect("a training set's checkpoint is whole, and f32")
}

pub fn matrix(values: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Waits for the device.
pub fn read(x: &Tensor<2>) -> Result<Vec<f32>> {
    counts::add(Event::Read, 1);
    Ok(x.clone().try_into_vec_as()?)
}

pub fn download(tensors: &Named) -> Result<Values> {
    tensors.iter().map(|(name, x)| Ok((name.clone(), read(x)?))).collect()
}

pub fn parameters(tensors: &Named) -> usize {
    tensors.values().map(|tensor| tensor.shape().num_elements()).sum()
}
