//! A model's weights on a device, and the steps that change them.

use anyhow::Result;
use burn::tensor::Tensor;

use super::batches::{self, Batch};
use super::hardware::Hardware;
use super::lower_layers::Lower;
use super::network::Network;
use super::objective;
use super::operations::Operations;
use super::optimizer::Optimizer;
use super::training_set::{Item, TrainingSet};
use super::weights::{Named, Weights, matrix, read};

pub struct Learner<'a> {
    pub set: &'a TrainingSet,
    pub hardware: &'a Hardware,
    pub(super) weights: Weights,
    pub(super) optimizer: Optimizer,
}

impl<'a> Learner<'a> {
    pub fn new(set: &'a TrainingSet, hardware: &'a Hardware) -> Self {
        let is_in_int8 = hardware.is_cpu() && set.recipe.freezes_in_int8();
        let mut weights = Weights::new(set, &hardware.device, is_in_int8);
        let optimizer = Optimizer::new(&mut weights.trained, hardware);
        Self { set, hardware, weights, optimizer }
    }

    /// Takes the step of this number, counted from 0, and returns the losses that have become known.
    pub(super) fn step(&mut self, items: &[&Item], step: usize) -> Result<Vec<f32>> {
        let gradients = self.gradients(items, step);
        let place = [step, self.set.steps()];
        self.optimizer.step(&mut self.weights.trained, gradients, &self.set.recipe, place)
    }

    /// The items' mean loss and its scaled gradients, added up over micro-batches.
    pub(super) fn gradients(&self, items: &[&Item], step: usize) -> (Tensor<2>, Named) {
        let recipe = &self.set.recipe;
        let activation = self.set.checkpoint.readout().activation;
        // Epochs count their generators from 0, and steps from the other end.
        let mut rng = batches::rng(recipe.seed, u32::MAX as usize - step);
        // Stored runs go on with the dropout that they began with, which starts from the second draw.
        rng.u64(..);
        let total_weight: f32 = items.iter().map(|item| item.weight).sum();

        let mut parts = Vec::new();
        let mut totals = Named::new();
        for items in items.chunks(self.set.micro_batch()) {
            let network = self.network(Some(rng.fork()));
            let batch = self.batch(items);
            let outputs = network.outputs(&batch);
            let mut losses = objective::losses(outputs.clone(), batch.target.clone(), activation);
            if let Some(shares) = batch.shares {
                let logits = objective::logits(outputs, activation);
                losses = losses + objective::drift(logits, batch.target, shares);
            }
            let loss = (losses * batch.weights).sum_dim(0) / total_weight;
            let mut gradients = self.optimizer.scaled(loss.clone()).backward();
            parts.push(loss.inner());
            for name in self.weights.trained.keys() {
                let gradient = network.weights[name].grad_remove(&mut gradients);
                let both = totals.remove(name).into_iter().chain(gradient);
                totals.extend(both.reduce(|a, b| a + b).map(|total| (name.clone(), total)));
            }
        }
        (parts.into_iter().reduce(|a, b| a + b).expect("a step has items"), totals)
    }

    /// The head's outputs for each item, without dropout.
    pub(super) fn outputs(&self, items: &[&Item]) -> Result<Vec<Vec<f32>>> {
        let network = self.network(None);
        let mut all = Vec::new();
        for items in items.chunks(self.set.micro_batch()) {
            let outputs = network.outputs(&self.batch(items));
            let rows = read(&outputs)?;
            all.extend(rows.chunks(outputs.dims()[1]).take(items.len()).map(<[_]>::to_vec));
        }
        Ok(all)
    }

    /// With a generator it is for training: it drops activations, and records gradients.
    fn network(&self, training: Option<fastrand::Rng>) -> Network<'_> {
        let bound = |tensors: &Named, has_gradient| {
            let bind = |x: &Tensor<2>| x.clone().autodiff().set_require_grad(has_gradient);
            Named::from_iter(tensors.iter().map(|(name, x)| (name.clone(), bind(x))))
        };
        let mut weights = bound(&self.weights.frozen, false);
        weights.extend(bound(&self.weights.trained, training.is_some()));
        let operations = Operations {
            products: self.hardware.products().clone(),
            dropout: if training.is_some() { self.set.recipe.dropout as f32 } else { 0.0 },
            rng: training.unwrap_or(fastrand::Rng::with_seed(0)).into(),
        };
        let architecture = self.set.checkpoint.architecture();
        Network { architecture, weights, quantized: &self.weights.quantized, operations }
    }

    fn batch(&self, items: &[&Item]) -> Batch {
        let architecture = self.set.checkpoint.architecture();
        let device = &self.hardware.device.clone().autodiff();
        let usual = self.set.micro_batch().min(self.set.training.len());
        let filled_to = (!self.hardware.is_cpu()).then_some(usual);
        let states = |lower: &Lower| {
            (lower.count, matrix(lower.states(items), architecture.hidden_size, device))
        };
        Batch {
            states: self.weights.lower.as_ref().map(states),
            ..Batch::new(items, &self.weights.words, architecture, filled_to, device)
        }
    }
}
