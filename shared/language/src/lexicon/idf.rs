//! Inverse document frequency, from word counts.
//!
//! The packed table is text: the line `sequitur-idf 1`, then for each count a line with the count
//! and the words that have it, all separated by spaces.

use std::collections::{BTreeMap, HashMap};

use sequitur_types::storage::Format;
use sequitur_types::{Error, Result, message};

const FORMAT: Format = Format::new("sequitur-idf", 1, "idf.txt");

/// How rare each word is.
#[derive(Debug, Clone)]
pub struct Idf {
    counts: HashMap<Box<str>, u32>,
    total: f64,
}

impl Idf {
    /// Reads a packed table, such as the repository's `static/idf.txt`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes)
            .map_err(|cause| Error::damaged(FORMAT.file, cause.to_string()))?;
        let mut lines = text.lines();
        let version =
            lines.next().and_then(|header| header.strip_prefix(FORMAT.name)?.trim().parse().ok());
        let version = version.ok_or_else(|| {
            Error::damaged(FORMAT.file, message!("file-without-header", "it has no header"))
        })?;
        FORMAT.check_version(version)?;

        let mut counts = HashMap::new();
        for line in lines {
            let mut fields = line.split(' ');
            let count =
                fields.next().and_then(|count| count.parse().ok()).filter(|&count| count > 0);
            let count = count.ok_or_else(|| Error::damaged(FORMAT.file, "a line has no count"))?;
            counts.extend(fields.map(|word| (word.into(), count)));
        }
        let total = counts.values().copied().map(f64::from).sum::<f64>().max(1.0);
        Ok(Self { counts, total })
    }

    /// With no counts, for methods that read none.
    pub fn empty() -> Self {
        Self { counts: HashMap::new(), total: 1.0 }
    }

    /// log(total / count) for a lower-cased token, where an unknown word counts once. A token with
    /// a digit, or with no letter, has none.
    pub fn of(&self, token: &str) -> Option<f64> {
        if token.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        // SUBTLEX splits at apostrophes: it has "don" and "cat", but no "don't" or "cat's".
        let word = token.trim_matches(|c: char| !c.is_alphabetic()).split('\'').next()?;
        let count = self.counts.get(word).copied().unwrap_or(1);
        (!word.is_empty()).then(|| (self.total / f64::from(count)).ln())
    }

    /// How often a lower-cased word was seen.
    pub fn count(&self, word: &str) -> u32 {
        self.counts.get(word).copied().unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// That of an unknown word.
    pub fn highest(&self) -> f64 {
        self.total.ln()
    }
}

/// Packs word counts into the table that [`Idf::from_bytes`] reads.
pub fn pack_idf(counts: impl IntoIterator<Item = (String, u32)>) -> String {
    let mut by_word = BTreeMap::<String, u32>::new();
    for (word, count) in counts {
        *by_word.entry(word.to_lowercase()).or_default() += count;
    }
    let mut by_count = BTreeMap::<u32, Vec<String>>::new();
    for (word, count) in by_word {
        by_count.entry(count).or_default().push(word);
    }
    let lines =
        by_count.iter().rev().map(|(count, words)| format!("{count} {}\n", words.join(" ")));
    format!("{} {}\n{}", FORMAT.name, FORMAT.version, lines.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rarer_words_weigh_more() {
        let counts = [("The", 60), ("the", 30), ("cat", 10)].map(|(word, n)| (word.to_owned(), n));
        let idf = Idf::from_bytes(pack_idf(counts).as_bytes()).unwrap();
        assert_eq!(idf.of("the"), Some((100.0_f64 / 90.0).ln()));
        assert_eq!(idf.of("\"cat's,"), Some(10.0_f64.ln()));
        assert_eq!(idf.of("axolotl"), Some(100.0_f64.ln()));
        assert_eq!(idf.of("1990s"), None);
        assert_eq!(idf.of("--"), None);
    }

    #[test]
    fn a_web_page_is_not_a_table() {
        assert!(matches!(Idf::from_bytes(b"<!doctype html>"), Err(Error::Damaged { .. })));
    }
}
