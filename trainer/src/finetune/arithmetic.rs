//! The ways in which one adapter can compute, and the devices that burn has for them.

use std::env::{self, VarError};

use anyhow::{Context, Error, Result, bail};
use burn::backend::DispatchDevice;
use burn::tensor::Device;
use cubecl::client::Client;
use cubecl::ir::{ElemType, FloatKind};
use gpu_kernels::{WGSL, needs_wgsl, open_in_wgsl};
use serde::Serialize;

use crate::system::gpu::Gpu;

const F16: ElemType = ElemType::Float(FloatKind::F16);

/// The fastest first. Each is the fallback of the one before.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arithmetic {
    /// The adapter's own shading language, with the factors of linear layers rounded to f16.
    F16,
    F32,
    /// f32 in the language that every adapter takes, where that is not its own.
    Wgsl,
}

impl Arithmetic {
    /// The first to try, if the user has named one.
    fn asked_for() -> Result<Option<Self>> {
        match env::var("SEQUITUR_ARITHMETIC").as_deref() {
            Err(VarError::NotPresent) | Ok("") => Ok(None),
            Ok("f16") => Ok(Some(Self::F16)),
            Ok("f32") => Ok(Some(Self::F32)),
            Ok("wgsl") => Ok(Some(Self::Wgsl)),
            _ => bail!("SEQUITUR_ARITHMETIC must be f16, f32 or wgsl."),
        }
    }
}

/// An adapter that burn has opened, with SPIR-V or Metal if those are sound on it.
pub struct Runtime {
    pub gpu: Gpu,
    native: Device,
}

impl Runtime {
    pub fn open(gpu: Gpu) -> Result<Self> {
        let native = Device::wgpu_options().device_kind(gpu.kind.clone()).init();
        let native = native.with_context(|| format!("Cannot open {}", gpu.describe()))?;
        let mut runtime = Self { gpu, native };
        if needs_wgsl(&runtime.gpu.handle, &client(&runtime.native)) {
            runtime.native = runtime.device(Arithmetic::Wgsl)?;
        }
        Ok(runtime)
    }

    pub fn supported(&self) -> Vec<Arithmetic> {
        let client = client(&self.native);
        let half = client.properties().supports_type(F16).then_some(Arithmetic::F16);
        let wgsl = (client.name() != WGSL).then_some(Arithmetic::Wgsl);
        [half, Some(Arithmetic::F32), wgsl].into_iter().flatten().collect()
    }

    /// Those to try in turn. Half precision gains too little without tensor cores.
    pub fn preferred(&self) -> Result<Vec<Arithmetic>> {
        let client = client(&self.native);
        let has_cores = client.features().matmul.cmma.iter().any(|cores| cores.a_type == F16);
        let usual =
            if has_cores && !self.gpu.is_software() { Arithmetic::F16 } else { Arithmetic::F32 };
        let first = Arithmetic::asked_for()?.unwrap_or(usual);
        let mut all = self.supported();
        all.drain(..all.partition_point(|&one| one < first).min(all.len() - 1));
        Ok(all)
    }

    /// That for [`Arithmetic::Wgsl`] is opened anew, which succeeds once in a process.
    pub fn device(&self, arithmetic: Arithmetic) -> Result<Device> {
        if arithmetic != Arithmetic::Wgsl {
            return Ok(self.native.clone());
        }
        let device = open_in_wgsl(&self.gpu.handle, &client(&self.native));
        Ok(device.map_err(Error::from_boxed).context("Cannot open the GPU for WGSL")?.into())
    }
}

/// The shading language of a device on wgpu.
pub fn language(device: &Device) -> &'static str {
    match client(device).name() {
        "wgpu<spirv>" => "SPIR-V",
        "wgpu<msl>" => "Metal",
        _ => "WGSL",
    }
}

fn client(device: &Device) -> Client {
    match device.as_dispatch() {
        DispatchDevice::Cube(device) => device.client(),
        _ => unreachable!("the device is on wgpu"),
    }
}
