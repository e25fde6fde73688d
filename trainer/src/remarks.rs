//! What the user should know about a file, on standard error.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::output::printable;

pub fn print(file: &str, remarks: impl IntoIterator<Item = impl AsRef<str>>) {
    for remark in remarks {
        eprintln!("{}", printable(&format!("{file}: {}", remark.as_ref())));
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
