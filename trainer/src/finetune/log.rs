//! Telling of each step and epoch: on the terminal, and in the run's `metrics.jsonl`.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use store::run::{Epoch, METRICS_FILE};
use store::terminal::output::{self, Output};
use store::terminal::progress::Progress;

use super::checkpoint::History;
use super::optimizer;
use super::training_set::TrainingSet;

/// The steps whose mean loss is shown beside the progress bar.
const RECENT_STEPS: usize = 20;

pub struct Log<'a> {
    set: &'a TrainingSet,
    file: File,
    progress: Progress,
    output: Output,
}

impl<'a> Log<'a> {
    /// Writes the file afresh from `history`, since it may run past the last checkpoint.
    pub fn new(
        folder: &Path,
        set: &'a TrainingSet,
        history: &History,
        output: Output,
    ) -> Result<Self> {
        let progress = Progress::counting("Training", Some(set.steps()));
        progress.start_at(history.losses.len());
        let mut log =
            Self { set, file: File::create(folder.join(METRICS_FILE))?, progress, output };
        let mut steps = history.losses.iter().enumerate();
        for epoch in history.epochs.iter().map(Some).chain([None]) {
            for (step, &loss) in steps.by_ref().take(set.steps_per_epoch()) {
                log.write(&log.step_line(step, loss))?;
            }
            epoch.map(|epoch| log.write(&json!(epoch))).transpose()?;
        }
        Ok(log)
    }

    /// The last step of `history`.
    pub fn step(&mut self, History { losses, epochs, .. }: &History, time: Duration) -> Result<()> {
        let mut line = self.step_line(losses.len() - 1, losses[losses.len() - 1]);
        self.write(&line)?;
        if self.output == Output::Json {
            line["seconds"] = time.as_secs_f32().into();
            self.progress.aside(|| output::json_line(&line))?;
        }
        let recent = mean(&losses[losses.len().saturating_sub(RECENT_STEPS)..]);
        self.progress.remark(format!("(epoch {}, loss {recent:.3})", epochs.len() + 1));
        self.progress.advance(1);
        Ok(())
    }

    pub fn epoch(&mut self, epoch: &Epoch) -> Result<()> {
        self.write(&json!(epoch))?;
        Ok(self.progress.aside(|| self.output.print(epoch, &describe(epoch)))?)
    }

    fn step_line(&self, step: usize, loss: f32) -> Value {
        let rate = optimizer::rate(&self.set.recipe, step, self.set.steps());
        json!({ "step": step + 1, "loss": loss, "rate": rate })
    }

    fn write(&mut self, line: &Value) -> Result<()> {
        Ok(self.file.write_all(format!("{line}\n").as_bytes())?)
    }
}

fn describe(epoch: &Epoch) -> String {
    let figures = [
        ("training loss", Some(epoch.training_loss.into())),
        ("held-out loss", epoch.held_out_loss.map(f64::from)),
        ("held-out accuracy", epoch.held_out_accuracy),
        ("held-out Pearson", epoch.held_out_pearson),
    ];
    let figures = figures.iter().filter_map(|(name, x)| x.map(|x| format!("{name} {x:.3}")));
    let remark = if epoch.has_collapsed { " (one answer to every pair)" } else { "" };
    format!("Epoch {}: {}{remark}", epoch.epoch, Vec::from_iter(figures).join(", "))
}

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}
