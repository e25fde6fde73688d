//! Compiling to WGSL on an adapter for which cubecl would choose SPIR-V or Metal.

use std::error::Error;
use std::sync::Arc;

use cubecl::client::Client;
use cubecl::device::{WgpuDevice, WgpuDeviceKind};
use cubecl::features::TypeUsage;
use cubecl::future::block_on;
use cubecl::ir::{AddressType, ElemType, FloatKind, IntKind, UIntKind};
use cubecl::server::ServerUtilities;
use cubecl::wgpu::{AutoCompiler, RuntimeOptions, WgpuServer, wgpu};
use cubecl_common::device::{Device, ServiceId};
use cubecl_common::profile::TimingMethod;
use cubecl_server::allocator::ContiguousMemoryLayoutPolicy;

/// A client's name, if it compiles to WGSL.
pub const WGSL: &str = "wgpu<wgsl>";

/// Whether the `native` client of this adapter compiles to SPIR-V that is not valid. cubecl 0.11.3
/// gives shared memory a wrong type unless the adapter has this extension, and a driver may crash
/// on that, which no check of the numbers would outlive.
#[cfg(not(target_os = "macos"))]
#[expect(unsafe_code)]
pub fn needs_wgsl(adapter: &wgpu::Adapter, native: &Client) -> bool {
    let extension = c"VK_KHR_workgroup_memory_explicit_layout";
    // SAFETY: The adapter's handle is only read, and is not destroyed.
    let vulkan = unsafe { adapter.as_hal::<wgpu::hal::api::Vulkan>() };
    native.name() != WGSL
        && vulkan.is_some_and(|it| !it.physical_device_capabilities().supports_extension(extension))
}

/// Metal's compiler has no known fault.
#[cfg(target_os = "macos")]
pub fn needs_wgsl(_: &wgpu::Adapter, _: &Client) -> bool {
    false
}

/// cubecl has no switch for its compiler, so this does what it does for an adapter that has only
/// WGSL, with the sizes that the `native` client found. It succeeds once in a process.
pub fn open_in_wgsl(
    adapter: &wgpu::Adapter,
    native: &Client,
) -> Result<WgpuDevice, Box<dyn Error + Send + Sync>> {
    let limits = adapter.limits();
    let features = adapter.features() & wgpu::Features::SHADER_F16;
    let mut properties = native.properties().clone();
    properties.features = Default::default();
    properties.register_address_type(AddressType::U32);
    let numbers = [FloatKind::F32.into(), IntKind::I32.into(), UIntKind::U32.into()];
    let half = (!features.is_empty()).then_some(FloatKind::F16.into());
    for kind in [ElemType::Index, ElemType::Bool].into_iter().chain(numbers).chain(half) {
        properties.register_type_usage(kind, TypeUsage::all());
    }
    properties.hardware.max_vector_size = 4;
    properties.memory.max_page_size =
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);

    let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: features,
        required_limits: limits,
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    }))?;
    let name = WgpuDevice::new(WgpuDeviceKind::Existing(0));
    let (utilities, captures) = ServerUtilities::init(
        ServiceId::of::<WgpuServer<AutoCompiler>>(name.to_id()),
        WGSL,
        properties.clone(),
        native.target_properties().clone(),
        Arc::default(),
        ContiguousMemoryLayoutPolicy::new(properties.memory.alignment as usize),
    );
    let options = RuntimeOptions::try_default()?;
    let server = WgpuServer::<AutoCompiler>::new(
        properties.memory,
        options.memory_config,
        Default::default(),
        device,
        queue,
        options.tasks_max,
        adapter.get_info().backend,
        TimingMethod::System,
        utilities,
        captures,
    );
    Client::try_init(name.to_id(), server).map_err(|error| format!("{error:?}"))?;
    Ok(name)
}
