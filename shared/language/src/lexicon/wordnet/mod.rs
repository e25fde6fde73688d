//! WordNet 3.0: sets of synonyms, the relations among them, and how often each sense was seen.

mod database;
mod kinship;
mod neighbourhood;
mod taxonomy;

use std::collections::HashMap;

pub use database::pack_wordnet;
pub use kinship::Kinship;
pub use neighbourhood::Neighbourhood;
use sequitur_types::Result;
use sequitur_types::storage::Format;
use serde::{Deserialize, Serialize};
pub use taxonomy::{Relatedness, Taxonomy, pack_taxonomy};

const FORMAT: Format = Format::new("sequitur-wordnet", 1, "wordnet.bin");

/// The words, senses and relations of WordNet. Threads can share one.
pub struct WordNet {
    lemmas: HashMap<Box<str>, Vec<Sense>>,
    /// The links of each are in the order of their symbols' first characters.
    synsets: Vec<Synset>,
}

/// WordNet as it is stored.
#[derive(Serialize, Deserialize)]
struct Database {
    /// In lower case with spaces between words, and in order.
    lemmas: Vec<(Box<str>, Vec<Sense>)>,
    synsets: Vec<Synset>,
}

#[derive(Serialize, Deserialize)]
struct Sense {
    synset: u32,
    /// How often it was tagged in the corpora behind WordNet.
    count: u32,
}

#[derive(Serialize, Deserialize)]
struct Synset {
    #[serde(rename = "pos")]
    part_of_speech: PartOfSpeech,
    /// With the part of speech, the name that other resources know it by.
    offset: u32,
    links: Vec<Link>,
}

#[derive(Serialize, Deserialize)]
struct Link {
    /// WordNet's pointer symbol, such as `@` for a hypernym.
    symbol: [u8; 2],
    target: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PartOfSpeech {
    #[serde(rename = "n")]
    Noun,
    #[serde(rename = "v")]
    Verb,
    #[serde(rename = "a")]
    Adjective,
    #[serde(rename = "r")]
    Adverb,
}

/// What one word is to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    Synonym,
    /// "animal" to "dog".
    Hypernym,
    /// "car" to "wheel".
    Holonym,
    /// "die" to "kill".
    Effect,
    /// "sleep" to "snore".
    Entailment,
}

/// How one word leads to another.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub relation: Relation,
    /// Whether it needs a sense of the first word that was never seen, though others were.
    pub is_rare: bool,
}

impl WordNet {
    /// Reads the `wordnet.bin` that `sequitur pack` writes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.unpack(bytes).map(Self::new)
    }

    fn new(Database { lemmas, mut synsets }: Database) -> Self {
        synsets.iter_mut().for_each(|synset| synset.links.sort_by_key(|link| link.symbol[0]));
        Self { lemmas: lemmas.into_iter().collect(), synsets }
    }

    /// The first of `relations` that leads from one lemma to another, in the commonest sense in
    /// which any does.
    pub fn step(
        &self,
        [from, to]: [&str; 2],
        part_of_speech: PartOfSpeech,
        relations: &[Relation],
    ) -> Option<Step> {
        let targets: Vec<u32> =
            self.senses(to, part_of_speech).map(|(sense, _)| sense.synset).collect();
        let was_seen = self.senses(from, part_of_speech).any(|(sense, _)| sense.count > 0);
        self.senses(from, part_of_speech).find_map(|(sense, synset)| {
            let leads = |relation: &&Relation| match relation.symbol() {
                None => targets.contains(&sense.synset),
                Some(symbol) => synset.linked(symbol).any(|target| targets.contains(&target)),
            };
            Some(Step {
                relation: *relations.iter().find(leads)?,
                is_rare: was_seen && sense.count == 0,
            })
        })
    }

    /// The commonest first.
    fn senses(
        &self,
        lemma: &str,
        part_of_speech: PartOfSpeech,
    ) -> impl Iterator<Item = (&Sense, &Synset)> {
        let senses = self.lemmas.get(lemma).map_or(&[][..], Vec::as_slice).iter();
        (senses.filter_map(|sense| Some((sense, self.synsets.get(sense.synset as usize)?))))
            .filter(move |(_, synset)| synset.part_of_speech == part_of_speech)
    }
}

