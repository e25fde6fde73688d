//! The neural model on a GPU, through the page's WebGPU kernels.

use anyhow::Result;
use sequitur::{Pair, Verdict};

use crate::commands::train::DeviceChoice;
use crate::models::Models;
use crate::resources::Resources;

/// Gives the model's verdict on each of some pairs.
pub type Gpu = Box<dyn FnMut(&[Pair]) -> Result<Vec<sequitur::Result<Verdict>>>>;

/// `None` if the choice comes to the CPU.
#[cfg(feature = "burn")]
pub fn open(
    choice: DeviceChoice,
    models: &mut Models,
    resources: &Resources,
) -> Result<Option<Gpu>> {
    use anyhow::Context;
    use pollster::block_on;
    use sequitur::unstable::{Adapters, WebGpu};

    use crate::finetune::Adapter;
    use crate::models::Neural;

    // A checkpoint as it was published runs in f32, which only the CPU does.
    if choice == DeviceChoice::Auto && matches!(models.neural, Neural::Pretrained(_)) {
        return Ok(None);
    }
    let Some(adapter) = Adapter::choose(choice)? else { return Ok(None) };
    let (model, description) = (models.take_model(resources)?, adapter.describe());
    let failure = format!("Cannot judge on {description}. Use --device cpu");
    let engine = block_on(WebGpu::new(&model, Adapters::Given(adapter.handle)));
    let mut engine = engine.context(failure.clone())?;
    eprintln!("Judging on {description}.");
    Ok(Some(Box::new(move |pairs| {
        block_on(engine.classify(&model, pairs)).with_context(|| failure.clone())
    })))
}

#[cfg(not(feature = "burn"))]
pub fn open(choice: DeviceChoice, _: &mut Models, _: &Resources) -> Result<Option<Gpu>> {
    anyhow::ensure!(
        !matches!(choice, DeviceChoice::Gpu(_)),
        "This build cannot use a GPU. Install it with its default features, or use --device cpu."
    );
    Ok(None)
}
