//! The encoders of a workbench, and which of them a pair goes to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::encoder::Model;
use crate::language::{has_foreign_sentence, is_foreign};
use crate::lexicon::Idf;
use crate::types::{Error, Pair, Resource, Result, Side, Verdict};

pub const ROBERTA: &str = "roberta";
pub const DEBERTA: &str = "deberta";
pub const MULTILINGUAL: &str = "multilingual";
pub const GRAMMAR: &str = "grammar";

pub type Classifier = dyn Fn(&Pair) -> Result<Verdict> + Send + Sync;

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

/// What an encoder is asked of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Query {
    /// The name of the encoder's own method.
    pub encoder: &'static str,
    texts: Texts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Texts {
    Given,
    Reversed,
    /// The step of the pair's [`Conjecture`](super::Conjecture).
    Step,
}

/// The encoders' verdicts on one pair.
pub type Answers = Vec<(Query, Result<Verdict>)>;

impl Query {
    /// The pair as it is, to the encoder of this method.
    pub fn to(encoder: &'static str) -> Self {
        Self { encoder, texts: Texts::Given }
    }

    /// The step of the pair's [`Conjecture`](super::Conjecture), to the same encoder. A workbench lists no such
    /// query, since only the prover finds that step, but takes its answer.
    pub fn on_step(self) -> Self {
        Self { texts: Texts::Step, ..self }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { texts: Texts::Reversed, ..self }
    }

    /// The pair as the encoder is to read it.
    pub fn pair(self, pair: &Pair) -> Result<Pair> {
        let [premise, hypothesis] = Side::BOTH.map(|side| pair.text(side));
        if self.texts == Texts::Reversed {
            Pair::with_limit(hypothesis, premise, usize::MAX)
        } else {
            Ok(pair.clone())
        }
    }
}

pub struct Encoders {
    /// By the name of each one's method. An empty place can be filled while the others are in use.
    pub places: BTreeMap<&'static str, OnceLock<Box<dyn Encoder>>>,
    /// The name of a model that was chosen in place of `roberta`. Every pair then goes to it.
    pub chosen: Option<String>,
}

impl Default for Encoders {
    fn default() -> Self {
        let places = [ROBERTA, DEBERTA, MULTILINGUAL, GRAMMAR].map(|name| (name, OnceLock::new()));
        Self { places: places.into(), chosen: None }
    }
}

impl Encoders {
    pub fn get(&self, name: &str) -> Option<&dyn Encoder> {
        self.places.get(name)?.get().map(Box::as_ref)
    }

    /// The encoders for a pair, the most suitable first.
    pub fn ranked(&self, pair: &Pair, idf: &Idf) -> &'static [&'static str] {
        self.ranked_for(|| Side::BOTH.iter().any(|&side| is_foreign(pair.text(side), idf)))
    }

    /// The same for a text and any sources of it. One sentence of the text in another language counts, and a stray source does not.
    pub fn ranked_for_text(
        &self,
        text: &str,
        sources: &[&str],
        idf: &Idf,
    ) -> &'static [&'static str] {
        let are_foreign = || !sources.is_empty() && sources.iter().all(|it| is_foreign(it, idf));
        self.ranked_for(|| {
            is_foreign(text, idf) || has_foreign_sentence(text, idf) || are_foreign()
        })
    }

    fn ranked_for(&self, is_foreign: impl Fn() -> bool) -> &'static [&'static str] {
        if self.chosen.is_some() {
            &[ROBERTA]
        } else if is_foreign() {
            &[MULTILINGUAL, DEBERTA, ROBERTA]
        } else {
            &[DEBERTA, ROBERTA, MULTILINGUAL]
        }
    }
}

/// Puts one pair to the encoders, and to none of them twice.
pub struct Consultation<'a> {
    pub encoders: &'a Encoders,
    pub pair: &'a Pair,
    pub answers: RefCell<Answers>,
}

impl Consultation<'_> {
    /// The query to the most suitable encoder that is at hand, which `method` needs.
    pub fn most_suitable(&self, method: &'static str, idf: &Idf) -> Result<Query> {
        let is_at_hand = |query: &Query| {
            self.encoders.get(query.encoder).is_some() || self.answer(*query).is_some()
        };
        let mut queries = self.encoders.ranked(self.pair, idf).iter().copied().map(Query::to);
        queries.find(is_at_hand).ok_or(Error::missing(method, Resource::Model))
    }

    fn answer(&self, query: Query) -> Option<Result<Verdict>> {
        self.answers
            .borrow()
            .iter()
            .find(|(asked, _)| *asked == query)
            .map(|(_, answer)| answer.clone())
    }

    /// The encoder's verdict, with its name.
    pub fn ask(&self, query: Query) -> Result<Verdict> {
        let is_roberta = query.encoder == ROBERTA;
        let verdict = match self.answer(query) {
            Some(answer) => answer,
            None => {
                let lacking = if is_roberta { Resource::Model } else { Resource::Encoder };
                let encoder = self.encoders.get(query.encoder);
                let encoder = encoder.ok_or(Error::missing(query.encoder, lacking))?;
                let answer = encoder.classify(&query.pair(self.pair)?);
                self.answers.borrow_mut().push((query, answer.clone()));
                answer
            }
        }?;
        Ok(self.named(verdict, query.encoder))
    }

    /// The same on the `step` of a conjecture, unless the encoder runs elsewhere and was not asked.
    pub fn ask_about(&self, step: &[String; 2], query: Query) -> Option<Result<Verdict>> {
        let verdict = self.answer(query.on_step()).or_else(|| {
            let encoder = self.encoders.get(query.encoder)?;
            let step = Pair::with_limit(&step[0], &step[1], usize::MAX);
            Some(step.and_then(|step| encoder.classify(&step)))
        })?;
        Some(verdict.map(|verdict| self.named(verdict, query.encoder)))
    }

    fn named(&self, verdict: Verdict, encoder: &str) -> Verdict {
        let chosen = self.encoders.chosen.as_deref().filter(|_| encoder == ROBERTA);
        verdict.given_by(chosen.unwrap_or(encoder))
    }
}
