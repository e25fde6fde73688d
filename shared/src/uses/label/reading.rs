//! Which models read a text, and what they are asked. They may run elsewhere, so it goes in steps:
//!
//! 1. The model for vectors gives those of the [wordings](Labeller::wordings), and of the text's [parts](Labeller::parts).
//! 2. [`Labeller::begin`] makes [`Features`] of these, and lists some [`Trial`]s.
//! 3. The model for entailment gives the [`Logits`] of each, which are [added](Features::add).

use sequitur_encoder::Model;
use sequitur_language::is_foreign;
use sequitur_language::lexicon::Idf;
use sequitur_types::{Error, Result, message};

use super::example::{Example, Origin};
use super::features::{Features, Trial, dot};
use super::logits::Logits;
use super::{Labeller, parts};
use crate::models::{Catalogue, ModelId, Readers, Reading};

/// Of a long text, so many parts are put to the model for each choice: those closest to it.
const MOST_PARTS: usize = 4;
/// The choices that are judged for an example, beside its own.
const RIVALS: usize = 2;
/// A word of up to so many letters may be an acronym, which tells no language.
const LONGEST_ACRONYM: usize = 4;

/// The vectors of a labeller's wordings and of a text's parts. Without a model for them, there are none.
#[derive(Clone, Copy, Default)]
pub struct SentenceVectors<'a> {
    /// In the order of [`Labeller::wordings`].
    pub wordings: &'a [Vec<f32>],
    /// In the order of [`Labeller::parts`].
    pub parts: &'a [Vec<f32>],
}

