//! The worker for RoBERTa.

use futures::StreamExt;
use sequitur::unstable::{Adapters, BundleReader, MANIFEST, WebGpu};
use sequitur::{Analyser, Model, Pair, Verdict};

use super::cache::Cache;
use super::{Failure, fetch, now, questions, report, run};
use crate::messages::{Answer, EngineChoice, EngineInUse, Report, Station, Status};

/// Starts the worker.
pub fn start() {
    run(answer_questions());
}

async fn answer_questions() -> Result<(), Failure> {
    let method = Station::Encoder.methods()[0];
    let model = load().await?;
    let (mut choice, mut engine) = (EngineChoice::Cpu, Engine::Cpu(None));

    let mut questions = questions();
    while let Some(question) = questions.next().await {
        if question.engine != choice {
            choice = question.engine;
            engine = Engine::open(&model, choice).await;
        }
        let start = now();
        let verdicts =
            vec![(method.name().to_owned(), engine.classify(&model, &question.pair()?).await?)];
        let (milliseconds, engine) = (now() - start, Some(engine.in_use()));
        report(&Report::Answer(Answer { question, verdicts, milliseconds, engine, reading: None }));
    }
    Ok(())
}

/// Reads the bundle beside the page. A file is cached only once it has been verified, and is
/// verified again when it comes from the cache.
async fn load() -> Result<Model, Failure> {
    let path = |name: &str| format!("model/{name}");
    let mut reader = BundleReader::new(&fetch::revalidated(&path(MANIFEST.file)).await?)?;
    let files = reader.files().to_vec();
    let total = files.iter().fold(0_usize, |total, file| total.saturating_add(file.bytes));
    let loading = |done| report(&Report::Status(Status::Loading { done, total }));

    let cache = Cache::open().await;
    cache.keep_only(&files).await;
    let mut done = 0;
    for file in &files {
        loading(done);
        if cache.get(file).await.is_none_or(|cached| reader.add(file, &cached).is_err()) {
            let contents = fetch::uncached(&path(&file.name), |more| loading(done + more)).await?;
            reader.add(file, &contents)?;
            cache.put(file, &contents).await;
        }
        done += file.bytes;
    }
    loading(total);
    let model = reader.finish()?;
    if !model.needs_analyser() {
        return Ok(model);
    }
    Ok(model.with_analyser(Analyser::from_bytes(&fetch::revalidated("analyser.bin").await?)?))
}

enum Engine {
    WebGpu(Box<WebGpu>),
    /// With what went wrong, if WebGPU was tried.
    Cpu(Option<sequitur::Error>),
}

impl Engine {
    async fn open(model: &Model, choice: EngineChoice) -> Self {
        let adapters = match choice {
            EngineChoice::Auto => Adapters::Hardware,
            EngineChoice::WebGpu => Adapters::Any,
            EngineChoice::Cpu => return Self::Cpu(None),
        };
        match WebGpu::new(model, adapters).await {
            Ok(gpu) => Self::WebGpu(Box::new(gpu)),
            Err(error) => Self::Cpu(Some(error)),
        }
    }

    /// After any failure of WebGPU, this pair and all later ones go to the CPU.
    async fn classify(&mut self, model: &Model, pair: &Pair) -> sequitur::Result<Verdict> {
        if let Self::WebGpu(gpu) = self {
            match gpu.classify(model, pair).await {
                Ok(verdict) => return Ok(verdict),
                Err(error) => *self = Self::Cpu(Some(error)),
            }
        }
        model.classify(pair)
    }

    fn in_use(&self) -> EngineInUse {
        match self {
            Self::WebGpu(gpu) => EngineInUse::WebGpu { software: gpu.is_software() },
            Self::Cpu(error) => {
                EngineInUse::Cpu { because: error.as_ref().map(ToString::to_string) }
            }
        }
    }
}
