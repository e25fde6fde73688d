//! Lesk's measure, as Banerjee and Pedersen (2002) adapt it: the phrases that two glosses share, each
//! counting the square of its length. A synset's gloss is extended by those of its hypernyms.

use super::{Synset, Taxonomy};

/// Its words, with a `None` after each definition so that no phrase spans two.
pub struct Gloss(Vec<Option<u32>>);

impl Gloss {
    pub fn of(synset: &Synset, taxonomy: &Taxonomy) -> Self {
        let synsets =
            [synset].into_iter().chain(synset.hypernyms.iter().map(|&id| taxonomy.synset(id)));
        Self(
            synsets
                .flat_map(|synset| synset.gloss.iter().copied().map(Some).chain([None]))
                .collect(),
        )
    }

    /// Takes out the longest shared phrase, and then the longest of what is left.
    pub fn overlap(&self, other: &Self) -> f64 {
        let mut ours = self.0.clone();
        let mut theirs = other.0.clone();
        let mut score = 0;
        loop {
            let mut longest = (0, 0, 0);
            for (at, word) in ours.iter().enumerate().filter(|(_, word)| word.is_some()) {
                for start in (0..theirs.len()).filter(|&start| theirs[start] == *word) {
                    let pairs = ours[at..].iter().zip(&theirs[start..]);
                    let length = pairs.take_while(|(a, b)| a.is_some() && a == b).count();
                    longest = longest.max((length, at, start));
                }
            }
            let (length @ 1.., at, start) = longest else { return score as f64 };
            ours[at..][..length].fill(None);
            theirs[start..][..length].fill(None);
            score += length * length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter is a word, and a full stop ends a definition.
    fn overlap(a: &str, b: &str) -> f64 {
        let gloss =
            |text: &str| Gloss(text.chars().map(|c| (c != '.').then_some(c.into())).collect());
        gloss(a).overlap(&gloss(b))
    }

    #[test]
    fn a_phrase_counts_its_length_squared_and_a_word_counts_once() {
        assert_eq!(overlap("abcxd", "dyabc"), 9.0 + 1.0);
        assert_eq!(overlap("aaa", "a"), 1.0);
        assert_eq!(overlap("ab.cd.", "ab.cd."), 4.0 + 4.0);
        assert_eq!(overlap("ab.", "cd."), 0.0);
    }
}
