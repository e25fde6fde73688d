//! Choosing the device to train on.

use anyhow::{Context, Result};
use burn::tensor::Device;

use super::faults;
use crate::report::output::counted;
use crate::system::device::DeviceChoice;
use crate::system::gpu::Gpu;

pub struct Hardware {
    pub device: Device,
    /// What it is, in words that follow "on".
    pub description: String,
    /// `None` for the CPU.
    pub adapter: Option<wgpu::Adapter>,
}

impl Hardware {
    pub fn choose(choice: DeviceChoice) -> Result<Self> {
        Gpu::choose(choice)?.map_or_else(|| Ok(Self::cpu()), Self::wgpu)
    }

    pub fn is_cpu(&self) -> bool {
        self.adapter.is_none()
    }

    /// Does `work`, and turns any failure of the device into advice.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_cpu() { work() } else { faults::on_wgpu(work) }
    }

    pub fn cpu() -> Self {
        let description = format!("the CPU ({})", counted(rayon::current_num_threads(), "thread"));
        Self { device: Device::flex(), description, adapter: None }
    }

    fn wgpu(adapter: Gpu) -> Result<Self> {
        let description = adapter.describe();
        let device = Device::wgpu_options().device_kind(adapter.kind).init();
        let device =
            device.with_context(|| format!("Cannot open {description}. Try --device cpu"))?;
        Ok(Self { device, description, adapter: Some(adapter.handle) })
    }
}
