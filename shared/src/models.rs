//! The one list of encoders, and the one function that chooses among them.

use sequitur_language::lexicon::Idf;
use sequitur_language::{Language, has_foreign_sentence, is_foreign, is_spelt_as_portuguese};
use sequitur_types::{Error, Message, Pair, Resource, Result, Side, Task, message};
use serde::{Deserialize, Serialize};

/// An encoder that ships, one for labelling, or the user's own. One that ships has a method of its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ModelId {
    /// The small one for English.
    Roberta,
    /// The larger one for English.
    Deberta,
    /// The most accurate for English, which is too large for a page.
    Large,
    /// The one for every other language.
    Multilingual,
    /// The one for errors in Portuguese.
    Grammar,
    /// The user's own, which the method `roberta` then runs.
    #[serde(rename = "custom-model")]
    Custom,
    /// The one that tells whether an English text is about a label.
    #[serde(rename = "zero-shot")]
    ZeroShot,
    /// The one that gives the vector of an English text.
    #[serde(rename = "sentence-vectors")]
    Vectors,
    /// The same for fifty languages.
    #[serde(rename = "multilingual-vectors")]
    MultilingualVectors,
}

/// What an encoder is for, and what it costs.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ModelInfo {
    /// Its name on the command line, in JSON and in a link.
    pub name: &'static str,
    /// Its name in a sentence.
    pub title: &'static str,
    /// What it is for.
    pub purpose: &'static str,
    /// The question that it answers.
    pub task: Task,
    /// The one language that it knows, or `None` if it may know many.
    pub language: Option<Language>,
    /// How many tokens of a pair it reads at once.
    pub window: usize,
    /// About how much a browser downloads for it.
    pub megabytes: usize,
    /// The probability from which 95 of 100 of its verdicts on dev pairs are right.
    pub sure_from: f64,
    /// In labelling, the log odds of entailment plus the closeness under which three quarters of the dev texts
    /// that belong nowhere stay.
    pub least_fit: f64,
}

const ROBERTA: ModelInfo = ModelInfo {
    name: "roberta",
    title: "RoBERTa",
    purpose: "A RoBERTa network, fine-tuned for entailment. It reads both texts together, word order included.",
    task: Task::Entailment,
    language: Some(Language::English),
    window: 256,
    megabytes: 40,
    sure_from: 0.9,
    least_fit: 1.5,
};

impl ModelId {
    /// Those that ship.
    pub const SHIPPED: [Self; 5] =
        [Self::Roberta, Self::Deberta, Self::Large, Self::Multilingual, Self::Grammar];

    /// Those that only labelling uses, as they were published.
    pub const FOR_LABELS: [Self; 3] = [Self::ZeroShot, Self::Vectors, Self::MultilingualVectors];

    /// Both kinds: all but the user's own.
    pub const ALL: [Self; 8] = {
        let [a, b, c, d, e] = Self::SHIPPED;
        let [f, g, h] = Self::FOR_LABELS;
        [a, b, c, d, e, f, g, h]
    };

    /// Its entry in the list. That of the user's own has the figures of the one that it replaces.
    pub const fn info(self) -> ModelInfo {
        match self {
            Self::Roberta => ROBERTA,
            Self::Deberta => ModelInfo {
                name: "deberta",
                title: "DeBERTa",
                purpose: "A larger network than RoBERTa, and more accurate.",
                window: 512,
                megabytes: 95,
                least_fit: 0.5,
                sure_from: 0.85,
                ..ROBERTA
            },
            Self::Large => ModelInfo {
                name: "large",
                title: "DeBERTa-large",
                purpose: "The largest network for English, for accuracy before speed.",
                window: 512,
                megabytes: 414,
                least_fit: 0.5,
                sure_from: 0.85,
                ..ROBERTA
            },
            Self::Multilingual => ModelInfo {
                name: "multilingual",
                title: "mDeBERTa",
                purpose: "A DeBERTa network for entailment in a hundred languages.",
                language: None,
                window: 512,
                megabytes: 92,
                least_fit: 2.7,
                ..ROBERTA
            },
            Self::Grammar => ModelInfo {
                name: "grammar",
                title: "mDeBERTa",
                purpose: "A multilingual network, fine-tuned to find errors of agreement, crase and spelling in Portuguese.",
                task: Task::Acceptability,
                language: Some(Language::Portuguese),
                megabytes: 92,
                sure_from: 1.0,
                ..ROBERTA
            },
            Self::Custom => ModelInfo {
                name: "custom-model",
                title: "Custom model",
                purpose: "A model that the user chose or trained.",
                language: None,
                least_fit: -1.5,
                ..ROBERTA
            },
            Self::ZeroShot => ModelInfo {
                name: "zero-shot",
                title: "Zero-shot DeBERTa",
                purpose: "It tells what a text is about.",
                least_fit: -2.7,
                ..Self::Deberta.info()
            },
            Self::Vectors => ModelInfo {
                name: "sentence-vectors",
                title: "MiniLM",
                purpose: "It tells how alike two texts are.",
                task: Task::Similarity,
                window: 512,
                megabytes: 18,
                ..ROBERTA
            },
            Self::MultilingualVectors => ModelInfo {
                name: "multilingual-vectors",
                title: "mMiniLM",
                language: None,
                megabytes: 52,
                ..Self::Vectors.info()
            },
        }
    }

