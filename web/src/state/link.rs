//! The page's state as the fields of a link.

use sequitur::methods::Profile;
use sequitur::models::ModelId;
use sequitur::{Language, Resource, Task};
use serde::{Deserialize, Serialize};

const VERSION: &str = "1";
/// It counts the characters of the other values, and comes first, so that a cut can be told.
const LENGTH: &str = "length";
const PAIR: [&str; 2] = ["premise", "hypothesis"];
const PINNED: [&str; 2] = ["pinned-premise", "pinned-hypothesis"];

/// What is asked of the pair, and in which language.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Entailment,
    Similarity,
    Portuguese,
    Grammar,
    Check,
    Label,
}

impl Tab {
    /// In the order in which they are shown.
    pub const ALL: [Self; 6] = [
        Self::Entailment,
        Self::Check,
        Self::Label,
        Self::Similarity,
        Self::Portuguese,
        Self::Grammar,
    ];

    /// Those that an encoder for English heads.
    pub const ENGLISH: [Self; 4] = [Self::Entailment, Self::Check, Self::Label, Self::Similarity];

    /// Whether it judges what the two boxes hold. The others have boxes of their own.
    pub fn is_of_pairs(self) -> bool {
        !matches!(self, Self::Check | Self::Label)
    }

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        ["entailment", "similarity", "portuguese", "grammar", "check", "label"][self as usize]
    }

    /// Those that it shows, the headline's and then the papers'. Entailment shows the usual ones apart.
    pub fn methods(self) -> Vec<&'static Profile> {
        let task = [
            None,
            Some(Task::Paraphrase),
            Some(Task::Entailment),
            Some(Task::Acceptability),
            None,
            None,
        ][self as usize];
        let is_shown = |method: &&Profile| {
            let suits_language =
                self != Self::Portuguese || method.language != Some(Language::English);
            let is_further = !method.is_usual() && !method.needs(Resource::LanguageModel);
            task.is_some_and(|task| method.tasks.contains(&task)) && suits_language && is_further
        };
        Profile::all().iter().filter(is_shown).collect()
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    pub tab: Option<Tab>,
    pub texts: Option<[String; 2]>,
    pub pinned: Option<[String; 2]>,
    /// A lesson's name, and the index of its step.
    pub place: Option<(String, usize)>,
    /// The encoder whose verdict the sender saw.
    pub model: Option<ModelId>,
}

/// Why a link cannot be taken as it was meant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    TooNew,
    Cut,
}

impl Link {
    pub fn fields(self) -> Vec<(&'static str, String)> {
        let mut fields = Vec::new();
        fields.extend(
            self.tab
                .filter(|&tab| tab != Tab::default())
                .map(|tab| ("task", tab.name().to_owned())),
        );
        fields.extend(self.model.map(|model| ("model", model.name().to_owned())));
        for (names, texts) in [(PAIR, self.texts), (PINNED, self.pinned)] {
            fields.extend(names.into_iter().zip(texts.into_iter().flatten()));
        }
        if let Some((lesson, step)) = self.place {
            fields.extend([("lesson", lesson), ("step", (step + 1).to_string())]);
        }
        let length = fields.iter().map(|(_, value)| value.chars().count()).sum::<usize>();
        [vec![("v", VERSION.to_owned()), (LENGTH, length.to_string())], fields].concat()
    }

    /// `None` if the fields are not those of a link.
    pub fn read(field: impl Fn(&str) -> Option<String>) -> Option<Result<Self, Flaw>> {
        if field("v")? != VERSION {
            return Some(Err(Flaw::TooNew));
        }
        let values = [["task", "model"].as_slice(), &PAIR, &PINNED, &["lesson", "step"]].concat();
        let length: usize =
            values.into_iter().filter_map(&field).map(|it| it.chars().count()).sum();
        let is_short = field(LENGTH)
            .is_some_and(|whole| whole.parse().map_or(true, |whole: usize| length < whole));
        let is_half =
            |[first, second]: [&str; 2]| field(first).is_some() && field(second).is_none();
        if is_short || is_half(PAIR) || is_half(PINNED) {
            return Some(Err(Flaw::Cut));
        }
        let texts = |[premise, hypothesis]: [&str; 2]| Some([field(premise)?, field(hypothesis)?]);
        let step = field("step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
        Some(Ok(Self {
            tab: Tab::ALL.into_iter().find(|tab| field("task").as_deref() == Some(tab.name())),
            model: field("model").and_then(|name| ModelId::named(&name)),
            texts: texts(PAIR),
            pinned: texts(PINNED),
            place: field("lesson").map(|lesson| (lesson, step.unwrap_or(0))),
        }))
    }
}
