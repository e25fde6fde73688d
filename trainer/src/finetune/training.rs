//! The training loop.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use sequitur::encoder::Adapter;
use store::interrupt::Deferred;
use store::run::Epoch;
use store::scores::Measures;
use store::terminal::output::Output;

use super::checkpoint::{self, History};
use super::faults::{self, Diverged};
use super::learner::Learner;
use super::log::{Log, mean};
use super::training_set::Item;
use super::{batches, objective, weights};

/// What surrounds a run without changing its result.
pub struct Supervision<'a> {
    pub folder: &'a Path,
    /// That of the weights which training starts from.
    pub base_sha256: &'a str,
    pub save_every: Duration,
    pub output: Output,
}

pub struct Trained {
    /// As it stood after the best epoch.
    pub adapter: Adapter,
    pub history: History,
}

/// Trains from the folder's checkpoint if it has one, and otherwise from the start.
pub fn train(mut learner: Learner<'_>, supervision: &Supervision<'_>) -> Result<Trained> {
    let Supervision { folder, base_sha256, save_every, output } = *supervision;
    let set = learner.set;
    let recipe = &learner.set.recipe;
    record_shares(&learner)?;
    let (mut history, mut best) = checkpoint::load(folder, &mut learner, base_sha256)?;
    let mut log = Log::new(folder, set, &history, output)?;
    let mut saved = Instant::now();
    let interrupt = Deferred::begin();

    let is_patient = |history: &History| {
        recipe.patience.is_none_or(|patience| history.epochs.len() - history.best_epoch < patience)
    };
    while history.epochs.len() < set.epochs() && is_patient(&history) {
        let first_step = history.epochs.len() * set.steps_per_epoch();
        let rng = batches::rng(recipe.seed, history.epochs.len());
        let batches = batches::shuffled(&set.training, Item::tokens, recipe.batch, rng);
        let end = (first_step + batches.len()).min(set.steps());
        let mut start = Instant::now();
        for (step, items) in (first_step..end).zip(batches).skip(history.losses.len() - first_step)
        {
            let mut losses = learner.step(&items, step)?;
            let is_interrupted = interrupt.has_come();
            let is_save_due = is_interrupted || saved.elapsed() >= save_every;
            if is_save_due || step + 1 == end {
                losses.extend(learner.optimizer.wait()?);
            }
            let time = start.elapsed();
            for &loss in &losses {
                history.losses.push(loss);
                log.step(&history, time / losses.len() as u32)?;
            }
            if is_save_due {
                checkpoint::save(folder, &learner, &history, &best)?;
                saved = Instant::now();
            }
            if is_interrupted {
                bail!("Interrupted, and saved at step {} of {}.", step + 1, set.steps());
            }
            if !losses.is_empty() {
                start = Instant::now();
            }
        }

        let epoch = validate(&learner, history.epochs.len() + 1, &history.losses[first_step..])?;
        if history.epochs.iter().all(|earlier| !earlier.is_better_than(&epoch)) {
            history.best_epoch = epoch.epoch;
            // With nothing held out, the last epoch is the best and needs no copy.
            if !set.held_out.is_empty() {
                best = weights::download(&learner.weights.trained)?;
            }
        }
        log.epoch(&epoch)?;
        history.epochs.push(epoch);
    }
    checkpoint::save(folder, &learner, &history, &best)?;
    if interrupt.has_come() {
        bail!("Interrupted, and saved after the last step.");
    }
    if best.is_empty() {
        best = weights::download(&learner.weights.trained)?;
    }
    Ok(Trained { adapter: learner.weights.adapter(best, set), history })
}

/// How the learner does on the held-out pairs, after an epoch with these `losses`.
fn validate(learner: &Learner<'_>, epoch: usize, losses: &[f32]) -> Result<Epoch> {
    let readout = learner.set.checkpoint.readout();
    let mut items = Vec::from_iter(&learner.set.held_out);
    items.sort_by_key(|item| item.tokens());
    let outputs = learner.outputs(&items)?;
    let verdicts =
        outputs.iter().map(|outputs| readout.verdict(outputs)).collect::<Result<Vec<_>, _>>();
    let step = (epoch - 1) * learner.set.steps_per_epoch() + losses.len();
    let verdicts = verdicts.ok().context(Diverged { step })?;
    let judged = Vec::from_iter(items.iter().map(|item| &item.gold).zip(&verdicts));
    let loss = |(item, outputs): (&&Item, &Vec<f32>)| {
        objective::loss(outputs, &item.target, readout) as f32
    };
    let held_out_losses = Vec::from_iter(items.iter().zip(&outputs).map(loss));

    let (held_out_accuracy, held_out_pearson) = match Measures::new(&judged) {
        Measures::Labels(metrics) => (metrics.accuracy, None),
        Measures::Scores(correlation) => (None, correlation.pearson),
    };
    Ok(Epoch {
        epoch,
        training_loss: mean(losses),
        held_out_loss: (!items.is_empty()).then(|| mean(&held_out_losses)),
        held_out_accuracy,
        held_out_pearson,
        has_collapsed: faults::collapse(&judged).is_some(),
    })
}

/// Records the shares of every item that is held. The `learner` must have taken no step.
fn record_shares(learner: &Learner<'_>) -> Result<()> {
    let is_due = |item: &&Item| item.shares.as_ref().is_some_and(|cell| cell.get().is_none());
    let mut items = Vec::from_iter(learner.set.training.iter().filter(is_due));
    items.sort_by_key(|item| item.tokens());
    for (item, outputs) in items.iter().zip(learner.outputs(&items)?) {
        ensure!(outputs.iter().all(|x| x.is_finite()), Diverged { step: 1 });
        let agreeing = Vec::from_iter(outputs.iter().zip(&item.target).map(|(x, mask)| x + mask));
        let shares = learner.set.checkpoint.readout().probabilities(&agreeing);
        if let Some(cell) = &item.shares {
            cell.get_or_init(|| shares.iter().map(|&share| share as f32).collect());
        }
    }
    Ok(())
}
