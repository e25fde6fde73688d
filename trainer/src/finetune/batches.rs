//! The order of the pairs, and the tensors of a step.

use std::ops::Range;

use burn::tensor::{Device, Int, Tensor};
use sequitur::encoder::Architecture;

use super::counts::{self, Event};
use super::objective::EXCLUDED;
use super::training_set::Item;
use super::weights::matrix;

/// Batches whose pairs are sorted by length together. More would pad less, and mix less.
const BATCHES_SORTED_TOGETHER: usize = 32;
/// A GPU has kernels tuned and buffers kept by shape, so it is given few.
const PADDED_LENGTHS: [usize; 8] = [32, 48, 64, 96, 128, 192, 256, 512];

/// Every random choice follows from the seed and a count, so a checkpoint needs no other state.
pub fn rng(seed: u32, count: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(seed) << 32 | count as u64).fork()
}

/// An epoch's batches in random order, each of items that are about as long.
pub fn shuffled<T>(
    items: &[T],
    length: fn(&T) -> usize,
    size: usize,
    mut rng: fastrand::Rng,
) -> Vec<Vec<&T>> {
    let mut order: Vec<_> = items.iter().collect();
    rng.shuffle(&mut order);
    for group in order.chunks_mut(size.saturating_mul(BATCHES_SORTED_TOGETHER)) {
        group.sort_by_key(|item| length(item));
    }
    let mut batches: Vec<_> = order.chunks(size).map(<[_]>::to_vec).collect();
    rng.shuffle(&mut batches);
    batches
}

pub fn padded_length(tokens: usize) -> usize {
    PADDED_LENGTHS.into_iter().find(|&length| length >= tokens).unwrap_or(tokens)
}

/// The pairs' tokens one after another, so that each linear layer is a single matrix product.
pub struct Batch {
    /// Each token's row in the tables of words, of positions and of token types.
    pub lookups: [Tensor<1, Int>; 3],
    /// How many layers have read the tokens already, and what those made of them.
    pub states: Option<(usize, Tensor<2>)>,
    /// The rows of the longest pair, with any padding.
    pub length: usize,
    /// Each pair's rows. Any in between are padding.
    pub pairs: Vec<Range<usize>>,
    /// `[pairs, length]`, on a GPU: 0 for a token, and [`EXCLUDED`] for padding.
    pub mask: Option<Tensor<2>>,
    /// The row of each pair's first token.
    pub firsts: Tensor<1, Int>,
    /// `[pairs, labels]`
    pub target: Tensor<2>,
    /// `[pairs, labels]`, if any pair is held or taught: its shares, or zeros.
    pub shares: Option<Tensor<2>>,
    /// `[pairs, 1]`
    pub weights: Tensor<2>,
}

impl Batch {
    /// `words` has the id of each row of the word table, in order. A GPU's batch is `filled_to` a
    /// number of pairs, with copies of the first that have no weight.
    pub fn new(
        items: &[&Item],
        words: &[u32],
        architecture: &Architecture,
        filled_to: Option<usize>,
        device: &Device,
    ) -> Self {
        let longest = items.iter().map(|item| item.tokens()).max().unwrap_or(0);
        let padded = filled_to.map(|_| padded_length(longest));
        let mut weights = Vec::from_iter(items.iter().map(|item| item.weight));
        let mut items = items.to_vec();
        items.resize(items.len().max(filled_to.unwrap_or(0)), items[0]);
        weights.resize(items.len(), 0.0);
        let mut lookups = <[Vec<i32>; 3]>::default();
        let mut pairs = Vec::new();
        for Item { encoding, .. } in &items {
            let start = lookups[0].len();
            for (index, (id, &kind)) in encoding.ids.iter().zip(&encoding.types).enumerate() {
                let rows = [
                    words.binary_search(id).expect("the table has the words of every item"),
                    architecture.first_position() + index,
                    (kind as usize).min(architecture.type_vocab_size.saturating_sub(1)),
                ];
                lookups.iter_mut().zip(rows).for_each(|(all, row)| all.push(row as i32));
            }
            pairs.push(start..lookups[0].len());
            if let Some(length) = padded {
                lookups.iter_mut().for_each(|all| all.resize(start + length, 0));
            }
        }
        let indices = |rows: Vec<i32>| Tensor::from_data(&rows[..], device);
        let targets = items.iter().flat_map(|item| &item.target).copied().collect();
        let labels = items[0].target.len();
        let shares = Vec::from_iter(items.iter().map(|item| item.shares.as_ref()?.get()));
        let row = |shares: &Option<&Vec<f32>>| shares.cloned().unwrap_or_else(|| vec![0.0; labels]);
        Self {
            shares: (shares.iter().any(Option::is_some))
                .then(|| matrix(shares.iter().flat_map(row).collect(), labels, device)),
            lookups: lookups.map(indices),
            states: None,
            length: padded.unwrap_or(longest),
            firsts: indices(pairs.iter().map(|rows| rows.start as i32).collect()),
            mask: padded.map(|length| mask(&pairs, length, device)),
            pairs,
            target: matrix(targets, labels, device),
            weights: matrix(weights, 1, device),
        }
    }
}

fn mask(pairs: &[Range<usize>], length: usize, device: &Device) -> Tensor<2> {
    counts::add(Event::MaskUpload, 1);
    let mut mask = vec![EXCLUDED; pairs.len() * length];
    pairs.iter().for_each(|rows| mask[rows.clone()].fill(0.0));
    matrix(mask, length, device)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_epoch_has_every_pair_once_in_an_order_of_its_own() {
        let lengths = Vec::from_iter(1..=47);
        let epoch = |number| shuffled(&lengths, |&length| length, 10, rng(0, number));
        let mut all: Vec<_> = epoch(0).concat().into_iter().copied().collect();
        all.sort();
        assert_eq!((epoch(0).len(), &all), (5, &lengths));
        assert!(epoch(0) == epoch(0) && epoch(0) != epoch(1));
    }
}
