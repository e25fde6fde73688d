//! The analyser, the WordNets and the word vectors: packed from their published files once, and then kept in the cache.

use std::fs;

use anyhow::Result;
use sequitur::language::pack_analyser;
use sequitur::lexicon::{pack_taxonomy, pack_wordnet};
use sequitur::vectors::WordTable;
use sequitur::{Analyser, Parameters, Taxonomy, Vectors, WordNet};

use super::published::pretrained;
use super::resources::Resources;
use super::run::PARAMETERS_FILE;
use super::shipped;
use crate::files::{self, Files};

/// A resource in the form that the library reads.
pub struct Packed<T> {
    pub file: &'static str,
    pack: fn(&Resources) -> Result<Vec<u8>>,
    open: fn(&[u8]) -> sequitur::Result<T>,
}

pub const ANALYSER: Packed<Analyser> = Packed {
    file: "analyser.bin",
    pack: |resources| Ok(pack_analyser(&resources.files("en_core_web_sm")?)),
    open: Analyser::from_bytes,
};

pub const WORDNET: Packed<WordNet> = Packed {
    file: "wordnet.bin",
    pack: |resources| Ok(pack_wordnet(&resources.files("wordnet")?)?),
    open: WordNet::from_bytes,
};

pub const TAXONOMY: Packed<Taxonomy> = Packed {
    file: "taxonomy.bin",
    pack: |resources| {
        let words = resources.file("own-pt", "wn-data-por.tab")?;
        Ok(pack_taxonomy(&resources.files("wordnet")?, &words)?)
    },
    open: Taxonomy::from_bytes,
};

/// The encoder that `relations` takes its vectors from, unless it is given others.
pub const VECTOR_ENCODER: &str = "sentence-transformers/all-MiniLM-L6-v2";

pub const VECTORS: Packed<Vectors> = Packed {
    file: "vectors.bin",
    pack: |resources| word_table(VECTOR_ENCODER, char::is_alphabetic, resources),
    open: Vectors::from_bytes,
};

/// The same for `cnn` and `bilstm`.
pub const MULTILINGUAL_ENCODER: &str =
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// Of that encoder's fifty languages, the pieces that Portuguese could spell.
pub const PORTUGUESE_VECTORS: Packed<WordTable> = Packed {
    file: "vectors-pt.bin",
    pack: |resources| {
        let letters = |c: char| c.is_ascii_alphabetic() || "áàâãçéêíóôõúü".contains(c);
        word_table(MULTILINGUAL_ENCODER, letters, resources)
    },
    open: WordTable::unpack,
};

fn word_table(encoder: &str, letters: fn(char) -> bool, resources: &Resources) -> Result<Vec<u8>> {
    Ok(WordTable::of_encoder(encoder, pretrained(encoder, false, resources)?.0, letters)?.pack())
}

impl<T> Packed<T> {
    pub fn open(&self, resources: &Resources) -> Result<T> {
        Ok(self.load(resources)?.0)
    }

    pub fn file(&self, resources: &Resources) -> Result<(String, Vec<u8>)> {
        Ok((self.file.to_owned(), self.load(resources)?.1))
    }

    pub fn bytes(&self, resources: &Resources) -> Result<Vec<u8>> {
        Ok(self.load(resources)?.1)
    }

    /// A cached file that does not open is made again.
    fn load(&self, resources: &Resources) -> Result<(T, Vec<u8>)> {
        let path = resources.cache().join("tables").join(self.file);
        if let Ok(bytes) = fs::read(&path)
            && let Ok(opened) = (self.open)(&bytes)
        {
            return Ok((opened, bytes));
        }
        let bytes = (self.pack)(resources)?;
        let opened = (self.open)(&bytes)?;
        files::store_in_cache(&path, &bytes)?;
        Ok((opened, bytes))
    }
}

/// The files that the transparent methods read.
pub fn files(parameters: &Parameters, resources: &Resources) -> Result<Files> {
    Ok(vec![
        ("idf.txt".to_owned(), shipped::file("idf.txt").to_vec()),
        (PARAMETERS_FILE.to_owned(), parameters.to_bytes()),
        ANALYSER.file(resources)?,
        WORDNET.file(resources)?,
    ])
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value, json};

    use super::*;

    #[test]
    fn the_measures_that_nltk_has_equal_its_values() {
        let wordnet = Resources::from_environment(false).unwrap().files("wordnet").unwrap();
        let taxonomy = Taxonomy::from_bytes(&pack_taxonomy(&wordnet, b"").unwrap()).unwrap();
        for line in include_str!("../../../tests/fixtures/wordnet-nltk.jsonl").lines() {
            let (a, b, theirs): (&str, &str, Map<String, Value>) =
                serde_json::from_str(line).unwrap();
            let ours = json!(taxonomy.compare_named([a, b]).unwrap());
            for (measure, value) in theirs {
                let [ours, theirs] =
                    [&ours[&measure], &value].map(|x| x.as_f64().unwrap_or(f64::MAX));
                assert!((ours - theirs).abs() < 1e-8, "{measure} is {ours} for {line}");
            }
        }
    }
}
