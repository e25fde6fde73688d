//! The worker for RoBERTa.

use futures::StreamExt;
use sequitur::unstable::{Adapters, WebGpu};
use sequitur::{Model, Pair, Verdict};
use serde_json::{Value, json};

use super::{Failure, bundle, listen, now, reply, report, run, scope};
use crate::messages::{
    Answer, EngineChoice, EngineInUse, Errand, OWN_MODEL, Report, Request, Status, Verdicts,
};

/// Starts the worker.
pub fn start() {
    run(async {
        let (model, is_kept) = if scope().name() == OWN_MODEL {
            let (_, files) = listen(Status::WantsFiles).next().await.ok_or("No files came.")?;
            (bundle::of_files(&files).await?, false)
        } else {
            bundle::of_site().await?
        };
        let mut encoder = Encoder { model, is_kept, engine: Engine::Cpu(None) };
        let (mut requests, mut choice) = (listen(Status::Ready), EngineChoice::Cpu);
        while let Some((request, _)) = requests.next().await {
            match request {
                Request::Question(question) => {
                    if question.engine != choice {
                        choice = question.engine;
                        encoder.engine = Engine::open(&encoder.model, choice).await;
                    }
                    let start = now();
                    let verdicts = encoder.judge(&question.pair()?).await?;
                    let (milliseconds, engine) = (now() - start, Some(encoder.engine.in_use()));
                    let answer = Answer { question, verdicts, milliseconds, engine, reading: None };
                    report(&Report::Answer(Box::new(answer)));
                }
                Request::Errand(errand) => reply(encoder.run(errand).await),
                Request::Bundle => {}
            }
        }
        Ok(())
    });
}

struct Encoder {
    model: Model,
    is_kept: bool,
    engine: Engine,
}

impl Encoder {
    async fn judge(&mut self, pair: &Pair) -> sequitur::Result<Verdicts> {
        Ok(vec![("roberta".to_owned(), self.engine.classify(&self.model, pair).await?)])
    }

    async fn run(&mut self, errand: Errand) -> Result<Value, Failure> {
        let pair = |[premise, hypothesis]: [String; 2]| Pair::new(premise, hypothesis);
        Ok(match errand {
            Errand::Judge { texts, .. } => json!(self.judge(&pair(texts)?).await?),
            Errand::Inspect { texts, head } => json!(self.model.inspect(&pair(texts)?, head)?),
            Errand::IsKept => json!(self.is_kept),
            Errand::Desk(_) => return Err("That is for the analyser's worker.".into()),
        })
    }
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
