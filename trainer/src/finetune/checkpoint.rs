//! All that an unfinished run needs in order to go on exactly, in one file.
//!
//! The rate, the order of the pairs and dropout follow from the recipe and the number of the step.

use std::borrow::Cow;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use burn::tensor::Tensor;
use safetensors::{Dtype, SafeTensorError, SafeTensors, View};
use sequitur::storage::Format;
use serde::{Deserialize, Serialize};
use store::files;
use store::run::{CHECKPOINT_FOLDER, Epoch};

use super::learner::Learner;
use super::optimizer::overwrite;
use super::weights::Values;

const CHECKPOINT: Format = Format::new("sequitur-checkpoint", 1, "state.safetensors");
/// The name of a tensor that only a run in half precision writes or needs.
const LOSS_SCALE: &str = "optimizer/loss_scale";

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    base_sha256: String,
    /// One for each step that has been taken.
    pub losses: Vec<f32>,
    pub epochs: Vec<Epoch>,
    /// Counted from 1.
    pub best_epoch: usize,
}

/// Replaces the last checkpoint at a stroke. `best` is what the best epoch left.
pub fn save(run: &Path, learner: &Learner<'_>, history: &History, best: &Values) -> Result<()> {
    let Learner { weights, optimizer, .. } = learner;
    let parts =
        [("weight", &weights.trained), ("mean", &optimizer.means), ("square", &optimizer.squares)];
    let on_device = parts.into_iter().flat_map(|(part, tensors)| {
        tensors.iter().map(move |(name, x)| (format!("{part}/{name}"), Stored::new(x, None)))
    });
    let scale = optimizer.loss_scale.iter().map(|x| (LOSS_SCALE.to_owned(), Stored::new(x, None)));
    let on_device = on_device.chain(scale);
    let on_host = best.iter().map(|(name, values)| {
        (format!("best/{name}"), Stored::new(&weights.trained[name], Some(values)))
    });
    let header = [("sequitur".to_owned(), String::from_utf8(CHECKPOINT.write(history))?)].into();

    let home = run.join(CHECKPOINT_FOLDER);
    let write = || {
        let drafts = home.join("drafts");
        // A run that was killed may have left one.
        fs::remove_dir_all(&drafts).ok();
        fs::create_dir_all(&drafts)?;
        let draft = drafts.join(CHECKPOINT.file);
        match safetensors::serialize_to_file(on_device.chain(on_host), Some(header), &draft) {
            Err(SafeTensorError::IoError(error)) => Err(error)?,
            written => written?,
        }
        File::options().write(true).open(&draft)?.sync_all()?;
        anyhow::Ok(fs::rename(draft, home.join(CHECKPOINT.file))?)
    };
    write().with_context(|| format!("Cannot write a checkpoint in {}", home.display()))
}

/// Puts the learner as it was at the last checkpoint, if there is one.
pub fn load(run: &Path, learner: &mut Learner<'_>, base_sha256: &str) -> Result<(History, Values)> {
    let path = run.join(CHECKPOINT_FOLDER).join(CHECKPOINT.file);
    if !path.exists() {
        let history = History { base_sha256: base_sha256.to_owned(), ..History::default() };
        return Ok((history, Values::new()));
    }
    let (history, best) = restore(&files::read(&path)?, learner).with_context(|| {
        format!("Cannot read {}; without it, the run starts from its first step", path.display())
    })?;
    ensure!(
        history.base_sha256 == base_sha256,
        "{} has changed since the run began. Restore it, or train again.",
        learner.set.recipe.model
    );
    eprintln!("Going on from step {} of {}.", history.losses.len(), learner.set.steps());
    Ok((history, best))
}

fn restore(bytes: &[u8], learner: &mut Learner<'_>) -> Result<(History, Values)> {
    let (_, metadata) = SafeTensors::read_metadata(bytes)?;
    let header = metadata.metadata().as_ref().and_then(|all| all.get("sequitur"));
    let history: History = CHECKPOINT.read(header.context("it has no header")?.as_bytes())?;
    let Learner { weights, optimizer, set, hardware } = learner;
    let steps = history.losses.len();
    let epochs = history.epochs.len();
    ensure!(
        steps <= set.steps()
            && (epochs..=epochs + 1).contains(&steps.div_ceil(set.steps_per_epoch()))
            && (epochs == set.epochs() || steps >= epochs * set.steps_per_epoch())
            && history.best_epoch <= epochs,
        "it belongs to another run"
    );

    let stored = SafeTensors::deserialize(bytes)?;
    let read = |name: &str, like: &Tensor<2>| {
        let view = stored.tensor(name)?;
        ensure!(
            view.dtype() == Dtype::F32 && view.shape() == like.dims(),
            "it belongs to another run"
        );
        Ok(bytemuck::pod_collect_to_vec::<u8, f32>(view.data()))
    };
    let mut best = Values::new();
    if epochs > 0 && !set.held_out.is_empty() {
        for (name, like) in &weights.trained {
            best.insert(name.clone(), read(&format!("best/{name}"), like)?);
        }
    }
    let parts = [
        ("weight", &mut weights.trained),
        ("mean", &mut optimizer.means),
        ("square", &mut optimizer.squares),
    ];
    for (part, tensors) in parts {
        for (name, x) in tensors {
            overwrite(x, read(&format!("{part}/{name}"), x)?, hardware);
        }
    }
    if let (Some(scale), Ok(_)) = (&mut optimizer.loss_scale, stored.tensor(LOSS_SCALE)) {
        overwrite(scale, read(LOSS_SCALE, scale)?, hardware);
    }
    Ok((history, best))
}

/// A tensor that leaves the device only when its turn comes to be written.
struct Stored<'a> {
    shape: [usize; 2],
    tensor: &'a Tensor<2>,
    /// To be written in place of the tensor's own.
    values: Option<&'a [f32]>,
}

impl<'a> Stored<'a> {
    fn new(tensor: &'a Tensor<2>, values: Option<&'a [f32]>) -> Self {
        Self { shape: tensor.dims(), tensor, values }
    }
}

impl View for Stored<'_> {
    fn dtype(&self) -> Dtype {
        Dtype::F32
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn data(&self) -> Cow<'_, [u8]> {
        match self.values {
            Some(values) => bytemuck::cast_slice(values).into(),
            None => self.tensor.to_data().as_bytes().to_vec().into(),
        }
    }

    fn data_len(&self) -> usize {
        self.shape[0] * self.shape[1] * size_of::<f32>()
    }
}
