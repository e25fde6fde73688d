//! One of the labels that a user offers.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::types::{Error, Result};

const MOST_CHOICES: usize = 1000;
/// In code points. It leaves most of what a model reads to the text.
const LONGEST: usize = 400;

/// A label's name, with what it means where the name does not say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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

    /// Its name as it would stand in a sentence.
    pub(super) fn words(&self) -> String {
        self.name.replace('_', " ")
    }
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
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
        "Give at least two choices, or have one judged alone.".to_owned()
    } else if choices.len() > MOST_CHOICES {
        format!("There are {} choices, over the limit of {MOST_CHOICES}.", choices.len())
    } else if choices.iter().any(|choice| choice.name.is_empty()) {
        "A choice has no name.".to_owned()
    } else if choices.iter().any(is_long) {
        format!("A choice is over the limit of {LONGEST} characters. Shorten it.")
    } else if let Some(again) = choices.iter().find(|choice| !seen.insert(key(&choice.name))) {
        format!(
            "Two choices are named {:?}. If a colon is part of a name, end that name with =.",
            again.name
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
    fn choices_that_cannot_be_told_apart_are_refused() {
        for (text, cause) in
            [("a", "at least two"), ("a b\nA_B", "Two choices"), ("a\n=b", "no name")]
        {
            assert!(check(&Choice::lines(text), false).unwrap_err().to_string().contains(cause));
        }
    }
}
