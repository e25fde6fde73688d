//! The synsets around a word, found once so that it can be compared with many others.

use super::{PartOfSpeech, WordNet};

/// A word's common senses, and all that a kinship or a shared root leads to from them.
pub struct Neighbourhood {
    /// With the heads of their clusters.
    own: Vec<u32>,
    reached: Vec<u32>,
}

impl Neighbourhood {
    /// Where this is false, the words have no [kinship](WordNet::kinship) either way, and [share no root](WordNet::share_a_root).
    pub fn touches(&self, other: &Self) -> bool {
        let reaches =
            |from: &Self, to: &Self| to.own.iter().any(|synset| from.reached.contains(synset));
        reaches(self, other) || reaches(other, self)
    }
}

impl WordNet {
    pub fn neighbourhood(&self, lemma: &str, part: PartOfSpeech) -> Neighbourhood {
        let senses = self.common_senses(lemma, part);
        let heads = self.cluster_heads(&senses);
        let mut reached = self.closure(&senses, b'@');
        reached.extend(self.linked(&heads, b'!'));
        reached.extend(b"*+\\".iter().flat_map(|&symbol| self.linked(&senses, symbol)));
        reached.extend(&heads);
        Neighbourhood { own: [senses, heads].concat(), reached }
    }
}

#[cfg(test)]
mod tests {
    use super::PartOfSpeech::{Adjective, Noun};
    use super::*;

    #[test]
    fn neighbourhoods_touch_where_words_are_akin() {
        let wordnet = WordNet::small();
        let touch = |lemmas: [&str; 2], part| {
            let [one, other] = lemmas.map(|lemma| wordnet.neighbourhood(lemma, part));
            one.touches(&other)
        };
        assert!(touch(["animal", "poodle"], Noun) && touch(["hound", "dog"], Noun));
        assert!(touch(["small", "huge"], Adjective) && touch(["large", "huge"], Adjective));
        assert!(!touch(["cad", "poodle"], Noun) && !touch(["okapi", "dog"], Noun));
    }
}
