//! Choosing the device to train on.

use anyhow::{Context, Result, bail};
use burn::tensor::{Device, DeviceKind};
use wgpu::{AdapterInfo, DeviceType};

use super::faults;
use crate::commands::train::DeviceChoice;
use crate::output::counted;

pub struct Hardware {
    pub device: Device,
    /// What it is, in words that follow "on".
    pub description: String,
    is_cpu: bool,
}

impl Hardware {
    pub fn choose(choice: DeviceChoice) -> Result<Self> {
        match choice {
            DeviceChoice::Cpu => Ok(Self::cpu()),
            DeviceChoice::Auto => match adapters().first() {
                Some((kind, info)) if info.device_type != DeviceType::Cpu => Self::wgpu(kind, info),
                _ => Ok(Self::cpu()),
            },
            DeviceChoice::Gpu(index) => {
                let adapters = adapters();
                if let Some((kind, info)) = adapters.get(index) {
                    return Self::wgpu(kind, info);
                }
                let found: Vec<_> = (adapters.iter().enumerate())
                    .map(|(index, (_, info))| format!("gpu:{index} is {}", describe(info)))
                    .collect();
                let found = if found.is_empty() {
                    "wgpu found no adapter".into()
                } else {
                    found.join("; ")
                };
                bail!(
                    "There is no gpu:{index}: {found}. Check the graphics driver, or use --device cpu."
                )
            }
        }
    }

    pub fn is_cpu(&self) -> bool {
        self.is_cpu
    }

    /// Does `work`, and turns any failure of the device into advice.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_cpu { work() } else { faults::on_wgpu(work) }
    }

    pub fn cpu() -> Self {
        let description = format!("the CPU ({})", counted(rayon::current_num_threads(), "thread"));
        Self { device: Device::flex(), description, is_cpu: true }
    }

    fn wgpu(kind: &DeviceKind, info: &AdapterInfo) -> Result<Self> {
        let description = describe(info);
        let device = Device::wgpu_options().device_kind(kind.clone()).init();
        let device =
            device.with_context(|| format!("Cannot open {description}. Try --device cpu"))?;
        Ok(Self { device, description, is_cpu: false })
    }
}

fn describe(info: &AdapterInfo) -> String {
    let kind = if info.device_type == DeviceType::Cpu { "software adapter" } else { "GPU" };
    format!("the {kind} {} (wgpu, {:?})", info.name, info.backend)
}

/// The adapters of the graphics API that burn uses here, the most capable first, each with burn's
/// name for it.
fn adapters() -> Vec<(DeviceKind, AdapterInfo)> {
    let backends =
        if cfg!(target_os = "macos") { wgpu::Backends::METAL } else { wgpu::Backends::VULKAN };
    let descriptor = wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapters = pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends));
    let infos: Vec<_> = adapters.iter().map(wgpu::Adapter::get_info).collect();
    let of_type = |device_type: DeviceType, kind: fn(usize) -> DeviceKind| {
        let infos = infos.iter().filter(move |info| info.device_type == device_type);
        infos.enumerate().map(move |(index, info)| (kind(index), info.clone()))
    };
    of_type(DeviceType::DiscreteGpu, DeviceKind::DiscreteGpu)
        .chain(of_type(DeviceType::IntegratedGpu, DeviceKind::IntegratedGpu))
        .chain(of_type(DeviceType::VirtualGpu, DeviceKind::VirtualGpu))
        .chain(of_type(DeviceType::Cpu, |_| DeviceKind::Cpu).take(1))
        .collect()
}
