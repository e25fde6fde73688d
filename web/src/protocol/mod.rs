//! What the page and its workers say to each other, and the state on either side that needs no browser.

pub mod corpus;
pub mod link;
pub mod phrasebook;
pub mod session;
pub mod site;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod turning;
pub mod uses;

use sequitur::encoder::Traffic;
use sequitur::language::PairDescription;
use sequitur::methods::{Profile, Query};
use sequitur::{Method, Pair, Resource, Side, Verdict, Workbench};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use corpus::CorpusRequest;
use uses::UseRequest;

/// Which worker runs a method.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WorkerKind {
    Rules,
    Analysis,
    Encoder,
    /// A further copy of the model, for many pairs at once.
    Helper,
    /// An encoder beside the page's first, by the name of its method.
    Further(&'static str),
    Similarity,
    Portuguese,
    Grammar,
    /// It only reads files and tells languages, so that no encoder's worker has to link their formats.
    Files,
}

impl WorkerKind {
    pub fn of(method: &Profile) -> Self {
        if method.needs(Resource::Model) {
            Self::Encoder
        } else if method.needs(Resource::Encoder) {
            Self::Further(method.name)
        } else if method.needs(Resource::Vectors) {
            Self::Similarity
        } else if method.needs(Resource::SentenceModel) {
            Self::Grammar
        } else if method.needs(Resource::Taxonomy) {
            Self::Portuguese
        } else if method.needs(Resource::Analyser) {
            Self::Analysis
        } else {
            Self::Rules
        }
    }
}

/// The method that no worker runs: the page makes its verdict of those of two workers.
pub const BEST: &str = "best";
/// The page's first encoder, and the larger one that a visitor may load.
pub const ROBERTA: &str = "roberta";
pub const DEBERTA: &str = "deberta";
/// The one for other languages.
pub const MULTILINGUAL: &str = "multilingual";
/// What either says of a pair that is asked both ways.
pub const EQUIVALENCE: &str = "equivalence";

/// The name of a worker that runs a visitor's bundle in place of the site's.
pub const OWN_MODEL: &str = "own-model";
/// The name of one that runs the site's model only if the browser has it stored.
pub const HELPER: &str = "helper";
/// The name of one that has the analyser's script, and loads none of its large tables.
pub const FILES: &str = "files";
/// The names of the workers for `svm` and for the networks. Under any other, their script runs `relations`.
pub const GRAMMAR: &str = "grammar";
pub const PORTUGUESE: &str = "portuguese";

/// By method name.
pub type Verdicts = Vec<(String, Verdict)>;

/// The verdicts of `methods`, with the encoders' `guesses` after the first. `best` takes part only if there are any,
/// and then comes first. Any `vouching` is the first encoder's verdict on the step of the pair's conjecture.
pub fn judge(
    workbench: &Workbench,
    pair: &Pair,
    methods: &[&Method],
    guesses: Vec<Verdict>,
    vouching: Option<Verdict>,
) -> sequitur::Result<Verdicts> {
    let named = |guess: Verdict| Some((Profile::named(guess.model.as_ref()?)?.name, guess));
    let guesses = Vec::from_iter(guesses.into_iter().filter_map(named));
    let answers = guesses.iter().map(|(encoder, guess)| (Query::to(encoder), Ok(guess.clone())));
    let on_step = guesses.first().zip(vouching);
    let answers =
        answers.chain(on_step.map(|((encoder, _), it)| (Query::to(encoder).on_step(), Ok(it))));
    let asked = Vec::from_iter(
        methods.iter().copied().filter(|method| method.name() != BEST || !guesses.is_empty()),
    );
    let mut verdicts =
        named_verdicts(&asked, workbench.judge_beside(pair, &asked, answers.collect()))?;
    let after_best = verdicts.len().min(1);
    verdicts.splice(
        after_best..after_best,
        guesses.into_iter().map(|(name, guess)| (name.to_owned(), guess)),
    );
    Ok(verdicts)
}

