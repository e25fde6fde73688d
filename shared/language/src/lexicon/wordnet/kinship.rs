//! How two words are related, over any number of links and in their everyday senses.

use super::{PartOfSpeech, WordNet};

/// A word's senses beyond so many are too rare to assume without a look at the context.
const COMMON_SENSES: usize = 5;

/// Room for the ancestors of most words.
const USUAL_CLOSURE: usize = 32;

/// The share of a word's uses in which a kinship must hold, to be assumed. A noun's other senses are
/// other things, and those of a verb or an adjective more often shades of one.
const SURE_SHARE_OF_NOUN: f64 = 0.85;
const SURE_SHARE: f64 = 0.7;

/// What the second of two words is to the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kinship {
    /// "sofa" to "couch".
    Synonym,
    /// "animal" to "poodle".
    Hypernym,
    /// "sleep" to "snore", and "die" to "kill" said of the one who is killed.
    Entailment,
    /// "large" to "huge".
    Similar,
    /// "small" to "large", and so to "huge".
    Antonym,
    /// "cat" to "dog".
    Alternative,
}

impl Kinship {
    /// Whether the two words are never true of one thing.
    pub fn excludes(self) -> bool {
        matches!(self, Self::Antonym | Self::Alternative)
    }
}

impl WordNet {
    pub fn knows(&self, lemma: &str, part_of_speech: PartOfSpeech) -> bool {
        self.senses(lemma, part_of_speech).next().is_some()
    }

    /// The verb of a word in "-ing". One vowel before one consonant means that an "e" was lost,
    /// since the consonant would otherwise be doubled: "riding", "ridding".
    pub fn stem(&self, participle: &str) -> Option<String> {
        let stem = participle
            .strip_suffix("ing")
            .filter(|stem| stem.contains(['a', 'e', 'i', 'o', 'u', 'y']))?;
        let is_vowel =
            |from_end| stem.chars().nth_back(from_end).is_some_and(|c| "aeiou".contains(c));
        let mut verbs = vec![stem.to_owned(), format!("{stem}e")];
        if !is_vowel(0) && is_vowel(1) && !is_vowel(2) {
            verbs.reverse();
        }
        let is_doubled = |last| !"flsz".contains(last) && stem.chars().nth_back(1) == Some(last);
        verbs.splice(..0, stem.strip_suffix(is_doubled).map(str::to_owned));
        verbs.into_iter().find(|verb| self.knows(verb, PartOfSpeech::Verb))
    }

    /// The closest kinship between a common sense of one lemma and a common sense of another.
    pub fn kinship(&self, lemmas: [&str; 2], part: PartOfSpeech) -> Option<Kinship> {
        let [from, to] = lemmas.map(|lemma| self.common_senses(lemma, part));
        let meets = |synsets: &[u32]| synsets.iter().any(|synset| to.contains(synset));
        if meets(&from) {
            return Some(Kinship::Synonym);
        }
        let heads = self.cluster_heads(&from);
        let opposites = self.linked(&heads, b'!');
        if self.cluster_heads(&to).iter().any(|head| opposites.contains(head)) {
            Some(Kinship::Antonym)
        } else if meets(&self.closure(&from, b'@')) {
            Some(Kinship::Hypernym)
        } else if meets(&self.linked(&from, b'*')) {
            Some(Kinship::Entailment)
        } else {
            meets(&heads).then_some(Kinship::Similar)
        }
    }

    /// The same for nouns, in the literal senses of the first: a pig is no person.
    pub fn plain_kinship(&self, nouns: [&str; 2]) -> Option<Kinship> {
        let [mut from, to] = nouns.map(|noun| self.common_senses(noun, PartOfSpeech::Noun));
        let person = self.first_sense("person");
        let is_person =
            |&sense: &u32| self.closure(&[sense], b'@').iter().any(|it| person.contains(it));
        let is_of_people = from.iter().all(is_person);
        from.retain(|sense| is_person(sense) == is_of_people);
        let meets = |synsets: &[u32]| synsets.iter().any(|synset| to.contains(synset));
        match meets(&from) {
            true => Some(Kinship::Synonym),
            false => meets(&self.closure(&from, b'@')).then_some(Kinship::Hypernym),
        }
    }