impl Synset {
    /// Where its links of one kind lead. A synset such as "person" has hundreds of other kinds.
    fn linked(&self, symbol: u8) -> impl Iterator<Item = u32> {
        let start = self.links.partition_point(|link| link.symbol[0] < symbol);
        let own = self.links[start..].iter().take_while(move |link| link.symbol[0] == symbol);
        own.map(|link| link.target)
    }
}

impl PartOfSpeech {
    /// That of a Penn Treebank tag.
    pub fn of_tag(tag: &str) -> Option<Self> {
        match tag.get(..2)? {
            "NN" => Some(Self::Noun),
            "VB" => Some(Self::Verb),
            "JJ" => Some(Self::Adjective),
            "RB" => Some(Self::Adverb),
            _ => None,
        }
    }
}

impl Relation {
    /// The first character of its pointers. The second tells instances, members and parts apart.
    fn symbol(self) -> Option<u8> {
        match self {
            Self::Synonym => None,
            Self::Hypernym => Some(b'@'),
            Self::Holonym => Some(b'#'),
            Self::Effect => Some(b'>'),
            Self::Entailment => Some(b'*'),
        }
    }
}

/// A dog is a hound, and in a rare sense a cad. A dog is an animal. To abduct is to kidnap.
/// A poodle is a dog. Huge is like large, whose opposite is small.
#[cfg(any(test, feature = "testing"))]
fn small_files() -> [(String, Vec<u8>); 4] {
    let nouns = "  1 A licence\n\
            00000010 05 n 02 dog 0 hound 0 001 @ 00000020 n 0000 | a pet\n\
            00000020 03 n 01 animal 0 001 ~ 00000010 n 0000 | a creature\n\
            00000030 18 n 02 dog 1 cad 0 000 | a rogue\n\
            00000040 05 n 01 poodle 0 001 @ 00000010 n 0000 | a breed\n";
    let adjectives = "00000010 00 a 01 large 0 002 ! 00000020 a 0101 & 00000030 a 0000 | big\n\
            00000020 00 a 01 small 0 001 ! 00000010 a 0101 | not big\n\
            00000030 00 s 01 huge 0 001 & 00000010 a 0000 | very big\n";
    let verbs = "00000010 35 v 02 abduct 0 kidnap 0 000 01 + 09 00 | take away\n";
    let senses = "abduct%2:35:00:: 00000010 1 0\nanimal%1:03:00:: 00000020 1 9\n\
            cad%1:18:00:: 00000030 1 0\ndog%1:18:01:: 00000030 2 0\ndog%1:05:00:: 00000010 1 42\n\
            hound%1:05:00:: 00000010 1 2\nkidnap%2:35:00:: 00000010 1 1\n\
            poodle%1:05:00:: 00000040 1 1\nlarge%3:00:00:: 00000010 1 9\n\
            small%3:00:00:: 00000020 1 9\nhuge%5:00:00:: 00000030 1 1\n";
    let files = [
        ("data.noun", nouns),
        ("data.verb", verbs),
        ("data.adj", adjectives),
        ("index.sense", senses),
    ];
    files.map(|(name, text)| (name.to_owned(), text.into()))
}

#[cfg(any(test, feature = "testing"))]
impl WordNet {
    pub fn small() -> Self {
        Self::new(database::build(&small_files()).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use super::PartOfSpeech::*;
    use super::Relation::*;
    use super::*;

    #[test]
    fn a_step_has_a_direction_and_a_part_of_speech() {
        let wordnet = WordNet::small();
        let step = |words, part| wordnet.step(words, part, &[Synonym, Hypernym]);
        assert_eq!(
            step(["dog", "animal"], Noun),
            Some(Step { relation: Hypernym, is_rare: false })
        );
        assert_eq!(step(["dog", "cad"], Noun), Some(Step { relation: Synonym, is_rare: true }));
        assert_eq!(
            step(["abduct", "kidnap"], Verb),
            Some(Step { relation: Synonym, is_rare: false })
        );
        assert_eq!(step(["animal", "dog"], Noun), None);
        assert_eq!(step(["dog", "hound"], Verb), None);
        assert_eq!(step(["dog", "okapi"], Noun), None);
    }
}
