//! What one run learns from: a checkpoint with the right head, and its pairs as tokens.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sequitur::encoder::{
    Adapter, Calibration, Checkpoint, Encoding, InputForm, Pretrained, Prompt, Readout,
};
use sequitur::{Analyser, Gold, Label, Model, Pair};

use super::distillation::{self, Taught, USUAL_WEIGHT};
use super::split::{Split, TrainingPair};
use super::{hold, objective};
use crate::recipe::Recipe;

/// What the names of the head's tensors begin with.
pub const HEAD: &str = "classifier.";
/// With no number of epochs given, a run takes as many of these as make [`ENOUGH_STEPS`].
const USUAL_EPOCHS: [usize; 2] = [2, 10];
const ENOUGH_STEPS: usize = 300;
/// A new head's weights lie within this, for a standard deviation of 0.02 as in `transformers`.
const NEW_WEIGHT_BOUND: f32 = 0.0346;

pub struct TrainingSet {
    /// With `start` merged into it.
    pub checkpoint: Checkpoint,
    /// What earlier training had changed.
    pub start: Adapter,
    /// What the head gives, if it is not the checkpoint's own.
    pub new_head: Option<Readout>,
    /// With its epochs, and with the form that the pairs have.
    pub recipe: Recipe,
    pub training: Vec<Item>,
    /// How many of those, at their end, are [replayed](hold).
    pub replayed: usize,
    pub held_out: Vec<Item>,
}

/// An example as the model reads it.
pub struct Item {
    pub prompt: Pair,
    pub encoding: Encoding,
    pub gold: Gold,
    /// See [`objective::target`].
    pub target: Vec<f32>,
    pub weight: f32,
    /// The shares that its agreeing labels should have: the untrained model's where the item is
    /// [held](hold), or a [teacher's](distillation).
    pub shares: Option<OnceLock<Vec<f32>>>,
}

impl TrainingSet {
    /// A model abstains on a hypothesis that makes no question, and so does not train on it either.
    pub fn new(
        pretrained: Pretrained,
        mut start: Adapter,
        split: &Split,
        recipe: &Recipe,
        analyser: Option<&Analyser>,
    ) -> Result<Self> {
        let mut recipe = recipe.clone();
        if split.training.iter().any(|example| example.pair.is_single()) {
            ensure!(recipe.input != InputForm::Question, "Single texts make no --input question.");
            recipe.input = InputForm::Sentence;
        }
        // A label that only the held-out pairs have needs an output too, or they cannot be scored.
        let all = split.training.iter().chain(&split.held_out).chain(&split.fold);
        let golds = Vec::from_iter(all.map(|example| &example.gold));
        let taught = taught_labels(&split.training);
        let to_say = Vec::from_iter(golds.iter().copied().chain(&taught));
        let new_head = objective::new_head(&to_say, pretrained.readout(), recipe.output)?;
        let weights = objective::class_weights(&golds, &recipe)?;

        let mut rng = fastrand::Rng::with_seed(recipe.seed.into());
        let checkpoint = match new_head.clone() {
            Some(head) => {
                start.updates.retain(|layer, _| !layer.starts_with(HEAD));
                pretrained.with_new_head(head, || NEW_WEIGHT_BOUND * (2.0 * rng.f32() - 1.0))
            }
            None => pretrained.with_own_head(),
        };
        let checkpoint = (start.merge(checkpoint?)?.with_form(recipe.input))
            .with_max_tokens(recipe.max_tokens)?
            .with_calibration(Calibration::default())?;
        let is_f32 = |name| checkpoint.tensors().floats(name).is_some();
        ensure!(checkpoint.tensors().names().all(is_f32), "A quantised model cannot be trained.");

        let holds = recipe.hold && hold::is_at_risk(checkpoint.readout(), &golds);
        let item = |TrainingPair { pair, gold, .. }: &TrainingPair| {
            let prompt = match Prompt::new(pair, recipe.input, analyser) {
                Err(sequitur::Error::NoQuestion(_)) => return Ok(None),
                prompt => prompt?.pair,
            };
            sequitur::Result::Ok(Some(Item {
                encoding: checkpoint.tokenizer().encode(&prompt)?,
                prompt,
                gold: gold.clone(),
                target: objective::target(gold, checkpoint.readout()),
                weight: gold.label().and_then(|label| weights.get(label)).copied().unwrap_or(1.0),
                shares: (holds && gold.label() == Some(&Label::NotEntailment)).then(OnceLock::new),
            }))
        };
        let items = |examples: &[TrainingPair]| {
            examples.par_iter().map(item).collect::<Result<Vec<_>, _>>()
        };
        let untrained = LazyLock::new(|| Model::from(checkpoint.clone().quantized()));
        let weight = recipe.teacher_weight.unwrap_or(USUAL_WEIGHT);
        let mut training = Vec::new();
        for (example, item) in split.training.iter().zip(items(&split.training)?) {
            let taught =
                |item: Item| item.taught(example, weight, checkpoint.readout(), &untrained);
            training.extend(item.map(taught).transpose()?);
        }
        drop(untrained);
        let held_out = items(&split.held_out)?.into_iter().flatten().collect();
        ensure!(!training.is_empty(), "No hypothesis makes a question. Use --input pair.");

        let replay = items(&if holds { hold::replay(&split.training, rng) } else { Vec::new() })?;
        let replay = Vec::from_iter(replay.into_iter().flatten().map(unlabelled));
        let replayed = replay.len();
        training.extend(replay);

        let usual = ENOUGH_STEPS.div_ceil(training.len().div_ceil(recipe.batch));
        recipe.epochs.get_or_insert(usual.clamp(USUAL_EPOCHS[0], USUAL_EPOCHS[1]));
        Ok(Self { checkpoint, start, new_head, recipe, training, replayed, held_out })
    }

