//! WordNet as the measures of similarity read it, with Portuguese words for its synsets.

mod hierarchy;
mod hirst_st_onge;
mod lesk;
mod packing;

use std::collections::HashMap;

pub use packing::pack_taxonomy;
use rust_stemmers::{Algorithm, Stemmer};
use sequitur_types::storage::Format;
use sequitur_types::{Error, Result};
use serde::{Deserialize, Serialize};

use super::PartOfSpeech;

const FORMAT: Format = Format::new("sequitur-taxonomy", 1, "taxonomy.bin");

/// A stem stands for many words, and among all their senses some two are always alike.
const MOST_SENSES: usize = 3;

/// WordNet's synsets with their information content and glosses, and the Portuguese words of
/// OpenWordNet-PT for them. Threads can share one.
#[derive(Serialize, Deserialize)]
pub struct Taxonomy {
    synsets: Vec<Synset>,
    /// The most hypernyms above any synset, for each part of speech.
    depths: [u8; 4],
    /// In order, each with its commonest senses.
    stems: Vec<(Box<str>, Vec<u32>)>,
}

#[derive(Serialize, Deserialize)]
struct Synset {
    part_of_speech: PartOfSpeech,
    offset: u32,
    /// Its first word.
    name: Box<str>,
    /// The fewest and the most hypernyms between it and a top.
    depth: [u8; 2],
    /// Its information content: minus the log of how likely it is, with all that is under it.
    content: f64,
    hypernyms: Vec<u32>,
    /// What it is a part, a member or the substance of.
    wholes: Vec<u32>,
    /// Its opposites, likes, attributes and what it pertains to.
    neighbours: Vec<u32>,
    /// The content words of its definition, as numbers.
    gloss: Vec<u32>,
}

/// A synset, with all that the measures would otherwise work out again for each comparison.
pub struct Sense<'a> {
    id: u32,
    synset: &'a Synset,
    /// Itself and its hypernyms at any remove.
    ancestors: Distances,
    reach: hirst_st_onge::Reach,
    gloss: lesk::Gloss,
}

/// The fewest links to each of some synsets.
type Distances = HashMap<u32, u8>;

/// How related two synsets are by each measure. It is 0 where a measure does not apply.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Relatedness {
    pub hirst_st_onge: f64,
    pub leacock_chodorow: f64,
    pub lesk: f64,
    pub wu_palmer: f64,
    pub resnik: f64,
    pub jiang_conrath: f64,
    pub lin: f64,
    pub path: f64,
}

impl Taxonomy {
    /// Reads the `taxonomy.bin` that `sequitur pack --portuguese` writes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let taxonomy: Self = FORMAT.unpack(bytes)?;
        let links = taxonomy.synsets.iter().flat_map(|s| [&s.hypernyms, &s.wholes, &s.neighbours]);
        let ids = links.chain(taxonomy.stems.iter().map(|(_, senses)| senses)).flatten();
        if ids.max().is_some_and(|&id| id as usize >= taxonomy.synsets.len()) {
            return Err(Error::damaged(FORMAT.file, "it links to a synset that it lacks"));
        }
        Ok(taxonomy)
    }

    /// The senses of a lower-cased Portuguese word.
    pub fn senses(&self, word: &str) -> Vec<Sense<'_>> {
        let stem = stem(word);
        let found = self.stems.binary_search_by(|(known, _)| (**known).cmp(&stem));
        found.into_iter().flat_map(|index| &self.stems[index].1).map(|&id| self.sense(id)).collect()
    }

    /// The measures of two synsets that are named as in `02084071-n`.
    #[doc(hidden)]
    pub fn compare_named(&self, names: [&str; 2]) -> Option<Relatedness> {
        let [a, b] = names.map(|name| {
            let key = packing::synset_key(name)?;
            let id = self.synsets.iter().position(|s| (s.part_of_speech, s.offset) == key)?;
            Some(self.sense(id as u32))
        });
        Some(self.compare(&a?, &b?))
    }

    pub fn compare(&self, a: &Sense<'_>, b: &Sense<'_>) -> Relatedness {
        let hirst_st_onge = a.reach.strength(&b.reach);
        let lesk = a.gloss.overlap(&b.gloss);
        Relatedness { hirst_st_onge, lesk, ..self.in_hierarchy(a, b).unwrap_or_default() }
    }

    fn sense(&self, id: u32) -> Sense<'_> {
        let synset = self.synset(id);
        let ancestors = self.ancestors(id);
        let reach = hirst_st_onge::Reach::of(id, self);
        let gloss = lesk::Gloss::of(synset, self);
        Sense { id, synset, ancestors, reach, gloss }
    }

    fn synset(&self, id: u32) -> &Synset {
        &self.synsets[id as usize]
    }

    fn ancestors(&self, id: u32) -> Distances {
        self.spread([(id, 0)].into(), u8::MAX, |synset| [&synset.hypernyms, &[]])
    }

    /// Adds to `distances` all that `links` lead to from there, up to a distance of `most`.
    fn spread(
        &self,
        mut distances: Distances,
        most: u8,
        links: fn(&Synset) -> [&[u32]; 2],
    ) -> Distances {
        let mut open = Vec::from_iter(distances.keys().copied());
        while let Some(id) = open.pop() {
            let Some(further) = distances[&id].checked_add(1).filter(|&next| next <= most) else {
                continue;
            };
            for &next in links(self.synset(id)).into_iter().flatten() {
                if distances.get(&next).is_none_or(|&known| further < known) {
                    distances.insert(next, further);
                    open.push(next);
                }
            }
        }
        distances
    }
}

fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::Portuguese).stem(word).into_owned()
}

#[cfg(any(test, feature = "testing"))]
impl Taxonomy {
    /// That of [`WordNet::small`](super::WordNet::small), with a few Portuguese words.
    pub fn small() -> Self {
        let words = "# A comment\n00000010-n\tlemma\tcachorro\n00000020-n\tlemma\tanimal\n\
            00000040-n\tlemma\tpoodle\n00000030-n\tlemma\tcanalha\n00000010-a\tlemma\tgrande\n";
        Self::from_bytes(&pack_taxonomy(&super::small_files(), words.as_bytes()).unwrap()).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inflected_word_reaches_its_synset() {
        let taxonomy = Taxonomy::small();
        let names = |word| Vec::from_iter(taxonomy.senses(word).iter().map(|s| &*s.synset.name));
        assert_eq!(names("cachorros"), ["dog"]);
        assert_eq!(names("gatos"), [""; 0]);
    }
}
