//! Static vectors: a row of small integers for each word, or for each piece of a word.

use std::collections::HashMap;

use bytes::Bytes;
use sequitur_encoder::Pretrained;
use sequitur_tensor::table::{Part, Table, encode, row_bytes};
use sequitur_types::storage::Format;
use sequitur_types::{Error, Result};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format::new("sequitur-vectors", 1, "vectors.bin");

/// What marks a piece that goes on a word. No word of a file has it, since it ends one there.
const INNER: char = ' ';

/// More would hardly move a cosine, and the page downloads the table.
const PACKED_BITS: usize = 4;

/// A longer word is not cut into pieces, which takes time as its square.
const LONGEST_WORD: usize = 100;

pub const MOST_COLUMNS: usize = 10_000;

/// A vector for each of some words, or pieces of words.
pub struct WordTable {
    /// But for its codes, which `values` shares.
    stored: Rows,
    rows: HashMap<String, usize>,
    codes: Bytes,
    values: Table,
}

/// A table as it is built and stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rows {
    name: String,
    pub columns: usize,
    bits: usize,
    pub words: Vec<String>,
    scales: Vec<f32>,
    #[serde(with = "serde_bytes")]
    codes: Vec<u8>,
}

impl Rows {
    pub fn new(name: &str, columns: usize, bits: usize) -> Self {
        let (words, scales, codes) = Default::default();
        Self { name: name.to_owned(), columns, bits, words, scales, codes }
    }

    pub fn push(&mut self, word: String, vector: &[f32]) {
        let (codes, scales) = encode(vector, self.columns, self.bits);
        self.words.push(word);
        self.codes.extend(codes);
        self.scales.extend(scales);
    }
}

impl From<Rows> for WordTable {
    /// Letter case is dropped. Of two spellings the first stays, since files list the commonest first.
    fn from(mut stored: Rows) -> Self {
        let rows =
            stored.words.iter().enumerate().rev().map(|(row, word)| (word.to_lowercase(), row));
        let rows = rows.collect();
        let codes = Bytes::from(std::mem::take(&mut stored.codes));
        let parts = vec![Part { bits: stored.bits, rows: codes.clone() }];
        Self { values: Table::Coded { parts, scales: stored.scales.clone() }, stored, rows, codes }
    }
}

impl WordTable {
    /// An encoder's word table: those of its pieces that are in lower case, and all of such `letters`.
    pub fn of_encoder(name: &str, encoder: Pretrained, letters: fn(char) -> bool) -> Result<Self> {
        let encoder = encoder.headless()?;
        let mut table = None;
        for (text, opens_word, vector) in encoder.pieces() {
            if text.chars().all(letters) && text == text.to_lowercase() {
                let rows = table.get_or_insert_with(|| Rows::new(name, vector.len(), PACKED_BITS));
                rows.push(if opens_word { text } else { format!("{INNER}{text}") }, vector);
            }
        }
        table.map(Self::from).ok_or(Error::UnsupportedModel("its tokenizer has no words".into()))
    }

    /// Where it comes from.
    pub fn name(&self) -> &str {
        &self.stored.name
    }

    /// The length of a vector.
    pub fn columns(&self) -> usize {
        self.stored.columns
    }

    /// Its `vectors.bin`.
    pub fn pack(&self) -> Vec<u8> {
        FORMAT.pack(&Rows { codes: self.codes.to_vec(), ..self.stored.clone() })
    }

    /// Reads one.
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let rows: Rows = FORMAT.unpack(bytes)?;
        let is_sound = (2..=8).contains(&rows.bits)
            && (1..=MOST_COLUMNS).contains(&rows.columns)
            && rows.scales.len() == rows.words.len()
            && rows.scales.iter().all(|scale| scale.is_finite())
            && row_bytes(rows.columns, rows.bits).checked_mul(rows.words.len())
                == Some(rows.codes.len());
        if is_sound {
            Ok(rows.into())
        } else {
            Err(Error::damaged(FORMAT.file, "its sizes disagree"))
        }
    }

    /// The sum of a word's pieces, each the longest that fits, or zeros if they do not spell it.
    pub fn vector(&self, word: &str) -> Vec<f32> {
        let mut vector = vec![0.0; self.columns()];
        for row in self.pieces(word).unwrap_or_default() {
            self.values.add_to(row, &mut vector);
        }
        vector
    }

    fn pieces(&self, word: &str) -> Option<Vec<usize>> {
        let mut rest = Some(word).filter(|word| word.len() <= LONGEST_WORD)?;
        let mut rows = Vec::new();
        while !rest.is_empty() {
            let mark = if rows.is_empty() { String::new() } else { INNER.into() };
            let mut splits = (1..=rest.len()).rev().filter_map(|end| rest.split_at_checked(end));
            let (row, after) = splits.find_map(|(piece, after)| {
                Some((*self.rows.get(&format!("{mark}{piece}"))?, after))
            })?;
            rows.push(row);
            rest = after;
        }
        Some(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_the_sum_of_its_longest_pieces() {
        let mut rows = Rows::new("toy", 3, 8);
        for (word, vector) in
            [("Sun", [1., 0., 0.]), ("sun", [5.; 3]), ("su", [9.; 3]), (" lit", [0., 2., 0.])]
        {
            rows.push(word.to_owned(), &vector);
        }
        let table = WordTable::unpack(&FORMAT.pack(&rows)).unwrap();
        let vector = |word| Vec::from_iter(table.vector(word).into_iter().map(f32::round));
        assert_eq!(vector("sunlit"), [1.0, 2.0, 0.0]);
        assert_eq!([vector("lit"), vector("sunny"), vector("é")], [[0.0; 3]; 3]);

        rows.columns = 4;
        assert!(matches!(WordTable::unpack(&FORMAT.pack(&rows)), Err(Error::Damaged { .. })));
    }
}
