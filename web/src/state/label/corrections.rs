//! The labels that the visitor gave by hand.

use std::collections::BTreeMap;
use std::mem::replace;

use serde::{Deserialize, Serialize};

/// A row, by its text and by how many rows above it have the same. So it stays itself when other rows
/// come and go, and is not its twin.
pub type RowKey<'a> = (&'a str, usize);

/// The names of the choices that each corrected row was given.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Corrections(BTreeMap<String, BTreeMap<usize, Vec<String>>>);

impl Corrections {
    /// `twins_above` is only asked of a text that has a correction.
    pub fn get(&self, text: &str, twins_above: impl FnOnce() -> usize) -> Option<&[String]> {
        self.0.get(text)?.get(&twins_above()).map(Vec::as_slice)
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.contains_key(text)
    }

    /// Those of all the rows that have this text.
    pub fn of(&self, text: &str) -> impl Iterator<Item = &[String]> + use<'_> {
        self.0.get(text).into_iter().flat_map(BTreeMap::values).map(Vec::as_slice)
    }

    /// With no `names`, the row has no correction any more.
    pub fn set(&mut self, (text, twins_above): RowKey<'_>, names: Option<Vec<String>>) {
        let twins = self.0.entry(text.to_owned()).or_default();
        twins.remove(&twins_above);
        twins.extend(names.map(|names| (twins_above, names)));
        if twins.is_empty() {
            self.0.remove(text);
        }
    }

    /// Follows the choices that were renamed between two lists. A correction to one that is gone stays as
    /// it is, and counts again if that comes back. It returns the old and the new name of each that moved.
    pub fn follow(&mut self, old: &[&str], new: &[&str]) -> BTreeMap<String, String> {
        let renamed = renamed(old, new);
        let mut moved = BTreeMap::new();
        for name in self.0.values_mut().flat_map(BTreeMap::values_mut).flatten() {
            if let Some((_, new)) = renamed.iter().find(|(old, _)| old == name) {
                moved.insert(replace(name, (*new).to_owned()), (*new).to_owned());
            }
        }
        moved
    }
}

/// A name that is gone was renamed if a new one is much like it, or stands in its place in a list that
/// is mostly the same. Another list altogether asks another question.
fn renamed<'a>(old: &[&'a str], new: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let only_in = |one: &[&'a str], other: &[&str]| {
        Vec::from_iter(one.iter().copied().filter(|name| !other.contains(name)))
    };
    let gone = only_in(old, new);
    let mut added = only_in(new, old);
    let is_mostly_same = 2 * gone.len() <= old.len();
    // The nearest name above that both lists have.
    let anchor = |list: &[&'a str], name: &str| {
        let above = list.iter().copied().take_while(|other| *other != name);
        above.filter(|other| old.contains(other) && new.contains(other)).last()
    };
    let is_alike = |one: &str, other: &str| {
        let [one, other] = [one, other].map(str::to_lowercase);
        one.contains(&other) || other.contains(&one)
    };
    let is_in_place =
        |one: &str, other: &str| is_mostly_same && anchor(old, one) == anchor(new, other);
    let mut pairs = Vec::new();
    for matches in [&is_alike as &dyn Fn(&str, &str) -> bool, &is_in_place] {
        for &name in &gone {
            let is_open = pairs.iter().all(|(done, _)| *done != name);
            if let Some(at) = added.iter().position(|other| is_open && matches(name, other)) {
                pairs.push((name, added.remove(at)));
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_choice_is_told_from_a_new_question() {
        let cases = [
            ("billing late other", "payments late other", "billing>payments"),
            ("billing late", "new billing delivery", "late>delivery"),
            ("spam ham", "Ham_mail Spam", "spam>Spam ham>Ham_mail"),
            ("billing late other", "late other", ""),
            ("billing late other", "late other refunds", ""),
            ("billing late other", "happy angry other", ""),
        ];
        for (old, new, expected) in cases {
            let [old, new] = [old, new].map(|list| Vec::from_iter(list.split(' ')));
            let found = renamed(&old, &new).into_iter().map(|(old, new)| format!("{old}>{new}"));
            assert_eq!(Vec::from_iter(found).join(" "), expected);
        }
    }
}
