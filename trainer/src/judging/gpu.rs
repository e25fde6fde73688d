//! The encoders on a GPU, through the page's WebGPU kernels.

use std::collections::BTreeMap;

use anyhow::Result;
use sequitur::methods::Answers;
use sequitur::{Method, Pair, Verdict, Workbench};

use crate::store::models::Models;
use crate::store::resources::Resources;
use crate::system::device::DeviceChoice;

/// Gives the verdict of the encoder of some name on each of some pairs.
pub type Engines = Box<dyn FnMut(&'static str, &[Pair]) -> Result<Vec<sequitur::Result<Verdict>>>>;

/// For each pair, all that `methods` ask of encoders. What is asked alike goes in one batch.
pub fn answers(
    gpu: &mut Engines,
    workbench: &Workbench,
    methods: &[&Method],
    pairs: &[Pair],
) -> Result<Vec<Answers>> {
    let mut batches = BTreeMap::<_, Vec<_>>::new();
    for (index, pair) in pairs.iter().enumerate() {
        for query in workbench.queries(pair, methods) {
            batches.entry(query).or_default().push((index, query.pair(pair)?));
        }
    }
    let mut answers = vec![Answers::new(); pairs.len()];
    for (query, batch) in batches {
        let (indices, asked): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        for (index, verdict) in indices.into_iter().zip(gpu(query.encoder, &asked)?) {
            answers[index].push((query, verdict));
        }
    }
    Ok(answers)
}

/// `None` if the choice comes to the CPU.
#[cfg(feature = "burn")]
pub fn open(
    choice: DeviceChoice,
    models: &mut Models,
    resources: &Resources,
) -> Result<Option<Engines>> {
    use std::collections::btree_map::Entry;

    use anyhow::Context;
    use pollster::block_on;
    use sequitur::encoder::{GpuPolicy, WebGpu};

    use crate::store::models::{Neural, roberta, shipped_model};
    use crate::system::gpu::Gpu;

    // A checkpoint as it was published runs in f32, which only the CPU does.
    if choice == DeviceChoice::Auto && matches!(models.neural, Neural::Pretrained(_)) {
        return Ok(None);
    }
    let Some(adapter) = Gpu::choose(choice)? else { return Ok(None) };
    let mut chosen = models.chosen.is_some().then(|| models.take_model(resources)).transpose()?;
    let failure = format!("Cannot judge on {}. Use --device cpu", adapter.describe());
    eprintln!("Judging on {}.", adapter.describe());
    let resources = resources.clone();
    let mut engines = BTreeMap::new();
    Ok(Some(Box::new(move |encoder, pairs| {
        let (model, engine) = match engines.entry(encoder) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let model = chosen.take_if(|_| encoder == roberta().name());
                let model = model.map_or_else(|| shipped_model(encoder, &resources), Ok)?;
                let engine =
                    block_on(WebGpu::new(&model, GpuPolicy::Given(adapter.handle.clone())));
                entry.insert((model, engine.with_context(|| failure.clone())?))
            }
        };
        block_on(engine.classify(model, pairs)).with_context(|| failure.clone())
    })))
}

#[cfg(not(feature = "burn"))]
pub fn open(choice: DeviceChoice, _: &mut Models, _: &Resources) -> Result<Option<Engines>> {
    anyhow::ensure!(
        !matches!(choice, DeviceChoice::Gpu(_)),
        "This build cannot use a GPU. Install it with its default features, or use --device cpu."
    );
    Ok(None)
}
