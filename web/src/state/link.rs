//! The page's state as the fields of a link.

use sequitur::models::ModelId;

use super::examples::PORTUGUESE_EXAMPLES;
use super::tab::Tab;

const VERSION: &str = "1";
/// As a link's task, it stands for entailment by the multilingual model.
const PORTUGUESE: &str = "portuguese";
/// It counts the characters of the other values, and comes first, so that a cut can be told.
const LENGTH: &str = "length";
const PAIR: [&str; 2] = ["premise", "hypothesis"];
const PINNED: [&str; 2] = ["pinned-premise", "pinned-hypothesis"];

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

/// A link's `query`, with an end that no chat program takes for the punctuation of its message.
pub fn with_safe_end(mut query: String) -> String {
    if let Some(mark) = query.chars().next_back().filter(|mark| "._-*+".contains(*mark)) {
        query.pop();
        query += &format!("%{:X}", if mark == '+' { b' ' } else { mark as u8 });
    }
    query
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
        if field("task").as_deref() == Some(PORTUGUESE) {
            let texts = texts(PAIR).or_else(|| Some(PORTUGUESE_EXAMPLES[0].texts()));
            return Some(Ok(Self { texts, model: Some(ModelId::Multilingual), ..Self::default() }));
        }
        Some(Ok(Self {
            tab: Tab::ALL.into_iter().find(|tab| field("task").as_deref() == Some(tab.name())),
            model: field("model")
                .and_then(|name| ModelId::named(&name))
                .filter(|it| !ModelId::FOR_LABELS.contains(it)),
            texts: texts(PAIR),
            pinned: texts(PINNED),
            place: field("lesson").map(|lesson| (lesson, step.unwrap_or(0))),
        }))
    }
}