pub fn named_verdicts(
    methods: &[&Method],
    outcomes: Vec<sequitur::Result<Verdict>>,
) -> sequitur::Result<Verdicts> {
    methods
        .iter()
        .zip(outcomes)
        .map(|(method, verdict)| Ok((method.name().to_owned(), verdict?)))
        .collect()
}

/// From the page to a worker. It is posted first in an array, before any files.
#[derive(Serialize, Deserialize)]
pub enum Message<R = Request> {
    Question(Question),
    Request(R),
    /// The files are the bundle that the worker wants.
    Bundle,
}

/// The kinds of [`Message`] that some workers take. The rules' worker is part of the page's first
/// download, which is smaller without a reader for the others.
#[derive(Deserialize)]
pub enum PlainMessage {
    Question(Question),
    Bundle,
}

/// Work beside the pair in the boxes. Each gets one [`Report::Reply`], in order. Its parameters are
/// what only the analyser's worker reads: see [`EncoderRequest`].
#[derive(Serialize, Deserialize)]
pub enum Request<G = Vec<Verdict>, V = Option<Box<Verdict>>, C = CorpusRequest> {
    /// Replies with [`Verdicts`]. Given the encoders' `guesses`, the analysis adds those and `best`.
    Judge {
        texts: [String; 2],
        #[serde(default)]
        guesses: G,
        #[serde(default)]
        vouching: V,
    },
    /// Replies with any [`Conjecture`](sequitur::methods::Conjecture) about a pair.
    Conjecture([String; 2]),
    /// Replies with RoBERTa's verdict on each pair, or why it has none.
    Guess(Vec<[String; 2]>),
    /// Judges so many pairs of a length together, and replies with a [`Timing`].
    Time {
        tokens: usize,
        pairs: usize,
    },
    /// Replies with the attention of a layer's head.
    Inspect {
        texts: [String; 2],
        head: [usize; 2],
    },
    /// Replies whether the browser has stored the whole model.
    IsKept,
    Corpus(C),
    Use(UseRequest, EngineChoice),
    /// Reads the file that comes with it, and replies with [`uses::Texts`]. It has any name of their column.
    ReadTexts(String),
    /// Replies with the name of [the encoder for](site::Site::encoder_for) a text and its sources.
    Route {
        text: String,
        sources: Vec<String>,
    },
}

/// A [`Request`] as an encoder's worker reads it. That one's download is smaller with no reader of verdicts.
pub type EncoderRequest = Request<IgnoredAny, IgnoredAny, IgnoredAny>;

/// The pair in the boxes. A worker is asked when it is ready and has answered the last one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub premise: String,
    pub hypothesis: String,
    pub engine: EngineChoice,
    /// Whether the hypothesis is judged alone.
    #[serde(default)]
    pub is_single: bool,
    /// Whether an encoder also says if the texts are paraphrases.
    #[serde(default)]
    pub asks_both_ways: bool,
}

impl Question {
    pub fn pair(&self) -> sequitur::Result<Pair> {
        match self.is_single {
            true => Pair::single(&self.hypothesis, Pair::MAX_CHARS),
            false => Pair::new(&self.premise, &self.hypothesis),
        }
    }

    pub fn texts(&self) -> [String; 2] {
        [self.premise.clone(), self.hypothesis.clone()]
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
    /// The name of a lock that the worker holds for as long as it lives.
    Alive(String),
    Status(Status),
    Answer(Box<Answer>),
    Reply(Result<Value, String>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// Not started, for this reason, until the visitor asks.
    Paused(String),
    Starting,
    WantsFiles,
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
    pub verdicts: Verdicts,
    pub milliseconds: f64,
    /// From the encoder only.
    pub engine: Option<EngineInUse>,
    /// From the analysis only, and only for texts short enough to show word by word.
    pub description: Option<PairDescription>,
    /// The texts' language, if it is clearly not that of the worker's methods. The rules' worker does not look.
    pub foreign: Option<String>,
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Timing {
    pub engine: String,
    pub tokens: usize,
    pub pairs: usize,
    pub milliseconds: f64,
    pub traffic: Option<Traffic>,
}
