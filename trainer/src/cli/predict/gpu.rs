//! The encoders on a GPU, through the page's WebGPU kernels.

use anyhow::Result;
use sequitur::models::ModelId;
use sequitur::service::Outcomes;
use sequitur::{Model, Pair};
use store::models::Models;

use crate::system::device::DeviceChoice;

/// Gives an encoder's verdict on each of some pairs.
pub type Engines = Box<dyn FnMut(ModelId, &Model, &[Pair]) -> Result<Outcomes>>;

/// `None` if the choice comes to the CPU.
#[cfg(feature = "burn")]
pub fn open(choice: DeviceChoice, models: &Models) -> Result<Option<Engines>> {
    use std::collections::BTreeMap;
    use std::collections::btree_map::Entry;

    use anyhow::Context;
    use pollster::block_on;
    use sequitur::encoder::{GpuPolicy, WebGpu};
    use store::models::Neural;

    use crate::system::gpu::Gpu;

    // A checkpoint as it was published runs in f32, which only the CPU does.
    if choice == DeviceChoice::Auto && matches!(models.neural, Neural::Pretrained(_)) {
        return Ok(None);
    }
    let Some(adapter) = Gpu::choose(choice)? else { return Ok(None) };
    let failure = format!("Cannot judge on {}. Use --device cpu", adapter.describe());
    eprintln!("Judging on {}.", adapter.describe());
    let mut engines = BTreeMap::new();
    Ok(Some(Box::new(move |id, model, pairs| {
        let engine = match engines.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let engine = block_on(WebGpu::new(model, GpuPolicy::Given(adapter.handle.clone())));
                entry.insert(engine.with_context(|| failure.clone())?)
            }
        };
        block_on(engine.classify(model, pairs)).with_context(|| failure.clone())
    })))
}

#[cfg(not(feature = "burn"))]
pub fn open(choice: DeviceChoice, _: &Models) -> Result<Option<Engines>> {
    anyhow::ensure!(
        !matches!(choice, DeviceChoice::Gpu(_)),
        "This build cannot use a GPU. Install it with its default features, or use --device cpu."
    );
    Ok(None)
}
