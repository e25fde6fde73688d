//! Giving texts the user's own labels: by the labels' names, and better after some examples.
//!
//! A choice's logit has three parts: how well the text entails "This text is about" the choice, how close
//! their sentence vectors are, and what a regression has learnt from examples.

mod blend;
mod choice;
mod classifier;
mod example;
mod features;
mod inputs;
mod labelling;
mod learning;
mod logits;
mod parts;
mod pipeline;
mod reading;
mod regression;
mod review;
mod saved;
mod scorer;
mod targets;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

pub use choice::Choice;
pub(crate) use classifier::{only_its_own, own_choices};
pub use example::{Example, Origin};
pub use features::{Features, Trial};
pub use labelling::{Chosen, Labelling, NamedLabelling};
pub use learning::Estimate;
use learning::Learning;
pub(crate) use learning::sample;
pub use logits::Logits;
use logits::{log_sum, sigmoid};
pub use reading::{OpenReaders, SentenceVectors};
pub use review::{LabelCells, Review};
use scorer::{Scorer, Terms};
use sequitur_encoder::Model;
use sequitur_types::{Error, Result, message};
use serde_json::{Map, Value, json};

use crate::models::{ModelId, Readers};

/// The choices, how they are put to a model, and what has been learnt of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Labeller {
    choices: Vec<Choice>,
    template: Option<String>,
    is_multiple: bool,
    shortlist: usize,
    /// One for each model whose vectors it has learnt from.
    scorers: Vec<Scorer>,
    /// The choices of each text that a person has labelled. They are never saved.
    known: HashMap<String, Vec<usize>>,
}

impl Labeller {
    /// What each choice is put into, unless there is [another](Self::with_template).
    pub const TEMPLATE: &str = "This text is about {}.";
    /// How many choices are put to the model, unless there is [another number](Self::with_shortlist).
    pub const SHORTLIST: usize = 12;
    /// The most examples that it learns from at once.
    pub const MOST_EXAMPLES: usize = 20_000;

    /// One that picks one of the `choices` or, if it `is_multiple`, judges each alone.
    pub fn new(choices: Vec<Choice>, is_multiple: bool) -> Result<Self> {
        choice::check(&choices, is_multiple)?;
        Ok(Self {
            choices,
            template: None,
            is_multiple,
            shortlist: Self::SHORTLIST,
            scorers: Vec::new(),
            known: HashMap::new(),
        })
    }

    /// Puts each choice, exactly as it is written, in the place of this template's `{}`. The scores are then
    /// those of the zero-shot pipeline of `transformers`.
    pub fn with_template(self, template: &str) -> Result<Self> {
        if template.matches("{}").count() != 1 {
            return Err(Error::Unusable(message!(
                "template-without-place",
                "The template needs one {} for the choice, as in {example}",
                example = format!("{:?}", Self::TEMPLATE)
            )));
        }
        let labeller = Self { template: Some(template.to_owned()), ..self };
        if !labeller.scorers.is_empty() {
            labeller.check_can_learn(0)?;
        }
        Ok(labeller)
    }

    /// The same if there is a `template`, and otherwise itself.
    pub fn with_any_template(self, template: Option<&str>) -> Result<Self> {
        template.into_iter().try_fold(self, Self::with_template)
    }

    /// Puts only so many choices to the model for each text: those closest to it in meaning.
    pub fn with_shortlist(self, choices: std::num::NonZeroUsize) -> Self {
        Self { shortlist: choices.get(), ..self }
    }

    /// With these choices in the place of its own. It keeps what it has learnt of those with the same names.
    pub fn with_choices(&self, choices: Vec<Choice>) -> Result<Self> {
        let places = Vec::from_iter(choices.iter().map(|choice| self.index(&choice.name)));
        let scorers = self.scorers.iter().map(|it| it.rearranged(self.choices.len(), &places));
        Ok(Self {
            template: self.template.clone(),
            shortlist: self.shortlist,
            scorers: scorers.collect(),
            ..Self::new(choices, self.is_multiple)?
        })
    }

    /// As they were given.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Whether a text may get several.
    pub fn is_multiple(&self) -> bool {
        self.is_multiple
    }

