//! Finding the graphics adapter that `--device` names.

use anyhow::{Result, bail};
use burn::tensor::DeviceKind;
use wgpu::{Backends, DeviceType};

use super::device::DeviceChoice;

/// burn takes the first that has a real GPU, or else the first that has any adapter.
const APIS: &[Backends] = if cfg!(target_os = "macos") {
    &[Backends::METAL]
} else {
    &[Backends::VULKAN, Backends::DX12]
};

pub struct Gpu {
    pub handle: wgpu::Adapter,
    /// burn's name for it.
    pub kind: DeviceKind,
}

impl Gpu {
    /// `None` for the CPU.
    pub fn choose(choice: DeviceChoice) -> Result<Option<Self>> {
        let index = match choice {
            DeviceChoice::Cpu => return Ok(None),
            DeviceChoice::Auto => return Ok(all().into_iter().find(|one| !one.is_software())),
            DeviceChoice::Gpu(index) => index,
        };
        let mut adapters = all();
        if index < adapters.len() {
            return Ok(Some(adapters.swap_remove(index)));
        }
        let found: Vec<_> = (adapters.iter().enumerate())
            .map(|(index, adapter)| format!("gpu:{index} is {}", adapter.describe()))
            .collect();
        let found =
            if found.is_empty() { "wgpu found no adapter".into() } else { found.join("; ") };
        bail!("There is no gpu:{index}: {found}. Check the graphics driver, or use --device cpu.")
    }

    pub fn is_software(&self) -> bool {
        self.handle.get_info().device_type == DeviceType::Cpu
    }

    /// What it is, in words that follow "on".
    pub fn describe(&self) -> String {
        let info = self.handle.get_info();
        let kind = if self.is_software() { "software adapter" } else { "GPU" };
        format!("the {kind} {} (wgpu, {:?})", info.name, info.backend)
    }
}

/// The adapters of the graphics API that burn uses here, the most capable first.
fn all() -> Vec<Gpu> {
    let of_api = |&backends: &Backends| {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends))
    };
    let is_real = |one: &wgpu::Adapter| one.get_info().device_type != DeviceType::Cpu;
    let found = APIS.iter().map(of_api).filter(|handles| !handles.is_empty());
    let handles = found.min_by_key(|handles| !handles.iter().any(is_real)).unwrap_or_default();
    let of_type = |device_type: DeviceType, kind: fn(usize) -> DeviceKind| {
        let handles = handles.iter().filter(move |one| one.get_info().device_type == device_type);
        handles.enumerate().map(move |(index, one)| Gpu { handle: one.clone(), kind: kind(index) })
    };
    of_type(DeviceType::DiscreteGpu, DeviceKind::DiscreteGpu)
        .chain(of_type(DeviceType::IntegratedGpu, DeviceKind::IntegratedGpu))
        .chain(of_type(DeviceType::VirtualGpu, DeviceKind::VirtualGpu))
        .chain(of_type(DeviceType::Cpu, |_| DeviceKind::Cpu).take(1))
        .collect()
}