    /// The kinship that holds in nearly all uses of the first lemma, whatever its context. A mouse is
    /// too often no rodent. Only adjectives and adverbs have antonyms here.
    pub fn sure_kinship(&self, lemmas: [&str; 2], part: PartOfSpeech) -> Option<Kinship> {
        let [from, to] = lemmas.map(|lemma| self.common_senses(lemma, part));
        let meets = |synsets: &[u32]| synsets.iter().any(|synset| to.contains(synset));
        let mostly = |lemma: &str, holds: &dyn Fn(u32) -> bool| {
            // A sense that was never seen counts once.
            let uses = || {
                self.senses(lemma, part)
                    .map(|(sense, _)| (sense.synset, f64::from(sense.count + 1)))
            };
            let held: f64 =
                uses().filter(|&(synset, _)| holds(synset)).map(|(_, count)| count).sum();
            let least = if part == PartOfSpeech::Noun { SURE_SHARE_OF_NOUN } else { SURE_SHARE };
            held > 0.0 && held >= least * uses().map(|(_, count)| count).sum::<f64>()
        };
        let opposes = |synset: u32, others: &[u32]| {
            let opposites = self.linked(&self.cluster_heads(&[synset]), b'!');
            self.cluster_heads(others).iter().any(|head| opposites.contains(head))
        };
        if mostly(lemmas[0], &|synset| meets(&self.closure(&[synset], b'@'))) {
            Some(if meets(&from) { Kinship::Synonym } else { Kinship::Hypernym })
        } else if matches!(part, PartOfSpeech::Noun | PartOfSpeech::Verb) {
            None
        } else if mostly(lemmas[0], &|synset| {
            meets(&[synset]) || meets(&self.cluster_heads(&[synset]))
        }) {
            Some(Kinship::Similar)
        } else {
            (opposes(*from.first()?, &to) || opposes(*to.first()?, &from))
                .then_some(Kinship::Antonym)
        }
    }

    /// Whether the commonest sense of an adjective is that of one of `others`, or is in its cluster.
    pub fn is_shade_of(&self, adjective: &str, others: &[&str]) -> bool {
        let first = |lemma| {
            self.senses(lemma, PartOfSpeech::Adjective).next().map(|(sense, _)| sense.synset)
        };
        let own = Vec::from_iter(first(adjective));
        let akin = [self.cluster_heads(&own), own].concat();
        others.iter().filter_map(|other| first(other)).any(|synset| akin.contains(&synset))
    }

    /// Whether the commonest sense of a noun is a kind of any common sense of a class's name.
    pub fn is_kind_of(&self, [noun, class]: [&str; 2]) -> bool {
        let above = self.closure(&self.first_sense(noun), b'@');
        self.common_senses(class, PartOfSpeech::Noun).iter().any(|synset| above.contains(synset))
    }

    /// Whether the commonest sense of one noun is a kind of the commonest sense of another.
    pub fn is_a(&self, nouns: [&str; 2]) -> bool {
        let [from, to] = nouns.map(|noun| self.first_sense(noun));
        to.iter().any(|synset| self.closure(&from, b'@').contains(synset))
    }

    /// Whether two nouns are different hues, or animals of different families. Elsewhere, WordNet's
    /// sisters overlap: a teacher may be a poet.
    pub fn are_alternatives(&self, nouns: [&str; 2]) -> bool {
        let [first, second] = nouns;
        let are_both = |kind| nouns.iter().all(|noun| self.is_a([noun, kind]));
        // A poodle may be a puppy, so each must have an ancestor below the class to itself.
        let are_apart = || {
            let [ours, theirs] = nouns.map(|noun| self.closure(&self.first_sense(noun), b'@'));
            let has_own = |own: &[u32], other: &[u32]| {
                own.iter().filter(|synset| !other.contains(synset)).count() > 1
            };
            has_own(&ours, &theirs)
                && has_own(&theirs, &ours)
                && !nouns.iter().any(|noun| self.is_a([noun, "young"]))
        };
        let are_nested = self.has_sense_under(nouns) || self.has_sense_under([second, first]);
        !are_nested && (are_both("chromatic color") || are_both("vertebrate") && are_apart())
    }

