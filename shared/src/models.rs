//! The one list of encoders, and the one function that chooses among them.

use sequitur_language::lexicon::Idf;
use sequitur_language::{Language, has_foreign_sentence, is_foreign, is_spelt_as_portuguese};
use sequitur_types::{Error, Message, Pair, Resource, Result, Side, Task, message};
use serde::{Deserialize, Serialize};

/// An encoder that ships, or the user's own. One that ships has a method of its name.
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
};

impl ModelId {
    /// Those that ship.
    pub const SHIPPED: [Self; 5] =
        [Self::Roberta, Self::Deberta, Self::Large, Self::Multilingual, Self::Grammar];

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
                sure_from: 0.85,
                ..ROBERTA
            },
            Self::Large => ModelInfo {
                name: "large",
                title: "DeBERTa-large",
                purpose: "The largest network for English, for accuracy before speed.",
                window: 512,
                megabytes: 414,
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
                ..ROBERTA
            },
        }
    }

    /// Its name on the command line, in JSON and in a link.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// The one with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::SHIPPED.into_iter().chain([Self::Custom]).find(|model| model.name() == name)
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

    fn is_foreign(self, idf: &Idf) -> bool {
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
        if let Some(own) = ModelId::named(method) {
            return Ok(if own == Roberta { self.first() } else { own });
        }
        let is_foreign = reading.is_foreign(idf);
        let ranked: &[ModelId] = match is_foreign {
            true => &[Custom, Multilingual, Roberta, Deberta],
            false if reading.has_short_sources() => {
                &[Custom, Large, Deberta, Roberta, Multilingual]
            }
            false => &[Custom, Deberta, Roberta, Multilingual],
        };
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
