//! What the user should know about a file, on standard error.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use sequitur::{Language, Pair};

use crate::output::printable;

/// How many of a file's pairs its language is judged by.
const LANGUAGE_SAMPLE: usize = 20;

pub fn print(file: &str, remarks: impl IntoIterator<Item = impl AsRef<str>>) {
    for remark in remarks {
        eprintln!("{}", printable(&format!("{file}: {}", remark.as_ref())));
    }
}

/// A sentence for each language that some methods know, and that most of the pairs are not in.
pub fn foreign<'a>(
    languages: &[(&str, Language)],
    pairs: impl IntoIterator<Item = &'a Pair>,
) -> Vec<String> {
    let pairs = Vec::from_iter(pairs.into_iter().take(LANGUAGE_SAMPLE));
    let remark = |known: Language| {
        let methods = languages.iter().filter(|(_, language)| *language == known);
        let subject = match &Vec::from_iter(methods)[..] {
            [] => return None,
            [(method, _)] => format!("{method} knows"),
            several => format!("{} of the methods know", several.len()),
        };
        let others = Vec::from_iter(pairs.iter().filter_map(|pair| known.other_in(pair)));
        let other = others.first().filter(|_| 2 * others.len() > pairs.len())?;
        Some(format!("The text looks like {other}, and {subject} only {known}."))
    };
    [Language::English, Language::Portuguese].into_iter().filter_map(remark).collect()
}

/// Finds ids that come again. It keeps their hashes, at eight bytes a pair.
#[derive(Default)]
pub struct Ids {
    hasher: RandomState,
    seen: HashSet<u64>,
    repeats: usize,
    first_repeat: Option<String>,
}

impl Ids {
    pub fn add(&mut self, id: &str) {
        if !self.seen.insert(self.hasher.hash_one(id)) {
            self.repeats += 1;
            self.first_repeat.get_or_insert_with(|| id.to_owned());
        }
    }

    pub fn warn(&self, file: &str) {
        let warning = |id| {
            format!(
                "warning: {} pairs repeat an earlier id, the first being {id:?}. All are kept.",
                self.repeats
            )
        };
        print(file, self.first_repeat.as_ref().map(warning));
    }
}

impl<'a> FromIterator<&'a String> for Ids {
    fn from_iter<I: IntoIterator<Item = &'a String>>(all: I) -> Self {
        let mut ids = Self::default();
        all.into_iter().for_each(|id| ids.add(id));
        ids
    }
}
