//! Choosing the device to train on.

use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use burn::tensor::Device;
use gpu_kernels::Products;
use store::terminal::output::counted;

use super::arithmetic::{self, Arithmetic, Runtime};
use super::device_check;
use super::faults::{self, Diverged};
use crate::system::device::DeviceChoice;
use crate::system::gpu::Gpu;

pub struct Hardware {
    pub device: Device,
    /// What it is, short of its precision.
    name: String,
    /// `None` for the CPU.
    products: Mutex<Option<Products>>,
}

impl Hardware {
    /// A GPU is taken in the first arithmetic in which it trains a small model as the CPU does.
    pub fn choose(choice: DeviceChoice) -> Result<Self> {
        let Some(gpu) = Gpu::choose(choice)? else { return Ok(Self::cpu()) };
        let Some(runtime) = or_warn(faults::on_wgpu(|| Runtime::open(gpu))) else {
            return Ok(Self::cpu());
        };
        Ok(Self::first_sound(&runtime.preferred()?, |arithmetic| {
            let hardware = Self::gpu(&runtime, arithmetic)?;
            device_check::probe(&hardware)?;
            Ok(hardware)
        }))
    }

    fn first_sound(all: &[Arithmetic], mut open: impl FnMut(Arithmetic) -> Result<Self>) -> Self {
        all.iter().find_map(|&arithmetic| or_warn(open(arithmetic))).unwrap_or_else(Self::cpu)
    }

    pub fn cpu() -> Self {
        let name = format!("the CPU ({})", counted(rayon::current_num_threads(), "thread"));
        Self { device: Device::flex(), name, products: Mutex::new(None) }
    }

    /// With no check of its numbers.
    pub(super) fn gpu(runtime: &Runtime, arithmetic: Arithmetic) -> Result<Self> {
        let device = faults::on_wgpu(|| runtime.device(arithmetic))?;
        let name = format!("{} with {}", runtime.gpu.describe(), arithmetic::language(&device));
        let products = Products::new(arithmetic == Arithmetic::F16, !runtime.gpu.is_software());
        Ok(Self { device, name, products: Mutex::new(Some(products)) })
    }

    /// What it is, in words that follow "on".
    pub fn describe(&self) -> String {
        let precision = if self.is_half() { "f16" } else { "f32" };
        if self.is_cpu() { self.name.clone() } else { format!("{} in {precision}", self.name) }
    }

    pub fn is_cpu(&self) -> bool {
        self.products().is_none()
    }

    pub(super) fn is_half(&self) -> bool {
        self.products().as_ref().is_some_and(Products::is_half)
    }

    pub(super) fn products(&self) -> MutexGuard<'_, Option<Products>> {
        self.products.lock().expect("nothing panics while it is held")
    }

    /// Does `work`, and turns any failure of the device into advice. If the work diverges in half
    /// precision, whose range a model may exceed, it is done again in f32.
    pub fn guard<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        if self.is_cpu() {
            return work();
        }
        match faults::on_wgpu(&work) {
            Err(error) if error.is::<Diverged>() && self.is_half() => {
                eprintln!("warning: The loss is not a finite number in f16. Going on in f32.");
                self.products().iter_mut().for_each(|products| *products = products.in_f32());
                faults::on_wgpu(work)
            }
            outcome => outcome,
        }
    }
}

fn or_warn<T>(outcome: Result<T>) -> Option<T> {
    let warn = |error: &anyhow::Error| {
        let cause = format!("{error:#}");
        eprintln!("warning: {} Falling back.", cause.lines().next().unwrap_or_default());
    };
    outcome.inspect_err(warn).ok()
}

#[cfg(test)]
mod tests {
    use anyhow::ensure;

    use super::*;

    #[test]
    fn each_arithmetic_that_fails_gives_way_to_the_next_and_the_last_to_the_cpu() {
        let all = [Arithmetic::F16, Arithmetic::F32, Arithmetic::Wgsl];
        let chosen = |sound: &[Arithmetic]| {
            let open = |arithmetic| {
                ensure!(sound.contains(&arithmetic), "It disagrees.");
                Ok(Hardware { name: format!("{arithmetic:?}"), ..Hardware::cpu() })
            };
            Hardware::first_sound(&all, open).name
        };
        assert_eq!([0, 1, 2].map(|first| chosen(&all[first..])), ["F16", "F32", "Wgsl"]);
        assert_eq!(chosen(&[]), Hardware::cpu().name);
    }
}
