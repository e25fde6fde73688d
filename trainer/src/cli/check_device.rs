//! `check-device`: a GPU against the CPU.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use store::terminal::output::Output;

use crate::finetune::{Comparison, RandomModel, Size, check_device};
use crate::system::device::DeviceChoice;
use crate::system::gpu::Gpu;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur check-device --device gpu:1")]
pub struct Arguments {
    /// The GPU to check
    #[arg(long, value_name = "gpu[:N]", default_value = "gpu")]
    device: DeviceChoice,

    /// The size of the model, whose weights are seeded random numbers
    #[arg(long, default_value = "full")]
    size: Size,

    /// Check nothing, but write that model and pairs for it, to time other commands with
    #[arg(long, value_name = "DIR")]
    write_model: Option<PathBuf>,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    if let Some(folder) = arguments.write_model {
        return RandomModel::roberta(arguments.size)?.write(&folder);
    }
    let gpu = Gpu::choose(arguments.device)?;
    let gpu = gpu.context("This compares a GPU with the CPU. Give --device gpu or gpu:N.")?;
    let mut agrees = true;
    check_device(gpu, arguments.size, |found| {
        agrees &= found.as_ref().is_ok_and(|found| found.gap <= found.tolerance);
        match found {
            Ok(found) => output.print(&found, &describe(&found))?,
            Err(error) => eprintln!("warning: {error:#}"),
        }
        Ok(())
    })?;
    ensure!(
        agrees,
        "The device fails a check, or computes other numbers than the CPU. Training avoids an \
         arithmetic that does so. Update the driver, or use --device cpu."
    );
    Ok(())
}

fn describe(found: &Comparison) -> String {
    let Comparison { check, gap, tolerance, cpu_milliseconds, gpu_milliseconds, device, .. } =
        found;
    let counts = found.training.as_ref().map(|training| {
        let counts = &training.counts;
        let [launches, of_optimizer, masks] =
            [counts.launches, counts.optimizer_launches, counts.mask_uploads]
                .map(|total| total as f64 / counts.steps as f64);
        format!(
            "\n  in a step, launches: {launches}, of which the optimiser's: {of_optimizer}; mask \
             uploads: {masks}; blocking reads in {} steps: {}",
            counts.steps, counts.blocking_reads
        )
    });
    format!(
        "{check}: {gpu_milliseconds:.1} ms on {device}, {cpu_milliseconds:.1} ms on the CPU; they \
         differ by {gap:.1e}, and may by {tolerance:.0e}{}",
        counts.unwrap_or_default()
    )
}
