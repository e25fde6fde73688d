//! One of the labels that a user offers.

use std::collections::HashSet;

use sequitur_types::{Error, Result, message};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::example::Example;

const MOST_CHOICES: usize = 1000;
/// In code points. It leaves most of what a model reads to the text.
const LONGEST: usize = 400;
/// In bytes. A name such as "PayPal" is one word.
const LONGEST_BRAND: usize = 8;
const CATCH_ALLS: &[&str] = &[
    "other", "others", "none", "noneoftheabove", "misc", "miscellaneous", "outro", "outros",
    "outra", "outras", "nenhum", "nenhuma",
];

/// A label's name, with what it means where the name does not say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Choice {
    /// What a text is labelled with.
    pub name: String,
    /// Other words for it.
    pub description: Option<String>,
}

impl Choice {
    /// Reads `billing`, `billing=charges and refunds` or `billing: charges and refunds`.
    pub fn new(text: &str) -> Self {
        let (name, description) =
            text.split_once('=').or(text.split_once(": ")).unwrap_or((text, ""));
        let description = Some(description.trim().to_owned()).filter(|text| !text.is_empty());
        Self { name: name.trim().to_owned(), description }
    }

    /// One with no description, whatever its name has in it.
    pub fn named(name: &str) -> Self {
        Self { name: name.trim().to_owned(), description: None }
    }

    /// Those of a text that has one on each line.
    pub fn lines(text: &str) -> Vec<Self> {
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(Self::new).collect()
    }

    /// Whether it is what a file calls `name`, whatever the letter case and the joints between its words.
    pub fn is_named(&self, name: &str) -> bool {
        key(&self.name) == key(name)
    }

    /// Adds the labels of some `examples` that are not yet among the `choices`.
    pub fn add_labels(choices: &mut Vec<Self>, examples: &[Example]) {
        let mut known = HashSet::<_>::from_iter(choices.iter().map(|choice| key(&choice.name)));
        // A label is spelt as in the rows that nobody typed in.
        let (typed, rest): (Vec<_>, Vec<_>) = examples.iter().partition(|it| it.is_reviewed());
        let labels = rest.into_iter().chain(typed).flat_map(|example| &example.labels);
        choices.extend(labels.filter(|name| known.insert(key(name))).map(|it| Self::named(it)));
    }

    /// Its name and any description, as they would stand in a sentence, unless they are wanted `as_written`.
    /// A model takes a word with a capital for a proper name.
    pub(super) fn wordings(&self, as_written: bool) -> Vec<String> {
        if as_written {
            return [&self.name].into_iter().chain(&self.description).cloned().collect();
        }
        let description = self.description.iter().map(|it| it.trim_end_matches('.').to_lowercase());
        [spaced(&self.name).to_lowercase()].into_iter().chain(description).collect()
    }

    /// Whether its name says only that no other choice fits.
    pub(super) fn is_catch_all(&self) -> bool {
        self.description.is_none() && CATCH_ALLS.contains(&key(&self.name).as_str())
    }
}

/// `late_fee` and `LateDelivery` in words.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        let opens_word = letter.is_uppercase() && words.ends_with(char::is_lowercase);
        words.extend(
            (opens_word && name.len() > LONGEST_BRAND && !name.contains(' ')).then_some(' '),
        );
        words.push(if letter == '_' { ' ' } else { letter });
    }
    words
}

/// A hyphen joins only words: A- is not A, and 1-2 is not 12.
fn key(name: &str) -> String {
    let letters =
        Vec::from_iter(name.trim_end_matches(['.', ' ']).nfkc().flat_map(char::to_lowercase));
    let is_letter = |at: usize| letters.get(at).is_some_and(|it| it.is_alphabetic());
    let is_joint = |at: usize| match letters[at] {
        '-' => is_letter(at.wrapping_sub(1)) && is_letter(at + 1),
        letter => letter == '_' || letter.is_whitespace(),
    };
    (0..letters.len()).filter(|&at| !is_joint(at)).map(|at| letters[at]).collect()
}

pub fn check(choices: &[Choice], is_multiple: bool) -> Result<()> {
    let mut seen = HashSet::new();
    let is_long = |choice: &Choice| {
        [&choice.name]
            .into_iter()
            .chain(&choice.description)
            .any(|text| text.chars().count() > LONGEST)
    };
    let problem = if choices.len() < if is_multiple { 1 } else { 2 } {
        message!("too-few-choices", "Give at least two choices, or have one judged alone.")
    } else if choices.len() > MOST_CHOICES {
        message!(
            "too-many-choices",
            "There are {count} choices, over the limit of {limit}.",
            count = choices.len(),
            limit = MOST_CHOICES
        )
    } else if choices.iter().any(|choice| choice.name.is_empty()) {
        message!("unnamed-choice", "A choice has no name.")
    } else if choices.iter().any(is_long) {
        message!(
            "choice-too-long",
            "A choice is over the limit of {limit} characters. Shorten it.",
            limit = LONGEST
        )
    } else if let Some(again) = choices.iter().find(|choice| !seen.insert(key(&choice.name))) {
        message!(
            "repeated-choice",
            "Two choices are named {name}. If a colon is part of a name, end that name with =.",
            name = format!("{:?}", again.name)
        )
    } else {
        return Ok(());
    };
    Err(Error::Unusable(problem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_follows_an_equals_sign_or_a_colon() {
        let choices = Choice::lines(" late \r\n\r\nbill: fees, tax\ntype: bug=\nT1=at 10:30");
        let parts = choices.iter().map(|it| (it.name.as_str(), it.description.as_deref()));
        let expected = [
            ("late", None),
            ("bill", Some("fees, tax")),
            ("type: bug", None),
            ("T1", Some("at 10:30")),
        ];
        assert_eq!(Vec::from_iter(parts), expected);
    }

    #[test]
    fn a_name_reads_the_same_however_it_is_written() {
        for name in ["late delivery", "Late Delivery", "LATE_DELIVERY", "LateDelivery"] {
            assert_eq!(Choice::new(name).wordings(false), ["late delivery"]);
        }
        assert_eq!(Choice::new("PayPal: A wallet.").wordings(false), ["paypal", "a wallet"]);
        assert_eq!(Choice::new("Late_fee").wordings(true), ["Late_fee"]);
        for [one, other] in [["Follow-up", "follow up."], ["cafe\u{301}", "ｃａｆé"]] {
            assert!(Choice::new(one).is_named(other));
        }
        for [one, other] in [["-1", "1"], ["A-", "A"], ["1-2", "12"]] {
            assert!(!Choice::new(one).is_named(other));
        }
    }

    #[test]
    fn choices_that_cannot_be_told_apart_are_refused() {
        for (text, cause) in
            [("a", "at least two"), ("a b\nA_B", "Two choices"), ("a\n=b", "no name")]
        {
            assert!(check(&Choice::lines(text), false).unwrap_err().to_string().contains(cause));
        }
    }
}