    /// Whether any sense of one noun is a kind of any sense of another.
    pub fn has_sense_under(&self, nouns: [&str; 2]) -> bool {
        let senses = |noun| self.senses(noun, PartOfSpeech::Noun).map(|(sense, _)| sense.synset);
        let above = self.closure(&Vec::from_iter(senses(nouns[0])), b'@');
        senses(nouns[1]).any(|synset| above.contains(&synset))
    }

    /// Whether one place or thing is a part of another, as Lisbon is of Europe.
    pub fn lies_in(&self, nouns: [&str; 2]) -> bool {
        let [from, to] = nouns.map(|noun| self.first_sense(noun));
        to.iter().any(|synset| self.closure(&from, b'#').contains(synset))
    }

    /// Whether one word is formed from the other, as "invasion" and "invade", or "Chile" and
    /// "Chilean" are.
    pub fn share_a_root(&self, words: [(&str, PartOfSpeech); 2]) -> bool {
        let [first, second] = words.map(|(lemma, part)| self.common_senses(lemma, part));
        [(&first, &second), (&second, &first)].into_iter().any(|(from, to)| {
            let mut derived = [b'+', b'\\'].into_iter().flat_map(|link| self.linked(from, link));
            derived.any(|synset| to.contains(&synset))
        })
    }

    fn first_sense(&self, noun: &str) -> Vec<u32> {
        self.senses(noun, PartOfSpeech::Noun).take(1).map(|(sense, _)| sense.synset).collect()
    }

    /// The first senses, but for those that were seen under a thirtieth as often as the very first.
    pub(super) fn common_senses(&self, lemma: &str, part: PartOfSpeech) -> Vec<u32> {
        let mut senses = self.senses(lemma, part).map(|(sense, _)| sense).peekable();
        let most = senses.peek().map_or(0, |sense| sense.count);
        let common = senses.take(COMMON_SENSES).filter(|sense| 30 * (sense.count + 1) > most);
        common.map(|sense| sense.synset).collect()
    }

    /// Adjectives come in clusters, and only the head of each has an antonym.
    pub(super) fn cluster_heads(&self, synsets: &[u32]) -> Vec<u32> {
        let mut heads = Vec::new();
        for &synset in synsets {
            match self.targets(synset, b'!').next() {
                None => heads.extend(self.targets(synset, b'&')),
                Some(_) => heads.push(synset),
            }
        }
        heads
    }

    pub(super) fn linked(&self, synsets: &[u32], symbol: u8) -> Vec<u32> {
        synsets.iter().flat_map(|&synset| self.targets(synset, symbol)).collect()
    }

    fn targets(&self, synset: u32, symbol: u8) -> impl Iterator<Item = u32> {
        self.synsets.get(synset as usize).into_iter().flat_map(move |synset| synset.linked(symbol))
    }

    /// The synsets, and all that links of one kind lead to from them.
    pub(super) fn closure(&self, synsets: &[u32], symbol: u8) -> Vec<u32> {
        let mut found = Vec::with_capacity(USUAL_CLOSURE);
        found.extend(synsets);
        let mut visited = 0;
        while let Some(&synset) = found.get(visited) {
            for target in self.targets(synset, symbol) {
                if !found.contains(&target) {
                    found.push(target);
                }
            }
            visited += 1;
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::PartOfSpeech::{Adjective, Noun};
    use super::*;

    #[test]
    fn kinship_goes_over_several_links_in_common_senses_only() {
        let wordnet = WordNet::small();
        let cases = [
            (["hound", "dog"], Noun, Some(Kinship::Synonym)),
            (["poodle", "animal"], Noun, Some(Kinship::Hypernym)),
            (["animal", "poodle"], Noun, None),
            (["dog", "cad"], Noun, None),
            (["huge", "large"], Adjective, Some(Kinship::Similar)),
            (["large", "huge"], Adjective, None),
            (["huge", "small"], Adjective, Some(Kinship::Antonym)),
        ];
        for (lemmas, part, expected) in cases {
            assert_eq!(wordnet.kinship(lemmas, part), expected, "{lemmas:?}");
        }
    }
}