    /// That of the choice which a file calls `name`.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.choices.iter().position(|choice| choice.is_named(name))
    }

    fn indices(&self, names: &[String]) -> Vec<usize> {
        BTreeSet::from_iter(names.iter().filter_map(|name| self.index(name))).into_iter().collect()
    }

    /// Those of the choices that fit.
    pub fn names(&self, labelling: &Labelling) -> Vec<&str> {
        labelling.chosen.iter().map(|&at| self.choices[at].name.as_str()).collect()
    }

    /// A labelling with the names of its choices.
    pub fn named(&self, labelling: &Labelling) -> NamedLabelling {
        let mut names = self.names(labelling).into_iter().map(str::to_owned);
        let chosen = if self.is_multiple {
            Chosen::Labels(names.collect())
        } else {
            Chosen::Label(names.next())
        };
        let scores = self.choices.iter().zip(&labelling.scores);
        NamedLabelling {
            chosen,
            scores: scores.map(|(choice, &score)| (choice.name.clone(), score.into())).collect(),
            doubtful: labelling.is_doubtful(),
            truncated: labelling.is_truncated,
        }
    }

    /// What `label --json` says of a text, but for its id.
    pub fn json(&self, labelling: &Labelling) -> Map<String, Value> {
        json!(self.named(labelling)).as_object().cloned().unwrap_or_default()
    }

    /// Labels one text with one model, which is for entailment or has labels of its own. A
    /// [`Service`](crate::service::Service) adds sentence vectors, and is right more often.
    pub fn label(&self, model: &Model, text: &str) -> Result<Labelling> {
        if let Some(own) = own_choices(model) {
            return self.classify(model, &own, text);
        } else if self.scorers.iter().any(|scorer| scorer.vectors.is_some()) {
            return Err(reading::lacks_vectors());
        }
        let readers = Readers { entailment: ModelId::Custom, vectors: None };
        let models = OpenReaders { readers, entailment: model, vectors: None };
        Ok(self.decide(text, &self.read(text, models, &[])?))
    }

    /// Labels a text that the models have read. One that they could not read gets no label.
    pub fn decide(&self, text: &str, features: &Features) -> Labelling {
        let labelling = if features.judged.is_empty() {
            Labelling { scores: vec![0.0; self.choices.len()], ..Labelling::default() }
        } else if self.template.is_some() {
            pipeline::decide(features, self.choices.len(), self.is_multiple)
        } else {
            self.score(text, features)
        };
        let labelling = Labelling { is_truncated: features.is_truncated, ..labelling };
        self.known.get(text.trim()).cloned().into_iter().fold(labelling, Labelling::corrected)
    }

    fn score(&self, text: &str, features: &Features) -> Labelling {
        let scorer = self.scorer(features.readers.vectors);
        let is_taught = !scorer.weights.is_empty();
        let is_scored = |at: usize| {
            is_taught || Some(at) == self.catch_all() || features.judged.iter().any(|it| it.0 == at)
        };
        let logits = scorer.logits(&self.terms(&scorer, text, features)).into_iter().enumerate();
        let logits = Vec::from_iter(
            logits.map(|(at, logit)| if is_scored(at) { logit.into() } else { f64::NEG_INFINITY }),
        );
        let all = log_sum(logits.iter().copied());
        let score =
            |&logit: &f64| if self.is_multiple { sigmoid(logit) } else { (logit - all).exp() };
        let scores = logits.iter().map(score).collect();
        let mut labelling = Labelling::new(scores, self.is_multiple, |at| logits[at] >= 0.0);
        if labelling.chosen.is_empty() {
            labelling.chosen.extend(self.catch_all());
        }
        // The examples were in another language, and have had no say.
        if !is_taught && !self.scorers.is_empty() {
            labelling.certainty = 0.0;
        }
        labelling
    }

    fn scorer(&self, vectors: Option<ModelId>) -> Cow<'_, Scorer> {
        let learnt = self.scorers.iter().find(|scorer| scorer.vectors == vectors);
        learnt
            .map_or_else(|| Cow::Owned(Scorer::untaught(vectors, self.is_multiple)), Cow::Borrowed)
    }

    fn terms(&self, scorer: &Scorer, text: &str, features: &Features) -> Terms {
        scorer.terms(text, features, self.choices.len(), self.catch_all())
    }

    /// The choice that takes the texts which no other fits.
    fn catch_all(&self) -> Option<usize> {
        let competes = !self.is_multiple && self.template.is_none();
        self.choices.iter().position(Choice::is_catch_all).filter(|_| competes)
    }

    pub(crate) fn has_learnt_with(&self, vectors: ModelId) -> bool {
        self.scorers.iter().any(|scorer| scorer.vectors == Some(vectors))
    }

    pub(crate) fn check_can_learn(&self, examples: usize) -> Result<()> {
        let limit = Self::MOST_EXAMPLES;
        let problem = if self.template.is_some() {
            message!(
                "template-with-examples",
                "A labeller that has a template learns from no examples. Leave one of the two out."
            )
        } else if examples > limit {
            message!(
                "too-many-examples",
                "There are over {limit} examples, which is the limit.",
                limit
            )
        } else {
            return Ok(());
        };
        Err(Error::Unusable(problem))
    }

    /// Itself after these examples too, and how often that should be right, if they can tell. An example may come once
    /// for each model that gives vectors; the estimate is for the first one's.
    pub fn learn(&self, examples: &[(&Example, &Features)]) -> (Self, Option<Estimate>) {
        let mut taught = self.clone();
        let mut estimate = None;
        for vectors in BTreeSet::from_iter(examples.iter().map(|(_, it)| it.readers.vectors)) {
            let own = examples.iter().copied().filter(|(_, it)| it.readers.vectors == vectors);
            let (scorer, own_estimate) =
                Learning::new(self, &self.scorer(vectors), &Vec::from_iter(own)).run();
            taught.scorers.retain(|known| known.vectors != vectors);
            taught.scorers.push(scorer);
            estimate =
                estimate.or(own_estimate.filter(|_| examples[0].1.readers.vectors == vectors));
        }
        let by_people = examples.iter().filter(|(example, _)| example.origin != Origin::Unchanged);
        let labels = by_people.map(|(it, _)| (it.text.clone(), self.indices(&it.labels)));
        taught.known.extend(labels.filter(|(_, chosen)| self.is_multiple || chosen.len() < 2));
        (taught, estimate)
    }
}
