//! A WebGPU device whose failures come back as errors.

use std::sync::{Arc, OnceLock};

use sequitur_types::{Error, Message, Result, message};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{Buffer, BufferUsages, ErrorFilter};

const LOST: Message = message!("device-lost", "the device was lost");

/// Which adapters will do.
#[derive(Debug, Clone)]
pub enum GpuPolicy {
    /// A real GPU. A software adapter is far slower than the CPU kernels.
    Hardware,
    /// A software adapter too.
    Any,
    /// This one.
    Given(wgpu::Adapter),
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub is_software: bool,
    /// Why the device can no longer be trusted.
    fault: Arc<OnceLock<Message>>,
}

impl GpuPolicy {
    async fn find(self) -> Result<wgpu::Adapter> {
        if let Self::Given(adapter) = self {
            return Ok(adapter);
        }
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Err(failed(message!("no-backend", "this build has no backend for it")));
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await;
        let adapter =
            adapter.map_err(|_| failed(message!("no-adapter", "no adapter is on offer")))?;
        if is_software(&adapter) && matches!(self, Self::Hardware) {
            return Err(failed(message!(
                "software-adapter",
                "the only adapter is software, which is slower than the CPU"
            )));
        }
        Ok(adapter)
    }
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

impl Gpu {
    pub async fn open(adapters: GpuPolicy) -> Result<Self> {
        let adapter = adapters.find().await?;
        let (device, queue) =
            adapter.request_device(&Default::default()).await.map_err(reported)?;

        let fault = Arc::new(OnceLock::new());
        let on_loss = fault.clone();
        let on_error = fault.clone();
        device.set_device_lost_callback(move |_, _| {
            on_loss.get_or_init(|| LOST.to_owned());
        });
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| error.to_string().into());
        }));
        Ok(Self { device, queue, is_software: is_software(&adapter), fault })
    }

    /// Runs `work` and waits for the device to accept it. WebGPU skips a command that is invalid
    /// and goes on, so without this a failure would come back as plausible numbers.
    pub async fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let [outer, inner] = [ErrorFilter::OutOfMemory, ErrorFilter::Validation]
            .map(|f| self.device.push_error_scope(f));
        self.check_fault()?;
        let value = work();
        let invalid = inner.pop();
        let exhausted = outer.pop();
        match exhausted.await.or(invalid.await) {
            Some(error) => Err(failed(error.to_string())),
            None => self.check_fault().map(|()| value),
        }
    }

    fn check_fault(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault.clone())))
    }

    pub fn buffer<T: bytemuck::Pod>(&self, contents: &[T], usage: BufferUsages) -> Buffer {
        let contents = bytemuck::cast_slice(contents);
        self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    }

    pub fn empty_buffer(&self, floats: usize, usage: BufferUsages) -> Buffer {
        let size = (floats * size_of::<f32>()) as u64;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// The first `floats` of a mappable buffer, once the work that fills it is done.
    pub async fn read(&self, buffer: &Buffer, floats: usize) -> Result<Vec<f32>> {
        let range = ..(floats * size_of::<f32>()) as u64;
        let (sender, mapped) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, range, move |result| {
            // No receiver means that the caller stopped waiting.
            let _ = sender.send(result);
        });
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(reported)?;
        let mapped = mapped.await;
        self.check_fault()?;
        // A browser refuses the mapping before it tells of the loss.
        mapped.map_err(reported)?.map_err(|_| failed(LOST))?;
        let values =
            bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(range).map_err(reported)?);
        buffer.unmap();
        Ok(values)
    }
}

impl Drop for Gpu {
    /// A browser would otherwise keep the weights until its garbage collector came by.
    fn drop(&mut self) {
        self.device.destroy();
    }
}

/// In the words of the browser or the driver.
fn reported(cause: impl ToString) -> Error {
    failed(cause.to_string())
}

fn failed(cause: impl Into<Message>) -> Error {
    Error::WebGpu(cause.into())
}
