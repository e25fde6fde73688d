//! A labeller, with the encoders of a service behind it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use sequitur_types::{Result as LibraryResult, message};

use super::check_lengths;
use crate::models::{ModelId, Readers, Reading};
use crate::service::{BadRequest, Host, Observer, Service, map, reading_method};
use crate::uses::label::{
    Choice, Estimate, Example, Labeller, Labelling, OpenReaders, only_its_own, own_choices, sample,
};

/// The share of examples in other languages from which those in English are learnt with them, and not apart.
const MOST_STRAYS: f64 = 0.1;

/// It learns and labels for as long as it is kept.
pub struct LabelJob<'a, H> {
    service: &'a Service<H>,
    labeller: Labeller,
    method: &'static str,
    /// The vectors of the choices' wordings, by the model that gave them.
    wordings: BTreeMap<Option<ModelId>, Vec<Vec<f32>>>,
}

impl<H: Host> Service<H> {
    /// The labels of the user's own model, if it was trained to give them to single texts.
    pub fn own_choices(&self) -> Option<Vec<Choice>> {
        let encoders = &self.workbench.0.encoders;
        let own = encoders.get(ModelId::Custom).filter(|_| encoders.catalogue.has(ModelId::Custom));
        own_choices(own?.model())
    }

    /// A `labeller` at work, with the encoders of a `method`.
    pub fn labelling(
        &self,
        labeller: Labeller,
        method: Option<&str>,
    ) -> Result<LabelJob<'_, H>, BadRequest> {
        let method = reading_method(Some(self.method(method)?.name()))?;
        Ok(LabelJob { service: self, labeller, method, wordings: BTreeMap::new() })
    }
}

impl<'a, H: Host> LabelJob<'a, H> {
    /// As it now is.
    pub fn labeller(&self) -> &Labeller {
        &self.labeller
    }

    /// Whether a text takes the models for other languages than English.
    pub fn is_foreign(&self, text: &str) -> bool {
        Reading::Text(text, &[]).is_foreign(self.service.workbench.idf())
    }

    /// Teaches the labeller, and says how often it should then be right, if the `examples` can tell. With
    /// `has_foreign_texts`, it learns for texts in other languages too, whatever that of the examples.
    pub fn learn(
        &mut self,
        examples: &[Example],
        has_foreign_texts: bool,
        observer: &dyn Observer,
    ) -> Result<Option<Estimate>, H::Error> {
        if examples.is_empty() {
            return Ok(None);
        }
        self.check(examples)?;
        let judged = sample(examples);
        let numbered = Vec::from_iter(examples.iter().enumerate());
        let mut read = Vec::new();
        for is_foreign in self.languages(examples, has_foreign_texts) {
            let catalogue = &self.service.workbench.0.encoders.catalogue;
            let readers =
                catalogue.choose_readers(self.method, is_foreign).map_err(BadRequest::of)?;
            let open = self.open(readers, observer)?;
            let features = map(&numbered, observer, |&(at, example)| {
                let wordings = &self.wordings[&readers.vectors];
                let features =
                    self.labeller.read_example(example, open, wordings, judged.contains(&at));
                observer.advance();
                features
            })?;
            read.push(features.into_iter().collect::<Result<Vec<_>, _>>().map_err(BadRequest::of)?);
        }
        let all = Vec::from_iter(read.iter().flat_map(|features| examples.iter().zip(features)));
        let estimate;
        (self.labeller, estimate) = self.labeller.learn(&all);
        Ok(estimate)
    }

    fn check(&self, examples: &[Example]) -> Result<(), BadRequest> {
        if let Some(own) = self.service.own_choices() {
            return Err(only_its_own(&own).into());
        }
        self.labeller.check_can_learn(examples.len())?;
        let has_several = |example: &Example| example.labels.len() > 1;
        match examples.iter().position(has_several).filter(|_| !self.labeller.is_multiple()) {
            Some(at) => Err(BadRequest(message!(
                "example-with-several",
                "Example {number} has several labels, and a text is to get one.",
                number = at + 1
            ))),
            None => Ok(()),
        }
    }

    /// Whether to learn with the models for English, which is `false`, with those for other languages, or with both.
    pub fn languages(&self, examples: &[Example], has_foreign_texts: bool) -> Vec<bool> {
        let strays = examples.iter().filter(|example| self.is_foreign(&example.text)).count();
        let knows = |vectors| self.labeller.has_learnt_with(vectors);
        let is_english = strays as f64 <= MOST_STRAYS * examples.len() as f64
            && !self.labeller.has_foreign_choices(self.service.workbench.idf())
            && (knows(ModelId::Vectors) || !knows(ModelId::MultilingualVectors));
        let is_foreign = !is_english || has_foreign_texts || knows(ModelId::MultilingualVectors);
        [is_english.then_some(false), is_foreign.then_some(true)].into_iter().flatten().collect()
    }

    /// What each text is given, or why it gets nothing.
    pub fn label(
        &mut self,
        texts: &[&str],
        observer: &dyn Observer,
    ) -> Result<Vec<LibraryResult<Labelling>>, H::Error> {
        let workbench = &self.service.workbench;
        if self.service.own_choices().is_some() {
            let model = self.service.encoder(ModelId::Custom, observer)?;
            let label =
                |text: &&str| self.labeller.label(model, text).inspect(|_| observer.advance());
            return Ok(map(texts, observer, label)?);
        }
        let catalogue = &workbench.0.encoders.catalogue;
        let plan =
            self.labeller.readers(texts.iter().copied(), self.method, catalogue, workbench.idf());
        let mut assigned = Vec::new();
        for (&text, readers) in texts.iter().zip(Vec::from_iter(plan)) {
            assigned.push((text, self.open(readers.map_err(BadRequest::of)?, observer)?));
        }
        Ok(map(&assigned, observer, |&(text, open)| {
            let features = self.labeller.read(text, open, &self.wordings[&open.readers.vectors])?;
            observer.advance();
            Ok(self.labeller.decide(text, &features))
        })?)
    }

    /// The same, where one text that is too long or cannot be labelled fails them all.
    pub fn label_strictly(
        &mut self,
        texts: &[String],
        observer: &dyn Observer,
    ) -> Result<Vec<Labelling>, H::Error> {
        check_lengths(texts)?;
        let labellings = self.label(&Vec::from_iter(texts.iter().map(String::as_str)), observer)?;
        Ok(labellings.into_iter().collect::<Result<_, _>>().map_err(BadRequest::of)?)
    }

    /// It also has the vectors of the wordings worked out.
    fn open(
        &mut self,
        readers: Readers,
        observer: &dyn Observer,
    ) -> Result<OpenReaders<'a>, H::Error> {
        let entailment = self.service.encoder(readers.entailment, observer)?;
        let vectors = readers.vectors.map(|id| self.service.encoder(id, observer)).transpose()?;
        let models = OpenReaders { readers, entailment, vectors };
        if let Entry::Vacant(entry) = self.wordings.entry(readers.vectors) {
            entry.insert(models.vectors_of(&self.labeller.wordings()).map_err(BadRequest::of)?);
        }
        Ok(models)
    }
}
