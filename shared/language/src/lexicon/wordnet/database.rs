//! Princeton's database files, as the manual pages wndb(5) and senseidx(5) describe them.

use std::collections::{BTreeMap, HashMap};

use sequitur_types::{Error, Result};

use super::{Database, FORMAT, Link, PartOfSpeech, Sense, Synset};

/// A synset's name in the files.
pub type Key = (PartOfSpeech, u32);

/// Packs WordNet's `data.*` files and its `index.sense` into a `wordnet.bin`.
pub fn pack_wordnet(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    build(files).map(|database| FORMAT.pack(&database))
}

pub(super) fn build(files: &[(String, Vec<u8>)]) -> Result<Database> {
    let entries = read(files, "data.", data_line)?;
    let numbers: HashMap<Key, u32> = entries.iter().map(|(key, _)| *key).zip(0..).collect();
    let number = |key: &Key| {
        let absent = || Error::damaged("WordNet", format!("it has no synset {}", key.1));
        numbers.get(key).copied().ok_or_else(absent)
    };

    let mut synsets = Vec::new();
    for ((part_of_speech, offset), pointers) in entries {
        let link =
            |(symbol, target): &(_, Key)| Ok(Link { symbol: *symbol, target: number(target)? });
        synsets.push(Synset {
            part_of_speech,
            offset,
            links: pointers.iter().map(link).collect::<Result<_>>()?,
        });
    }
    let mut senses = read(files, "index.sense", sense_line)?;
    senses.sort_by_key(|sense| sense.rank);
    let mut lemmas = BTreeMap::<_, Vec<_>>::new();
    for SenseLine { lemma, synset, count, .. } in senses {
        lemmas.entry(lemma).or_default().push(Sense { synset: number(&synset)?, count });
    }
    Ok(Database { lemmas: lemmas.into_iter().collect(), synsets })
}

/// The lines of the files whose names start so, but for the licence, which is indented.
pub fn read<T>(
    files: &[(String, Vec<u8>)],
    prefix: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Vec<T>> {
    let mut entries = Vec::new();
    for (name, contents) in files.iter().filter(|(name, _)| name.starts_with(prefix)) {
        let text =
            str::from_utf8(contents).map_err(|cause| Error::damaged(name, cause.to_string()))?;
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with(' ')) {
            let strange = || Error::damaged(name, format!("line {number} is not WordNet's"));
            entries.push(parse(line).ok_or_else(strange)?);
        }
    }
    Ok(entries)
}

type Pointer = ([u8; 2], Key);

/// `offset file pos words (word id)* pointers (symbol offset pos words)* …`
fn data_line(line: &str) -> Option<(Key, Vec<Pointer>)> {
    let fields: Vec<&str> = line.split(' ').collect();
    let [offset, _, pos, words, rest @ ..] = &fields[..] else { return None };
    let (count, rest) =
        rest.get(2 * usize::from(u8::from_str_radix(words, 16).ok()?)..)?.split_first()?;
    let pointer = |&[symbol, offset, pos, _]: &[&str; 4]| {
        let symbol = [*symbol.as_bytes().first()?, symbol.as_bytes().get(1).copied().unwrap_or(0)];
        Some((symbol, key(pos, offset)?))
    };
    let pointers = rest.as_chunks().0.get(..count.parse().ok()?)?;
    Some((key(pos, offset)?, pointers.iter().map(pointer).collect::<Option<_>>()?))
}

struct SenseLine {
    lemma: Box<str>,
    synset: Key,
    rank: u32,
    count: u32,
}

/// `lemma%pos:… offset rank count`
fn sense_line(line: &str) -> Option<SenseLine> {
    let [name, offset, rank, count] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let (lemma, kind) = name.split_once('%')?;
    Some(SenseLine {
        lemma: lemma.replace('_', " ").into(),
        synset: key(kind.get(..1)?, offset)?,
        rank: rank.parse().ok()?,
        count: count.parse().ok()?,
    })
}

/// Data files give the part of speech as a letter, and the sense index as a digit.
pub fn key(pos: &str, offset: &str) -> Option<Key> {
    let part_of_speech = match pos {
        "n" | "1" => PartOfSpeech::Noun,
        "v" | "2" => PartOfSpeech::Verb,
        "a" | "s" | "3" | "5" => PartOfSpeech::Adjective,
        "r" | "4" => PartOfSpeech::Adverb,
        _ => return None,
    };
    Some((part_of_speech, offset.parse().ok()?))
}
