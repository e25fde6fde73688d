//! Where the model runs: on WebGPU for as long as that works, and otherwise on the CPU.

use sequitur::encoder::{GpuPolicy, WebGpu};
use sequitur::unstable::Kernel;
use sequitur::{Error, Model, Pair, Result, Verdict};

use super::now;
use crate::protocol::{EngineChoice, EngineInUse, Timing};

pub enum Engine {
    WebGpu(Box<WebGpu>),
    /// With what went wrong, if WebGPU was tried.
    Cpu(Option<Error>),
}

impl Engine {
    pub async fn open(model: &Model, choice: EngineChoice) -> Self {
        let adapters = match choice {
            EngineChoice::Auto => GpuPolicy::Hardware,
            EngineChoice::WebGpu => GpuPolicy::Any,
            EngineChoice::Cpu => return Self::Cpu(None),
        };
        match WebGpu::new(model, adapters).await {
            Ok(gpu) => Self::WebGpu(Box::new(gpu)),
            Err(error) => Self::Cpu(Some(error)),
        }
    }

    /// After any failure of WebGPU, these pairs and all later ones go to the CPU.
    pub async fn classify(&mut self, model: &Model, pairs: &[Pair]) -> Vec<Result<Verdict>> {
        if let Self::WebGpu(gpu) = self {
            match gpu.classify(model, pairs).await {
                Ok(verdicts) => return verdicts,
                Err(error) => *self = Self::Cpu(Some(error)),
            }
        }
        pairs.iter().map(|pair| model.classify(pair)).collect()
    }

    /// The same for the head's outputs on one pair.
    pub async fn logits(&mut self, model: &Model, pair: &Pair) -> Result<Vec<f32>> {
        if let Self::WebGpu(gpu) = self {
            match gpu.logits(model, pair).await {
                Ok(logits) => return Ok(logits),
                Err(error) => *self = Self::Cpu(Some(error)),
            }
        }
        model.logits(pair)
    }

    pub async fn time(&mut self, model: &Model, tokens: usize, pairs: usize) -> Result<Timing> {
        let pair = model.sample(tokens)?;
        let tokens = model.tokenizer().encode(&pair)?.ids.len();
        if let Self::WebGpu(gpu) = self {
            gpu.traffic = Default::default();
        }
        let start = now();
        self.classify(model, &vec![pair; pairs]).await.into_iter().collect::<Result<Vec<_>>>()?;
        let milliseconds = now() - start;
        let (engine, traffic) = match self {
            Self::WebGpu(gpu) if gpu.is_software() => {
                ("WebGPU, software".into(), Some(gpu.traffic))
            }
            Self::WebGpu(gpu) => ("WebGPU".into(), Some(gpu.traffic)),
            Self::Cpu(_) => (format!("CPU, {}", Kernel::chosen().name), None),
        };
        Ok(Timing { engine, tokens, pairs, milliseconds, traffic })
    }

    pub fn in_use(&self) -> EngineInUse {
        match self {
            Self::WebGpu(gpu) => EngineInUse::WebGpu { software: gpu.is_software() },
            Self::Cpu(error) => EngineInUse::Cpu { because: error.as_ref().map(Error::message) },
        }
    }
}
