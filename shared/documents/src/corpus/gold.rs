//! What the values in a label's column mean. Some mean one thing or another by the company that
//! they keep, so this looks at all of a file's values together.

use sequitur_types::{Label, Message, message};

use super::GoldKind;
use super::columns::simplified;

/// A column with more distinct values than this is taken for labels only when the user says so.
const MOST_OWN_LABELS: usize = 200;

pub struct Vocabulary<'a> {
    /// The column's name, simplified.
    column: String,
    /// Its distinct values, each as [`key`] gives it.
    values: Vec<String>,
    /// What the user said that values mean.
    given: &'a [(String, Option<Label>)],
    holds_sentences: bool,
}

/// A value in lower case, with a space for each gap. "1.0" and "1,0" are "1".
pub fn key(value: &str) -> String {
    match value.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => number.to_string(),
        _ if value == "-" => value.to_owned(),
        _ => value
            .to_lowercase()
            .split(['_', '-', ' '])
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// Whether a value is a label by itself, in a file that has no header to say so.
pub fn is_label_word(value: &str) -> bool {
    let vocabulary = Vocabulary {
        column: String::new(),
        values: Vec::new(),
        given: &[],
        holds_sentences: false,
    };
    matches!(vocabulary.meaning(&key(value)), Ok(Some(_)))
}

impl<'a> Vocabulary<'a> {
    pub fn new(
        column: &str,
        values: Vec<String>,
        given: &'a [(String, Option<Label>)],
        holds_sentences: bool,
    ) -> Self {
        Self { column: simplified(column), values, given, holds_sentences }
    }

    /// The label of a value as the file spells it.
    pub fn label(&self, value: &str, reading: GoldKind) -> Result<Option<Label>, Message> {
        let key = key(value);
        let is_explained = self.given.iter().any(|(given, _)| self::key(given) == key);
        match self.meaning(&key) {
            Ok(None) => Ok(None),
            _ if !is_explained && self.are_own(reading) => Ok(Some(value.to_owned().into())),
            meaning => meaning,
        }
    }

    fn are_own(&self, reading: GoldKind) -> bool {
        let any = |test: &dyn Fn(&str) -> bool| self.values.iter().any(|value| test(value));
        match reading {
            GoldKind::Own => true,
            GoldKind::Either => {
                self.values.len() <= MOST_OWN_LABELS
                    && any(&|value| self.meaning(value).is_err())
                    && !any(&|value| self.meaning(value).is_err() && is_number(value))
                    && !any(&|value| self.meaning(value) == Ok(Some(Label::Entailment)))
            }
            GoldKind::BuiltIn | GoldKind::Scores => false,
        }
    }

    /// The label of a key, or `None` for one that says that there is no label.
    fn meaning(&self, value: &str) -> Result<Option<Label>, Message> {
        if let Some((_, label)) = self.given.iter().find(|(given, _)| key(given) == value) {
            return Ok(label.clone());
        }
        let has =
            |wanted: &[&str]| self.values.iter().any(|value| wanted.contains(&value.as_str()));
        // Beside "y" or "a", an "n" or a "c" is something else.
        let is_initial = |value: &String| ["e", "n", "c", "", "-"].contains(&value.as_str());
        let are_initials = has(&["e"]) && self.values.iter().all(is_initial);
        Ok(Some(match value {
            "" | "-" | "undef" => return Ok(None),
            "1" if self.holds_sentences => Label::Acceptable,
            "0" if self.holds_sentences => Label::Unacceptable,
            "1" if self.column == "msrpquality" => Label::Paraphrase,
            "0" if self.column == "msrpquality" => Label::NotParaphrase,
            "no" if has(&["unknown", "neutral"]) || self.column == "fracasanswer" => {
                Label::Contradiction
            }
            "false" if has(&["unknown", "neutral"]) => Label::Contradiction,
            // SciTail's word for all that is not entailed.
            "neutral" if has(&["entails"]) && !has(&["contradiction", "contradicts"]) => {
                Label::NotEntailment
            }
            // ASSIN's word for entailment both ways.
            "paraphrase" if has(&["none", "entailment"]) || self.column == "entailment" => {
                Label::Entailment
            }
            "yes" | "true" | "entails" => Label::Entailment,
            "no" | "false" | "none" | "no entailment" | "non entailment" => Label::NotEntailment,
            "supports" | "supported" => Label::Entailment,
            "unsupported" if has(&["contradicted"]) => Label::Neutral,
            "unsupported" | "not supported" | "hallucinated" => Label::NotEntailment,
            "unknown" | "not enough info" | "nei" => Label::Neutral,
            "contradicts" | "contradicted" | "refutes" | "refuted" => Label::Contradiction,
            // As the page shows them in Portuguese.
            "implicação" | "acarretamento" => Label::Entailment,
            "neutro" | "neutra" => Label::Neutral,
            "contradição" => Label::Contradiction,
            "sem implicação" => Label::NotEntailment,
            "e" if are_initials => Label::Entailment,
            "n" if are_initials => Label::Neutral,
            "c" if are_initials => Label::Contradiction,
            _ => return Label::named(value).map(Some).ok_or_else(|| unknown(value)),
        }))
    }
}

fn is_number(key: &str) -> bool {
    key.parse::<f64>().is_ok_and(f64::is_finite)
}

fn unknown(value: &str) -> Message {
    if is_number(value) {
        return message!(
            "numbered-label",
            "the label {value} is a number, and corpora number their labels in different orders. \
             Say what each means, as in --labels 0=entailment,1=neutral,2=contradiction. \
             To train on the numbers as they are, give --task labels or --task similarity.",
            value
        );
    }
    let value: String = value.chars().take(40).collect();
    message!(
        "unknown-label",
        "{value} is no label that Sequitur knows. Mend it, or say what it means, as in \
         --labels VALUE=entailment. To train on names of your own, give --task labels.",
        value = format!("{value:?}")
    )
}
