//! `check-device`: a GPU against the CPU.

use anyhow::{Result, ensure};

use crate::report::output::Output;
use crate::system::device::DeviceChoice;
use crate::train::finetune::{Hardware, Size, check_device};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sequitur check-device --device gpu:1")]
pub struct Arguments {
    /// The GPU to check
    #[arg(long, value_name = "gpu[:N]", default_value = "gpu")]
    device: DeviceChoice,

    /// The size of the model, whose weights are seeded random numbers
    #[arg(long, default_value = "full")]
    size: Size,
}

pub fn run(arguments: Arguments, output: Output) -> Result<()> {
    let gpu = Hardware::choose(arguments.device)?;
    ensure!(!gpu.is_cpu(), "This compares a GPU with the CPU. Give --device gpu or gpu:N.");
    let mut agrees = true;
    check_device(&gpu, arguments.size, |found| {
        agrees &= found.gap <= found.tolerance;
        let text = format!(
            "{}: {:.0} ms on {}, {:.0} ms on the CPU; they differ by {:.1e}, and may by {:.0e}",
            found.check,
            found.gpu_milliseconds,
            found.device,
            found.cpu_milliseconds,
            found.gap,
            found.tolerance
        );
        Ok(output.print(&found, &text)?)
    })?;
    ensure!(
        agrees,
        "The device computes other numbers than the CPU. Update its driver, or use --device cpu."
    );
    Ok(())
}