    pub fn steps_per_epoch(&self) -> usize {
        self.training.len().div_ceil(self.recipe.batch)
    }

    /// Unless the run stops early.
    pub fn steps(&self) -> usize {
        let planned = self.recipe.epochs.unwrap_or(1) * self.steps_per_epoch();
        planned.min(self.recipe.max_steps.unwrap_or(planned))
    }

    /// The last of which may be cut short.
    pub fn epochs(&self) -> usize {
        self.steps().div_ceil(self.steps_per_epoch())
    }

    /// The most pairs on the device at a time.
    pub fn micro_batch(&self) -> usize {
        self.recipe.micro_batch.unwrap_or(usize::MAX).min(self.recipe.batch)
    }
}

impl Item {
    pub fn tokens(&self) -> usize {
        self.encoding.ids.len()
    }

    /// The item with what any teacher says of its `example`, which counts by a `weight`.
    fn taught(
        self,
        example: &TrainingPair,
        weight: f64,
        head: &Readout,
        untrained: &impl Deref<Target = Model>,
    ) -> Result<Self> {
        let probabilities = match (&example.taught, &self.gold) {
            (Some(Taught::Probabilities(probabilities)), _) => probabilities,
            (Some(Taught::Score(taught)), Gold::Score(own)) => {
                let score = Gold::Score(own + weight * (f64::from(*taught) - own));
                return Ok(Self { target: objective::target(&score, head), ..self });
            }
            _ => return Ok(self),
        };
        let mut shares = vec![1.0; head.labels.len()];
        if probabilities.len() < shares.len() {
            let own = head.probabilities(&untrained.logits(&self.prompt)?);
            shares = own.into_iter().map(|share| share as f32).collect();
        }
        let gold = (!example.is_unlabelled()).then_some(&self.gold);
        let shares = distillation::probabilities(probabilities, gold, weight as f32, head, &shares);
        Ok(Self { target: vec![0.0; shares.len()], shares: Some(shares.into()), ..self })
    }
}

/// A student needs an output for each, though it may be no pair's likeliest. "Not entailment" needs none,
/// and would make a new head two-way.
fn taught_labels(examples: &[TrainingPair]) -> Vec<Gold> {
    let labels = examples.iter().flat_map(|example| &example.taught).flat_map(Taught::labels);
    let labels = BTreeSet::from_iter(labels.filter(|&label| *label != Label::NotEntailment));
    labels.into_iter().cloned().map(Gold::Label).collect()
}

/// An item with which every label agrees, so that only the untrained model says what is right.
fn unlabelled(item: Item) -> Item {
    Item {
        target: vec![0.0; item.target.len()],
        weight: 1.0,
        shares: Some(OnceLock::new()),
        ..item
    }
}
