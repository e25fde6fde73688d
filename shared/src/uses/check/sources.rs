//! What an answer is checked against.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sequitur_documents::corpus::Record;
use sequitur_types::{Error, Message, Result, message};
use serde::{Deserialize, Serialize};

use super::limits::{check_has_words, check_size, over_size};

const SOURCES_HAVE: Message = message!("sources-have", "The sources have");
/// It ends each page of a source that has pages.
const PAGE_END: u8 = 0x0C;

/// A text that an answer may rest on: plain, Markdown, HTML, JSON, or a delimited table. If it has pages, a form feed ends each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Source {
    /// What a [`Quote`](super::Quote) calls it.
    pub name: String,
    /// All of it.
    pub text: String,
}

/// All that an answer may rest on, and what is missing from that.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    /// In the order in which an answer would number them.
    pub texts: Vec<Source>,
    /// With any of these, nothing can show that the sources are silent on a subject.
    #[serde(default)]
    pub unread: Vec<Unread>,
    /// Whether the answer's writer cannot have known their order, as with the files of a folder. A citation by number is then not checked.
    #[serde(default)]
    pub is_unordered: bool,
}

/// A file that could not be read, or not all of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unread {
    /// Its name.
    pub source: String,
    /// A sentence that names it, and says why.
    pub error: String,
}

impl Source {
    /// The most code points in all sources together.
    pub const MAX_CHARS: usize = 50_000_000;

    /// One with this name and text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Makes sure that some sources are within the limit together.
    pub fn check_size(sources: &[Self]) -> Result<()> {
        check_size(SOURCES_HAVE, sources.iter().map(|it| it.text.as_str()), Self::MAX_CHARS)
    }

    /// Its text from one code point up to another, and the page that this starts on, if it has pages.
    pub(super) fn stretch(&self, start: usize, end: usize) -> (&str, Option<usize>) {
        let after = |text: &'_ str, letters: usize| {
            let mut rest = text.chars();
            letters.checked_sub(1).and_then(|last| rest.nth(last));
            text.len() - rest.as_str().len()
        };
        let (before, rest) = self.text.split_at(after(&self.text, start));
        let page = || 1 + before.bytes().filter(|&byte| byte == PAGE_END).count();
        (
            &rest[..after(rest, end.saturating_sub(start))],
            self.text.as_bytes().contains(&PAGE_END).then(page),
        )
    }
}

impl From<Vec<Source>> for Sources {
    fn from(texts: Vec<Source>) -> Self {
        Self { texts, ..Self::default() }
    }
}

impl Sources {
    /// Those that `read` gives for each of some `items`, on every core. No more are read once they are past the limit together.
    pub fn gather<T: Sync, E: From<Error> + Send>(
        items: &[T],
        read: impl Fn(&T) -> std::result::Result<Self, E> + Sync,
    ) -> std::result::Result<Self, E> {
        let total = AtomicUsize::new(0);
        let within_limit = |item| {
            let own = read(item)?;
            let size = own.texts.iter().map(|it| it.text.chars().count()).sum();
            match total.fetch_add(size, Ordering::Relaxed) + size > Source::MAX_CHARS {
                true => Err(over_size(SOURCES_HAVE, Source::MAX_CHARS).into()),
                false => Ok(own),
            }
        };
        let mut all = Self::default();
        for own in items.par_iter().map(within_limit).collect::<std::result::Result<Vec<_>, E>>()? {
            all.texts.extend(own.texts);
            all.unread.extend(own.unread);
            all.is_unordered |= own.is_unordered;
        }
        Ok(all)
    }

    /// Them, for the answers of these `records`. If those had sources of their own, their numbers cite these no more.
    pub fn in_place_of(self, records: &[Record]) -> Self {
        Self { is_unordered: self.is_unordered || records.iter().any(Record::has_sources), ..self }
    }

    /// Makes sure that they are within the limit, and that there is something to read.
    pub fn require_words(&self) -> Result<()> {
        Source::check_size(&self.texts)?;
        let causes = Vec::from_iter(self.unread.iter().map(|it| &*it.error));
        check_has_words(SOURCES_HAVE, &self.all_texts()).map_err(|error| {
            if causes.is_empty() { error } else { Error::Unusable(causes.join("\n").into()) }
        })
    }

    /// The names of those that have any text.
    pub fn names(&self) -> Vec<String> {
        self.texts.iter().filter(|it| !it.text.is_empty()).map(|it| it.name.clone()).collect()
    }

    pub(crate) fn all_texts(&self) -> Vec<&str> {
        self.texts.iter().map(|source| source.text.as_str()).collect()
    }
}
