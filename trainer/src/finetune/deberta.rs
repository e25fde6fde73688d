//! DeBERTa's relative positions and its convolution, in burn.

use std::cell::OnceCell;

use burn::tensor::{Device, Int, Tensor, TensorData};

/// The rows of the position table that a batch's distances fall in.
pub struct Distances {
    /// The first of them, and how many they are.
    pub rows: [usize; 2],
    /// That of each distance in the batch, with 0 in the middle, counted from that first.
    pub of_distances: Vec<u32>,
    /// The same for a padded batch on its device: `[1, 1, queries, keys]`.
    of_pairs: OnceCell<Tensor<4, Int>>,
}

impl Distances {
    /// `buckets` has the row of each distance, with that of 0 in the middle.
    pub fn new(buckets: &[u32], length: usize) -> Self {
        let reached = &buckets[buckets.len() / 2 + 1 - length..][..2 * length - 1];
        let first = reached[0];
        let last = reached[reached.len() - 1];
        Self {
            rows: [first, last + 1 - first].map(|n| n as usize),
            of_distances: reached.iter().map(|row| row - first).collect(),
            of_pairs: OnceCell::new(),
        }
    }

    fn of_pairs(&self, length: usize, device: &Device) -> Tensor<4, Int> {
        let row = |at: usize| self.of_distances[length - 1 + at / length - at % length] as i32;
        let rows =
            || TensorData::new((0..length * length).map(row).collect(), [1, 1, length, length]);
        self.of_pairs.get_or_init(|| Tensor::from_data(rows(), device)).clone()
    }

    /// What positions add to the scores of `query` and `key`, `[pairs, heads, queries or keys, width]`.
    /// `projected` has their own queries and keys, `[rows, hidden]`.
    pub fn terms(&self, [query, key]: [Tensor<4>; 2], projected: [Tensor<2>; 2]) -> Tensor<4> {
        let [pairs, heads, queries, width] = query.dims();
        let keys = key.dims()[2];
        let [own_query, own_key] = projected
            .map(|flat| flat.reshape([1, self.rows[1], heads, width]).permute([0, 2, 3, 1]));
        let rows = self.of_pairs(keys, &key.device());
        let rows = rows.narrow(2, 0, queries).expand([pairs, heads, queries, keys]);
        let to_positions = query.matmul(own_key).gather(3, rows.clone());
        to_positions + key.matmul(own_query).gather(3, rows.transpose()).transpose()
    }
}

/// Each token's window of neighbours, `[tokens, hidden × window]`, with zeros past its pair's ends.
pub fn windows(x: Tensor<2>, pairs: &[std::ops::Range<usize>], window: usize) -> Tensor<2> {
    let [tokens, hidden] = x.dims();
    let device = x.device();
    let neighbour = |at: usize| {
        let token = at / window;
        let pair = &pairs[pairs.partition_point(|pair| pair.start <= token) - 1];
        (token + at % window).checked_sub(window / 2).filter(|row| pair.contains(row))
    };
    let rows =
        Vec::from_iter((0..tokens * window).map(|at| neighbour(at).unwrap_or(tokens) as i32));
    let padded = Tensor::cat(vec![x, Tensor::zeros([1, hidden], &device)], 0);
    let selected = padded.select(0, Tensor::from_data(&rows[..], &device));
    selected.reshape([tokens, window, hidden]).transpose().reshape([tokens, hidden * window])
}