    /// Its name on the command line, in JSON and in a link.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().chain([Self::Custom]).find(|model| model.name() == name)
    }

    /// Whether it gives sentence vectors, and no verdicts.
    pub fn gives_vectors(self) -> bool {
        matches!(self, Self::Vectors | Self::MultilingualVectors)
    }

    /// Why it gives a pair no verdict, if it is for Portuguese and the words cannot be that.
    pub fn objection_to(self, pair: &Pair) -> Option<Message> {
        let is_for_portuguese = self.info().language == Some(Language::Portuguese);
        (is_for_portuguese && !is_spelt_as_portuguese(pair.text(Side::Hypothesis)))
            .then_some(message!("not-portuguese-words", "These words are not Portuguese."))
    }

    /// The name of the method that runs it alone.
    pub fn method(self) -> &'static str {
        if self == Self::Custom { Self::Roberta } else { self }.name()
    }
}

/// The encoders that label a text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Readers {
    /// It judges each choice as a hypothesis.
    pub entailment: ModelId,
    /// It gives sentence vectors.
    pub vectors: Option<ModelId>,
}

impl Readers {
    /// The one or the two of them.
    pub fn models(self) -> impl Iterator<Item = ModelId> {
        [self.entailment].into_iter().chain(self.vectors)
    }

    /// The log odds of entailment under which a choice does not fit, going by those alone. It is one in twenty, or
    /// less for a model that says yes less readily.
    pub(crate) fn least_log_odds(self) -> f64 {
        const USUAL_CLOSENESS: f64 = 2.3;
        let usual = (1.0_f64 / 19.0).ln();
        let is_strict = self.entailment == ModelId::ZeroShot;
        if is_strict { self.entailment.info().least_fit - USUAL_CLOSENESS } else { usual }
    }

    /// The same, with any closeness added.
    pub(crate) fn least_fit(self) -> f64 {
        self.vectors.map_or(self.least_log_odds(), |_| self.entailment.info().least_fit)
    }
}

/// What an encoder is to read. Its language decides which one does.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    /// Two texts, of which either may be in another language.
    Pair(&'a Pair),
    /// A text to check or to label, and any sources of it. One sentence of the text in another
    /// language counts, and a stray source does not.
    Text(&'a str, &'a [&'a str]),
}

impl Reading<'_> {
    /// The most code points of sources that go to `large`. On longer ones, a check with it would take too long.
    pub const SHORT_SOURCES: usize = 5000;

    fn has_short_sources(self) -> bool {
        let Self::Text(_, sources @ [_, ..]) = self else { return false };
        sources.iter().flat_map(|source| source.chars()).nth(Self::SHORT_SOURCES).is_none()
    }

    pub(crate) fn is_foreign(self, idf: &Idf) -> bool {
        match self {
            Self::Pair(pair) => Side::BOTH.iter().any(|&side| is_foreign(pair.text(side), idf)),
            Self::Text(text, sources) => {
                is_foreign(text, idf)
                    || has_foreign_sentence(text, idf)
                    || !sources.is_empty() && sources.iter().all(|it| is_foreign(it, idf))
            }
        }
    }
}

/// The encoders that a program or a site has.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    /// In no particular order.
    pub models: Vec<ModelId>,
    /// Whether the [first](Self::first) is known to have learnt no language but English.
    pub first_knows_only_english: bool,
}

impl Catalogue {
    /// Why a text in another language gets no verdict.
    pub const ONLY_ENGLISH: Message =
        message!("only-english", "This is not in English, and the model knows no other language.");

    const FOR_FOREIGN_TEXT: [ModelId; 4] =
        [ModelId::Custom, ModelId::Multilingual, ModelId::Roberta, ModelId::Deberta];

    /// The one that the method `roberta` runs, and that a page loads first.
    pub fn first(&self) -> ModelId {
        if self.has(ModelId::Custom) { ModelId::Custom } else { ModelId::Roberta }
    }

    /// Whether it lists this one.
    pub fn has(&self, model: ModelId) -> bool {
        self.models.contains(&model)
    }

