//! A text as the numbers that a labeller has weights for: its words, a constant, and its sentence vector.
//!
//! A saved labeller goes by these rows, so a change here is a new version of its format.

use unicode_segmentation::UnicodeSegmentation;

/// Words and pairs of words share so many rows, by their hashes. A labeller thus holds no text.
pub const WORD_ROWS: usize = 8192;
pub const CONSTANT_ROW: usize = WORD_ROWS;
pub const FIRST_VECTOR_ROW: usize = CONSTANT_ROW + 1;

/// Each row that is not 0, with its value.
pub type Inputs = Vec<(usize, f32)>;

/// Its words, as a vector of length 1.
pub fn words(text: &str) -> Inputs {
    let text = text.to_lowercase();
    let row = |key: &str| crc32fast::hash(key.as_bytes()) as usize % WORD_ROWS;
    let mut rows = Vec::new();
    // The first word has a pair too, since how a text opens tells what it wants.
    let mut before = "";
    for word in text.split_word_bounds().filter(|word| !word.trim().is_empty()) {
        rows.extend([row(word), row(&format!("{before} {word}"))]);
        before = word;
    }
    rows.sort_unstable();
    rows.dedup();
    let value = (rows.len() as f32).sqrt().recip();
    rows.into_iter().map(|row| (row, value)).collect()
}

pub fn all(text: &str, vector: &[f32]) -> Inputs {
    let rest = (CONSTANT_ROW..).zip([1.0].into_iter().chain(vector.iter().copied()));
    words(text).into_iter().chain(rest).collect()
}

/// Adds to each of the `sums` what the `inputs` give it. `weights` has a row of that length for each input.
#[inline(always)]
pub fn add_products(sums: &mut [f32], inputs: &[(usize, f32)], weights: &[f32]) {
    let width = sums.len();
    for &(row, value) in inputs {
        let weights = weights.get(row * width..(row + 1) * width).unwrap_or_default();
        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
    }
}
