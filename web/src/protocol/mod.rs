//! What the page and its workers say to each other, and the work on either side that needs no browser.

pub mod corpus;
pub mod files;
pub mod labelling;
mod pasted;
pub mod session;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod texts;
pub mod turning;

use corpus::CorpusRequest;
use sequitur::encoder::Traffic;
use sequitur::language::PairDescription;
use sequitur::methods::{Answers, Profile, Query};
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::service::{CheckInput, ClassifyRequest, ClassifyStep};
use sequitur::{Error, Idf, Message, Method, Pair, Resource, Side, Span, Verdict, Workbench};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Which worker runs a method.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WorkerKind {
    Rules,
    Analysis,
    Encoder,
    /// A further copy of the model, for many pairs at once.
    Helper,
    /// An encoder beside the page's first.
    Further(ModelId),
    Similarity,
    Portuguese,
    Grammar,
    /// It only reads files and plans jobs, so that no encoder's worker has to link their formats.
    Files,
    /// It only turns documents into text.
    Documents,
}

impl WorkerKind {
    pub fn of(method: &Profile) -> Self {
        if method.needs(Resource::Model) {
            Self::Encoder
        } else if let Some(model) = ModelId::named(method.name) {
            Self::Further(model)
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
/// It has the [`Catalogue`] of the site's encoders.
pub const CATALOGUE_FILE: &str = "models.json";
/// What an encoder says of a pair that is asked both ways.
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

/// An encoder's verdict on a pair, or why it has none.
pub type Guess = Result<Verdict, Message>;
/// The queries of a job so far, each with its answer.
pub type Guesses = Vec<(Query, Guess)>;

/// The page shows no verdict of an encoder on a language that it does not know.
pub fn admitted(guesses: Guesses, catalogue: &Catalogue, idf: &Idf) -> Answers {
    let admit = |(query, guess): (Query, Guess)| {
        let is_barred = |pair| catalogue.bars(query.model, Reading::Pair(&pair), idf);
        let abstention = Verdict::abstained(Catalogue::ONLY_ENGLISH).given_by(query.model.name());
        let answer = if query.pair().is_ok_and(is_barred) { Ok(abstention) } else { guess };
        (query, answer.map_err(Error::Unusable))
    };
    guesses.into_iter().map(admit).collect()
}

/// From the page to a worker. It is posted first in an array, before any files.
#[derive(Serialize, Deserialize)]
pub enum Post<R = Request, Job = (JobRequest, EngineChoice)> {
    Question(Question),
    Request(R),
    Job(Job),
    /// The files are the bundle that the worker wants.
    Bundle,
}

/// The kinds of [`Post`] that some workers take. The rules' worker is part of the page's first
/// download, which is smaller without a reader for the others.
#[derive(Deserialize)]
pub enum PlainPost {
    Question(Question),
    Bundle,
}

/// Work beside the pair in the boxes. Each gets one [`Report::Reply`], in order. Its parameters are
/// what only the analyser's worker reads: see [`EncoderRequest`].
#[derive(Serialize, Deserialize)]
pub enum Request<Step = Box<Classifying>, Corpus = CorpusRequest, Edited = ([String; 2], Vec<Span>)>
{
    /// Replies with a [`ClassifyStep`].
    Classify(Step),
    /// Replies with the encoder's [`Guess`] at each pair.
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
    /// Replies with the [`turning::Variants`] of a pair whose verdict rests on some words.
    Edit(Edited),
    Corpus(Corpus),
}

/// A request for verdicts, as far as it has come.
#[derive(Serialize, Deserialize)]
pub struct Classifying {
    pub request: ClassifyRequest,
    pub guesses: Guesses,
    /// The encoders that the page has loaded. With none named, any may be asked, but `best` makes do with the first for English.
    pub loaded: Option<Vec<ModelId>>,
}

impl Classifying {
    pub fn step(self, workbench: &Workbench, site: &Catalogue) -> Result<ClassifyStep, Message> {
        let is_small = |model: &ModelId| *model == site.first() || model.info().language.is_none();
        let (models, answers) = match self.loaded {
            Some(loaded) => (loaded, admitted(self.guesses, site, workbench.idf())),
            None => {
                let answer =
                    |(query, guess): (Query, Guess)| (query, guess.map_err(Error::Unusable));
                (
                    site.models.iter().copied().filter(is_small).collect(),
                    self.guesses.into_iter().map(answer).collect(),
                )
            }
        };
        let methods = Vec::from_iter(Method::usual().iter().chain(Method::further_encoders()));
        Ok(self.request.step(
            &methods,
            workbench,
            &Catalogue { models, ..site.clone() },
            &answers,
        )?)
    }
}

/// The steps of checking and labelling. They get a reply as a [`Request`] does.
#[derive(Serialize, Deserialize)]
pub enum JobRequest {
    /// A [`files::FileRequest`]. As plain JSON, it adds nothing to the first download or to an encoder's.
    File(Value),
    /// Makes an encoder ready for a check, in place of any other.
    BeginCheck(CheckInput),
    /// Replies with the sentence of this index, judged.
    Sentence(usize),
    /// Replies with the sentence vector of each text.
    Vectors(Vec<String>),
    /// Replies with the logits of each pair, as labelling takes them.
    Logits(Vec<[String; 2]>),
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
    Reply(Result<Value, Message>),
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
    Failed(Message),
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
        because: Option<Message>,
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
