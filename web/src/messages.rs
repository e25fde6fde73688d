//! What the page and its workers say to each other, as JSON text.

use sequitur::{Method, Pair, Resource, Side, Verdict};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

/// Which worker runs a method.
#[derive(Clone, Copy, PartialEq)]
pub enum Station {
    Rules,
    Analysis,
    Encoder,
}

impl Station {
    pub fn of(method: &Method) -> Self {
        if method.needs(Resource::Model) {
            Self::Encoder
        } else if method.needs(Resource::Analyser) {
            Self::Analysis
        } else {
            Self::Rules
        }
    }

    pub fn methods(self) -> Vec<&'static Method> {
        let own = Method::all().iter().filter(|method| Self::of(method) == self);
        own.filter(|method| method.name() != BEST).collect()
    }
}

/// The method that no worker runs: the page makes its verdict of those of two workers.
pub const BEST: &str = "best";

/// From the page, to a worker that is ready and has answered the last one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub premise: String,
    pub hypothesis: String,
    pub engine: EngineChoice,
}

impl Question {
    pub fn pair(&self) -> sequitur::Result<Pair> {
        Pair::new(&self.premise, &self.hypothesis)
    }

    pub fn text(&self, side: Side) -> &str {
        match side {
            Side::Premise => &self.premise,
            Side::Hypothesis => &self.hypothesis,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum EngineChoice {
    /// WebGPU on a real adapter, and otherwise the CPU.
    #[default]
    Auto,
    /// WebGPU even on a software adapter.
    WebGpu,
    Cpu,
}

/// From a worker to the page.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Status(Status),
    Answer(Answer),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Starting,
    /// Bytes of the model that have arrived, from the network or the cache.
    Loading {
        done: usize,
        total: usize,
    },
    Ready,
    Failed(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: Question,
    /// By method name.
    pub verdicts: Vec<(String, Verdict)>,
    pub milliseconds: f64,
    /// From the encoder only.
    pub engine: Option<EngineInUse>,
    /// From the analysis only, and only for texts short enough to show word by word.
    pub reading: Option<Reading>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Of the premise and of the hypothesis.
    pub conllu: [String; 2],
    /// The hypothesis as a yes/no question, or why it makes none.
    pub polar_question: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum EngineInUse {
    WebGpu {
        software: bool,
    },
    /// With the reason, if WebGPU was tried.
    Cpu {
        because: Option<String>,
    },
}

pub fn encode(message: &impl Serialize) -> JsValue {
    serde_json::to_string(message).expect("messages are plain data").into()
}

/// `None` for a message that is not ours, or is from another release's script.
pub fn decode<T: DeserializeOwned>(event: &MessageEvent) -> Option<T> {
    serde_json::from_str(&event.data().as_string()?).ok()
}