    /// The encoder that a `method` uses. One with an encoder of its own uses that. `best` and
    /// `equivalence` use the user's own, or else the most accurate that knows the language. They
    /// take `large`, which is slow, only to check against [short sources](Reading::SHORT_SOURCES).
    pub fn choose(&self, method: &'static str, reading: Reading<'_>, idf: &Idf) -> Result<ModelId> {
        use ModelId::{Custom, Deberta, Large, Multilingual, Roberta};
        if let Some(own) = self.own_of(method) {
            return Ok(own);
        }
        let is_foreign = reading.is_foreign(idf);
        let ranked: &[ModelId] = match is_foreign {
            true => &Self::FOR_FOREIGN_TEXT,
            false if reading.has_short_sources() => {
                &[Custom, Large, Deberta, Roberta, Multilingual]
            }
            false => &[Custom, Deberta, Roberta, Multilingual],
        };
        self.best_of(ranked, method, is_foreign)
    }

    /// The same for labelling, where `best` takes the zero-shot model for English.
    pub fn choose_readers(&self, method: &'static str, is_foreign: bool) -> Result<Readers> {
        use ModelId::{
            Custom, Deberta, Multilingual, MultilingualVectors, Roberta, Vectors, ZeroShot,
        };
        let (ranked, vectors): (&[ModelId], _) = match is_foreign {
            true => (&Self::FOR_FOREIGN_TEXT, MultilingualVectors),
            false => (&[Custom, ZeroShot, Deberta, Roberta, Multilingual], Vectors),
        };
        Ok(Readers {
            entailment: self
                .own_of(method)
                .map_or_else(|| self.best_of(ranked, method, is_foreign), Ok)?,
            vectors: self.has(vectors).then_some(vectors),
        })
    }

    fn own_of(&self, method: &str) -> Option<ModelId> {
        ModelId::named(method).map(|own| if own == ModelId::Roberta { self.first() } else { own })
    }

    fn best_of(
        &self,
        ranked: &[ModelId],
        method: &'static str,
        is_foreign: bool,
    ) -> Result<ModelId> {
        let mut at_hand = ranked.iter().copied().filter(|&model| self.has(model)).peekable();
        at_hand.peek().ok_or(Error::missing(method, Resource::Model))?;
        at_hand
            .find(|&model| !(is_foreign && self.knows_only_english(model)))
            .ok_or(Error::Unusable(Self::ONLY_ENGLISH))
    }

    /// Whether a `model` knows only English, and what it would read is in another language.
    pub fn bars(&self, model: ModelId, reading: Reading<'_>, idf: &Idf) -> bool {
        self.knows_only_english(model) && reading.is_foreign(idf)
    }

    fn knows_only_english(&self, model: ModelId) -> bool {
        match model == self.first() {
            true => self.first_knows_only_english,
            false => model.info().language == Some(Language::English),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ModelId::*;
    use super::*;

    #[test]
    fn no_text_goes_to_an_encoder_that_cannot_read_it() {
        let idf = Idf::from_bytes(&std::fs::read("../static/idf.txt").unwrap()).unwrap();
        let cases = [
            (
                "best",
                &[Roberta, Deberta, Multilingual][..],
                true,
                [Some(Deberta), Some(Multilingual)],
            ),
            ("best", &[Roberta, Deberta], true, [Some(Deberta), None]),
            ("best", &[Roberta], false, [Some(Roberta); 2]),
            ("best", &[Custom, Deberta, Multilingual], false, [Some(Custom); 2]),
            ("best", &[Custom, Multilingual], true, [Some(Custom), Some(Multilingual)]),
            ("roberta", &[Custom, Deberta], false, [Some(Custom); 2]),
            ("deberta", &[Custom, Deberta], false, [Some(Deberta); 2]),
        ];
        for (method, models, first_knows_only_english, expected) in cases {
            let catalogue = Catalogue { models: models.into(), first_knows_only_english };
            let chosen = ["Peter never ate fish.", "Pedro nunca comeu peixe."]
                .map(|text| catalogue.choose(method, Reading::Text(text, &[]), &idf).ok());
            assert_eq!(chosen, expected, "{method} of {models:?}");
        }
    }

    #[test]
    fn the_large_model_checks_against_short_sources_and_does_nothing_else_unasked() {
        let catalogue = Catalogue { models: ModelId::SHIPPED.into(), ..Catalogue::default() };
        let chosen = |sources: &[&str]| {
            catalogue.choose("best", Reading::Text("It is.", sources), &Idf::empty()).unwrap()
        };
        let half = "It is so. ".repeat(Reading::SHORT_SOURCES / 20);
        assert_eq!(chosen(&[&half, &half]), Large);
        assert_eq!([chosen(&[&half, &half, "."]), chosen(&[])], [Deberta; 2]);
    }
}
