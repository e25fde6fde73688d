//! What the user should know about a file, on standard error.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sequitur::{Language, Pair};
use store::terminal::output::printable;

/// The failures that a closing message spells out.
const MOST_FAILURES_SHOWN: usize = 10;

pub fn print(file: &str, remarks: impl IntoIterator<Item = impl AsRef<str>>) {
    for remark in remarks {
        eprintln!("{}", printable(&format!("{file}: {}", remark.as_ref())));
    }
}

/// Counts the pairs that are not in a language which some method needs.
pub struct Foreign {
    pairs: usize,
    languages: Vec<Needed>,
}

struct Needed {
    language: Language,
    methods: Vec<&'static str>,
    /// How many pairs are in each other language.
    others: BTreeMap<&'static str, usize>,
}

impl Foreign {
    /// `known` has each method's language.
    pub fn new(known: &[(&'static str, Language)]) -> Self {
        let needed = |language: Language| {
            let methods = known.iter().filter(|(_, own)| *own == language).map(|&(name, _)| name);
            Some(Needed { language, methods: methods.collect(), others: BTreeMap::new() })
                .filter(|needed| !needed.methods.is_empty())
        };
        let languages = [Language::English, Language::Portuguese].into_iter().filter_map(needed);
        Self { pairs: 0, languages: languages.collect() }
    }

    pub fn add<'a>(&mut self, pairs: impl IntoIterator<Item = &'a Pair>) -> &Self {
        let pairs = Vec::from_iter(pairs);
        self.pairs += pairs.len();
        for Needed { language, others, .. } in &mut self.languages {
            let found: Vec<_> =
                pairs.par_iter().filter_map(|pair| language.other_in(pair)).collect();
            found.into_iter().for_each(|other| *others.entry(other).or_default() += 1);
        }
        self
    }

    /// A sentence for each such language. Under one pair in a hundred, or a lone one among
    /// many, is as likely the detector's own error.
    pub fn warnings(&self) -> Vec<String> {
        let warning = |Needed { language, methods, others }: &Needed| {
            let (other, _) = others.iter().max_by_key(|&(_, count)| count)?;
            let text = match others.values().sum::<usize>() {
                count if 100 * count < self.pairs || count == 1 && self.pairs > 10 => return None,
                count if count == self.pairs => "The text".to_owned(),
                count => format!("In {count} of {} pairs the text", self.pairs),
            };
            let subject = match methods[..] {
                [method] => format!("{method} knows"),
                _ => format!("{} of the methods know", methods.len()),
            };
            let more = if others.len() > 1 && *other != Language::UNNAMED {
                " or another language"
            } else {
                ""
            };
            Some(format!("{text} looks like {other}{more}, and {subject} only {language}."))
        };
        self.languages.iter().filter_map(warning).collect()
    }
}

/// The pairs of a file that could not be judged.
#[derive(Default)]
pub struct Failures {
    pub count: usize,
    first: Vec<String>,
}

impl Failures {
    pub fn add(&mut self, id: &str, error: &sequitur::Error) {
        self.count += 1;
        if self.count <= MOST_FAILURES_SHOWN {
            self.first.push(format!("Pair {id}: {error}"));
        }
    }

    /// An error that lists them, if there are any among so many `pairs`.
    pub fn check(&self, pairs: usize) -> Result<()> {
        let more = if self.count > MOST_FAILURES_SHOWN { "\n…" } else { "" };
        ensure!(
            self.count == 0,
            "{} of {pairs} pairs could not be judged.\n{}{more}",
            self.count,
            self.first.join("\n")
        );
        Ok(())
    }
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
