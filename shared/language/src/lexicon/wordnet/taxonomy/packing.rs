//! Making a taxonomy of Princeton's files and OpenWordNet-PT's.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use sequitur_types::{Error, Result};

use super::{FORMAT, MOST_SENSES, Synset, Taxonomy, stem};
use crate::lexicon::is_stop_word;
use crate::lexicon::wordnet::database::{Key, build, key, read};
use crate::lexicon::wordnet::{Database, Link};

const WORDS_FILE: &str = "wn-data-por.tab";

/// Packs WordNet's files, as `pack_wordnet` takes them, and OpenWordNet-PT's table of `words`.
pub fn pack_taxonomy(files: &[(String, Vec<u8>)], words: &[u8]) -> Result<Vec<u8>> {
    let Database { lemmas, synsets } = build(files)?;
    // Every synset counts once more than it was seen, so that none is impossible.
    let mut counts = vec![1_u64; synsets.len()];
    for sense in lemmas.iter().flat_map(|(_, senses)| senses) {
        counts[sense.synset as usize] += u64::from(sense.count);
    }

    let mut numbers = HashMap::new();
    let mut number = |word: &str| {
        let next = numbers.len() as u32;
        *numbers.entry(word.to_owned()).or_insert(next)
    };
    let synsets =
        synsets.iter().zip(read(files, "data.", description)?).map(|(synset, (name, gloss))| {
            let linked = |symbols: &[u8]| {
                let links =
                    synset.links.iter().filter(|Link { symbol, .. }| symbols.contains(&symbol[0]));
                links.map(|link| link.target).collect()
            };
            let words = gloss.split(|c: char| !c.is_alphanumeric());
            Synset {
                part_of_speech: synset.part_of_speech,
                offset: synset.offset,
                name: name.into(),
                depth: [0; 2],
                content: 0.0,
                hypernyms: linked(b"@"),
                wholes: linked(b"#"),
                neighbours: linked(b"!&^=\\"),
                gloss: words
                    .filter(|word| !word.is_empty() && !is_stop_word(word))
                    .map(&mut number)
                    .collect(),
            }
        });
    let mut taxonomy = Taxonomy { synsets: synsets.collect(), depths: [0; 4], stems: Vec::new() };
    taxonomy.measure_depths();
    taxonomy.measure_content(&counts);
    taxonomy.stems = taxonomy.stems_of(words, &counts)?;
    Ok(FORMAT.pack(&taxonomy))
}

/// The first word of a line of data, and its definition without the examples.
fn description(line: &str) -> Option<(String, String)> {
    let (fields, gloss) = line.split_once('|').unwrap_or((line, ""));
    Some((fields.split(' ').nth(4)?.to_lowercase(), gloss.split('"').next()?.to_lowercase()))
}

/// Of a name such as `02084071-n`.
pub fn synset_key(name: &str) -> Option<Key> {
    name.split_once('-').and_then(|(offset, part)| key(part, offset))
}

impl Taxonomy {
    fn measure_depths(&mut self) {
        for id in 0..self.synsets.len() {
            let depth = self.depth(id as u32, &mut Vec::new());
            let deepest = &mut self.depths[self.synsets[id].part_of_speech as usize];
            *deepest = depth[1].max(*deepest);
            self.synsets[id].depth = depth;
        }
    }

    /// Two of Princeton's verbs are each the other's hypernym, so the `path` so far is kept clear of.
    fn depth(&self, id: u32, path: &mut Vec<u32>) -> [u8; 2] {
        path.push(id);
        let mut depth = None;
        for &above in &self.synset(id).hypernyms {
            if !path.contains(&above) {
                let [least, most] = self.depth(above, path).map(|links| links.saturating_add(1));
                depth = Some(
                    depth.map_or([least, most], |[a, b]: [u8; 2]| [a.min(least), b.max(most)]),
                );
            }
        }
        path.pop();
        depth.unwrap_or([0; 2])
    }

    fn measure_content(&mut self, counts: &[u64]) {
        let mut under = vec![0; counts.len()];
        let mut totals = [0; 4];
        for (id, count) in counts.iter().enumerate() {
            self.ancestors(id as u32).into_keys().for_each(|above| under[above as usize] += count);
            totals[self.synsets[id].part_of_speech as usize] += count;
        }
        for (synset, under) in self.synsets.iter_mut().zip(under) {
            synset.content = (totals[synset.part_of_speech as usize] as f64 / under as f64).ln();
        }
    }

    /// A line is a synset's name, `lemma` and a word, between tabs. Phrases are left out.
    fn stems_of(&self, table: &[u8], counts: &[u64]) -> Result<Vec<(Box<str>, Vec<u32>)>> {
        let table =
            str::from_utf8(table).map_err(|cause| Error::damaged(WORDS_FILE, cause.to_string()))?;
        let keys = self.synsets.iter().map(|synset| (synset.part_of_speech, synset.offset));
        let ids: HashMap<Key, u32> = keys.zip(0..).collect();
        let mut stems = BTreeMap::<Box<str>, Vec<u32>>::new();
        for (line, number) in table.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
            let [name, "lemma", word] = Vec::from_iter(line.split('\t'))[..] else { continue };
            let strange = || {
                Error::damaged(WORDS_FILE, format!("line {number} names no synset of WordNet 3.0"))
            };
            let id = synset_key(name).and_then(|key| ids.get(&key)).ok_or_else(strange)?;
            if !word.contains(' ') {
                stems.entry(stem(&word.to_lowercase()).into()).or_default().push(*id);
            }
        }
        for senses in stems.values_mut() {
            senses.sort_by_key(|&id| (Reverse(counts[id as usize]), id));
            senses.dedup();
            senses.truncate(MOST_SENSES);
        }
        Ok(stems.into_iter().collect())
    }
}
