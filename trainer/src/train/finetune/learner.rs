//! A model's weights on a device, and the steps that change them.

use anyhow::{Result, ensure};
use burn::tensor::Tensor;

use super::batches::{self, Batch};
use super::faults::Diverged;
use super::hardware::Hardware;
use super::network::Network;
use super::objective;
use super::operations::Operations;
use super::optimizer::{self, Optimizer};
use super::training_set::{Item, TrainingSet};
use super::weights::{Named, Weights};

pub struct Learner<'a> {
    pub set: &'a TrainingSet,
    pub hardware: &'a Hardware,
    pub(super) weights: Weights,
    pub(super) optimizer: Optimizer,
}

impl<'a> Learner<'a> {
    pub fn new(set: &'a TrainingSet, hardware: &'a Hardware) -> Self {
        let weights = Weights::new(set, &hardware.device);
        let optimizer = Optimizer::new(&weights.trained, hardware.is_cpu());
        Self { set, hardware, weights, optimizer }
    }

    /// Takes the step of this number, counted from 0, and returns the loss before it.
    pub(super) fn step(&mut self, items: &[&Item], step: usize) -> Result<f32> {
        let (loss, gradients) = self.gradients(items, step)?;
        let length = self.optimizer.length(&gradients)?;
        ensure!(loss.is_finite() && length.is_finite(), Diverged { step: step + 1 });
        let factors = optimizer::factors(&self.set.recipe, step, self.set.steps(), length);
        self.optimizer.update(&mut self.weights.trained, gradients, factors);
        Ok(loss)
    }

    /// The items' mean loss and its gradients, added up over micro-batches.
    pub(super) fn gradients(&self, items: &[&Item], step: usize) -> Result<(f32, Named)> {
        let recipe = &self.set.recipe;
        let activation = self.set.checkpoint.readout().activation;
        // Epochs count their generators from 0, and steps from the other end.
        let mut rng = batches::rng(recipe.seed, u32::MAX as usize - step);
        self.hardware.device.seed(rng.u64(..));
        let total_weight: f32 = items.iter().map(|item| item.weight).sum();

        let mut total_loss = 0.0;
        let mut totals = Named::new();
        for items in items.chunks(self.set.micro_batch()) {
            let network = self.network(Some(rng.fork()));
            let batch = self.batch(items);
            let outputs = network.outputs(&batch);
            let mut losses = objective::losses(outputs.clone(), batch.target.clone(), activation);
            if let Some(shares) = batch.shares {
                losses = losses + objective::drift(outputs, batch.target, shares);
            }
            let loss = (losses * batch.weights).sum() / total_weight;
            let mut gradients = loss.backward();
            total_loss += loss.try_into_scalar::<f32>()?;
            for name in self.weights.trained.keys() {
                let gradient = network.weights[name].grad_remove(&mut gradients);
                let both = totals.remove(name).into_iter().chain(gradient);
                totals.extend(both.reduce(|a, b| a + b).map(|total| (name.clone(), total)));
            }
        }
        Ok((total_loss, totals))
    }

    /// The head's outputs for each item, without dropout.
    pub(super) fn outputs(&self, items: &[&Item]) -> Result<Vec<Vec<f32>>> {
        let network = self.network(None);
        let mut all = Vec::new();
        for items in items.chunks(self.set.micro_batch()) {
            let outputs = network.outputs(&self.batch(items)).try_into_vec_as::<f32>()?;
            all.extend(outputs.chunks(outputs.len() / items.len()).map(<[_]>::to_vec));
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
            is_cpu: self.hardware.is_cpu(),
            dropout: if training.is_some() { self.set.recipe.dropout as f32 } else { 0.0 },
            rng: training.unwrap_or(fastrand::Rng::with_seed(0)).into(),
        };
        Network { architecture: self.set.checkpoint.architecture(), weights, operations }
    }

    fn batch(&self, items: &[&Item]) -> Batch {
        let architecture = self.set.checkpoint.architecture();
        let device = &self.hardware.device;
        let is_cpu = self.hardware.is_cpu();
        Batch::new(items, &self.weights.words, architecture, is_cpu, &device.clone().autodiff())
    }
}
