//! How a method asks an encoder, which may be at hand or may run somewhere else.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use sequitur_encoder::Model;
use sequitur_types::{Error, Pair, Resource, Result, Side, Verdict};
use serde::{Deserialize, Serialize};

use crate::models::{Catalogue, ModelId};

/// A [`Model`], behind a table of functions so that a wasm module which loads none links none.
pub trait Encoder: Send + Sync {
    fn classify(&self, pair: &Pair) -> Result<Verdict>;
    fn model(&self) -> &Model;
}

impl Encoder for Model {
    fn classify(&self, pair: &Pair) -> Result<Verdict> {
        self.classify(pair)
    }

    fn model(&self) -> &Model {
        self
    }
}

/// A pair that a method wants an encoder's verdict on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// The encoder.
    pub model: ModelId,
    /// The premise and the hypothesis. A text that is judged alone has an empty premise.
    pub texts: [String; 2],
}

/// The encoders' verdicts on the queries about one pair.
pub type Answers = Vec<(Query, Result<Verdict>)>;

impl Query {
    /// This pair, to this encoder.
    pub fn new(model: ModelId, pair: &Pair) -> Self {
        Self { model, texts: Side::BOTH.map(|side| pair.text(side).to_owned()) }
    }

    /// What the encoder is to read.
    pub fn pair(&self) -> Result<Pair> {
        match &self.texts {
            [premise, text] if premise.is_empty() => Pair::single(text, usize::MAX),
            [premise, hypothesis] => Pair::with_limit(premise, hypothesis, usize::MAX),
        }
    }
}

/// The encoders of a workbench.
pub struct LoadedEncoders {
    /// Those that it has, and those that a service would open for it.
    pub catalogue: Catalogue,
    /// By the method that runs each. An empty place can be filled while the others are in use.
    places: BTreeMap<&'static str, OnceLock<Box<dyn Encoder>>>,
    pub custom_name: Option<String>,
}

impl Default for LoadedEncoders {
    fn default() -> Self {
        let places = ModelId::ALL.map(|model| (model.method(), OnceLock::new())).into();
        Self { catalogue: Catalogue::default(), places, custom_name: None }
    }
}

impl LoadedEncoders {
    pub fn get(&self, model: ModelId) -> Option<&dyn Encoder> {
        self.places[model.method()].get().map(Box::as_ref)
    }

    /// What its verdicts are signed with.
    pub fn name(&self, model: ModelId) -> &str {
        self.custom_name.as_deref().filter(|_| model == ModelId::Custom).unwrap_or(model.name())
    }

    /// In place of any that it had.
    pub fn set(&mut self, id: ModelId, model: Model) {
        self.places.insert(id.method(), (Box::new(model) as Box<dyn Encoder>).into());
        self.catalogue.models.push(id);
    }

    /// Fills the place of one that the catalogue lists, while other threads may be judging.
    pub fn fill(&self, id: ModelId, model: Model) -> &Model {
        self.places[id.method()].get_or_init(|| Box::new(model)).model()
    }
}

/// The queries about one pair. None is put to an encoder twice.
pub struct EncoderCalls<'a> {
    pub catalogue: &'a Catalogue,
    /// `None` where the encoders run somewhere else.
    at_hand: Option<&'a LoadedEncoders>,
    answers: RefCell<Answers>,
    pub unanswered: RefCell<Vec<Query>>,
}

impl<'a> EncoderCalls<'a> {
    pub fn local(encoders: &'a LoadedEncoders) -> Self {
        Self { at_hand: Some(encoders), ..Self::remote(&encoders.catalogue, Answers::new()) }
    }

    pub fn remote(catalogue: &'a Catalogue, answers: Answers) -> Self {
        Self { catalogue, at_hand: None, answers: answers.into(), unanswered: RefCell::default() }
    }

    /// The encoder's verdict, with its name. A query that cannot be answered is noted, and fails.
    pub fn ask(&self, query: Query) -> Result<Verdict> {
        let model = query.model;
        if let Some((_, answer)) = self.answers.borrow().iter().find(|(asked, _)| *asked == query) {
            return Ok(self.signed(answer.clone()?, model));
        }
        let Some(encoder) = self.at_hand.and_then(|encoders| encoders.get(model)) else {
            let mut unanswered = self.unanswered.borrow_mut();
            unanswered.retain(|other| *other != query);
            unanswered.push(query);
            let is_first = model == self.catalogue.first();
            let lacking = if is_first { Resource::Model } else { Resource::Encoder };
            return Err(Error::missing(model.method(), lacking));
        };
        let answer = encoder.classify(&query.pair()?);
        self.answers.borrow_mut().push((query, answer.clone()));
        Ok(self.signed(answer?, model))
    }

    fn signed(&self, verdict: Verdict, model: ModelId) -> Verdict {
        match verdict.model {
            Some(_) => verdict,
            None => verdict.given_by(self.at_hand.map_or(model.name(), |it| it.name(model))),
        }
    }
}