impl Labeller {
    /// The models for each of some `texts`, among those of a `catalogue`.
    pub fn readers<'a>(
        &self,
        texts: impl Iterator<Item = &'a str>,
        method: &'static str,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> impl Iterator<Item = Result<Readers>> {
        let has_foreign_choices = self.has_foreign_choices(idf);
        texts.map(move |text| {
            let is_foreign = has_foreign_choices || Reading::Text(text, &[]).is_foreign(idf);
            let usual = catalogue.choose_readers(method, is_foreign)?;
            Ok(Readers { vectors: self.vectors_beside(usual, catalogue)?, ..usual })
        })
    }

    /// A model that it has learnt with, if one can read the text that the `usual` ones are for.
    fn vectors_beside(&self, usual: Readers, catalogue: &Catalogue) -> Result<Option<ModelId>> {
        if self.scorers.is_empty() {
            // A template or a model of the user's own judges alone, unless there is a shortlist to make.
            let is_alone = self.template.is_some() || usual.entailment == ModelId::Custom;
            return Ok(usual.vectors.filter(|_| !is_alone || self.choices.len() > self.shortlist));
        }
        let is_usable = |vectors: &Option<ModelId>| {
            self.scorers.iter().any(|scorer| scorer.vectors == *vectors)
                && vectors.is_none_or(|model| catalogue.has(model))
        };
        let able = [usual.vectors, Some(ModelId::MultilingualVectors), None];
        let by_names = is_usable(&Some(ModelId::Vectors)).then_some(usual.vectors);
        able.into_iter().find(is_usable).or(by_names).ok_or_else(lacks_vectors)
    }

    pub(crate) fn has_foreign_choices(&self, idf: &Idf) -> bool {
        let wordings = self.wordings();
        let words = wordings.iter().flat_map(|wording| wording.split_whitespace());
        let telling = words.filter(|word| word.len() > LONGEST_ACRONYM || !word.is_ascii());
        self.template.is_none() && is_foreign(&Vec::from_iter(telling).join(" "), idf)
    }

    /// Each choice's name, and then any description of it.
    pub fn wordings(&self) -> Vec<String> {
        self.worded().map(|(_, wording)| wording).collect()
    }

    fn worded(&self) -> impl Iterator<Item = (usize, String)> {
        self.choices.iter().enumerate().flat_map(|(at, choice)| {
            choice.wordings(self.template.is_some()).into_iter().map(move |it| (at, it))
        })
    }

    /// All of a `text`, in pieces that a model reads at once. A template gets it in one, as in `transformers`.
    pub fn parts<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let parts = parts::parts(text);
        if self.template.is_some() && !parts.is_empty() { vec![text] } else { parts }
    }

    /// What is known of a `text` from its vectors, and what to ask the model for entailment.
    pub fn begin(
        &self,
        text: &str,
        readers: Readers,
        vectors: SentenceVectors<'_>,
    ) -> (Features, Vec<Trial>) {
        let features = self.compare(readers, vectors);
        let most = if readers.vectors.is_some() { self.shortlist } else { usize::MAX };
        let trials = self.trials(text, &self.shortlisted(text, &features, most), vectors);
        (features, trials)
    }

    /// All the steps. `wordings` are the [vectors](OpenReaders::vectors_of) of those.
    pub fn read(
        &self,
        text: &str,
        models: OpenReaders<'_>,
        wordings: &[Vec<f32>],
    ) -> Result<Features> {
        let parts = &models.vectors_of(&self.parts(text))?;
        models.judge(self.begin(text, models.readers, SentenceVectors { wordings, parts }))
    }

    /// The same for an example. One that `is_judged` is tried with its labels, with what it was taken for, and with a few rivals.
    pub(crate) fn read_example(
        &self,
        Example { text, labels, origin, .. }: &Example,
        models: OpenReaders<'_>,
        wordings: &[Vec<f32>],
        is_judged: bool,
    ) -> Result<Features> {
        let vectors = SentenceVectors { wordings, parts: &models.vectors_of(&self.parts(text))? };
        let features = self.compare(models.readers, vectors);
        if !is_judged {
            return Ok(features);
        }
        let mut choices = self.indices(labels);
        if let Origin::Reviewed(suggested) = origin {
            choices.extend(self.indices(suggested));
        }
        choices.extend(self.shortlisted(text, &features, RIVALS + labels.len()));
        models.judge((features, self.trials(text, &choices, vectors)))
    }

    fn compare(&self, readers: Readers, vectors: SentenceVectors<'_>) -> Features {
        let choices = if vectors.parts.is_empty() { 0 } else { self.choices.len() };
        let mut closeness = vec![-1.0_f32; choices];
        for ((choice, _), wording) in self.worded().zip(vectors.wordings) {
            for part in vectors.parts {
                closeness[choice] = closeness[choice].max(dot(part, wording));
            }
        }
        let judged = Vec::new();
        let mut features =
            Features { readers, vector: Vec::new(), closeness, judged, is_truncated: false };
        features.set_vector(vectors.parts);
        features
    }

    /// The choices that are worth judging. After examples, those are only the ones that entailment could still make win.
    fn shortlisted(&self, text: &str, features: &Features, most: usize) -> Vec<usize> {
        let scorer = self.scorer(features.readers.vectors);
        let prior = self.terms(&scorer, text, features).prior;
        let mut choices =
            Vec::from_iter((0..prior.len()).filter(|&at| Some(at) != self.catch_all()));
        choices.sort_by(|&a, &b| prior[b].total_cmp(&prior[a]));
        choices.truncate(most);
        if !scorer.weights.is_empty() && !self.is_multiple {
            let least = prior[choices[0]] - scorer.reach();
            choices.retain(|&at| prior[at] >= least);
        }
        choices
    }

    fn trials(&self, text: &str, choices: &[usize], vectors: SentenceVectors<'_>) -> Vec<Trial> {
        let template = self.template.as_deref().unwrap_or(Self::TEMPLATE);
        let parts = self.parts(text);
        let mut trials = Vec::new();
        for (at, (choice, wording)) in self.worded().enumerate() {
            if !choices.contains(&choice) {
                continue;
            }
            let mut closest = Vec::from_iter(0..parts.len());
            if let Some(own) =
                vectors.wordings.get(at).filter(|_| vectors.parts.len() == parts.len())
            {
                let closeness = |part: usize| dot(own, &vectors.parts[part]);
                closest.sort_by(|&a, &b| closeness(b).total_cmp(&closeness(a)));
                closest.truncate(MOST_PARTS);
            }
            let texts = |part: usize| [parts[part].to_owned(), template.replace("{}", &wording)];
            trials.extend(closest.into_iter().map(|part| Trial { choice, texts: texts(part) }));
        }
        trials
    }
}

/// The models for a text, where they are at hand.
#[derive(Clone, Copy)]
pub struct OpenReaders<'a> {
    /// Which they are.
    pub readers: Readers,
    /// That for entailment.
    pub entailment: &'a Model,
    /// That for vectors.
    pub vectors: Option<&'a Model>,
}

impl OpenReaders<'_> {
    /// One for each text, or none without a model for them.
    pub fn vectors_of(self, texts: &[impl AsRef<str>]) -> Result<Vec<Vec<f32>>> {
        let of = |model| texts.iter().map(move |it| Model::sentence_vector(model, it.as_ref()));
        self.vectors.into_iter().flat_map(of).collect()
    }

    fn judge(self, (mut features, trials): (Features, Vec<Trial>)) -> Result<Features> {
        let model = self.entailment;
        for Trial { choice, texts } in trials {
            let logits = Logits::read(model, &texts, async |pair| model.logits(pair));
            features.add(choice, pollster::block_on(logits)?);
        }
        Ok(features)
    }
}

pub fn lacks_vectors() -> Error {
    Error::Unusable(message!(
        "labeller-needs-vectors",
        "The labeller has learnt with a model for sentence vectors that is not here."
    ))
}
