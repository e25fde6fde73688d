//! One head's attention, in f32.

use std::cell::Cell;

use sequitur_tensor::int8::kernels::{PANEL, Sums};
use sequitur_tensor::lanes::{self, LANES, Lanes};
use sequitur_tensor::product::{GROUP, Rows};

use crate::families::deberta::{Positions, scale};

/// The queries, keys and values of all heads, side by side: `[panels][tokens]`.
#[derive(Clone, Copy)]
pub struct Projections<'a> {
    pub panels: &'a [Sums],
    pub tokens: usize,
    /// The width of each of the three, with its padding.
    pub stride: usize,
    pub positions: Option<&'a Positions>,
}

impl<'a> Projections<'a> {
    /// Each token's `width` columns from `first` on. They are read in place, unless they lie in
    /// several panels and must be joined in `copy`.
    #[inline(always)]
    fn columns(self, first: usize, width: usize, copy: &'a mut Vec<f32>) -> Rows<'a> {
        let from = |column: usize| {
            let panel = &self.panels[column / PANEL * self.tokens..][..self.tokens];
            &bytemuck::cast_slice::<_, f32>(panel)[column % PANEL..]
        };
        if first % PANEL + width <= PANEL {
            return Rows { values: from(first), count: self.tokens, stride: PANEL, width };
        }
        copy.clear();
        for token in 0..self.tokens {
            copy.extend((first..first + width).map(|column| from(column)[token * PANEL]));
        }
        Rows { values: copy, count: self.tokens, stride: width, width }
    }
}

/// What a head works in. Each thread has one, which so stays in its cache from head to head.
#[derive(Default)]
struct Scratch {
    /// For the queries, the keys and the values.
    copies: [Vec<f32>; 3],
    /// `[keys / LANES][width]`
    keys: Vec<Lanes>,
    /// `[width / LANES][keys]`
    values: Vec<Lanes>,
    /// What relative positions add: `[queries][keys]`.
    terms: Vec<f32>,
    /// `[GROUP][keys / LANES]`
    scores: Vec<Lanes>,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// A head's results.
#[derive(Default)]
pub struct Head {
    /// `[queries][width / LANES]`
    context: Vec<Lanes>,
    /// `[kept queries][keys]`
    pub weights: Vec<f32>,
}

impl Head {
    /// Lets the first `queries` tokens attend, on the `width` columns from `first` on, and keeps the
    /// weights of the first `kept`.
    #[inline(always)]
    pub fn attend(
        &mut self,
        all: Projections<'_>,
        first: usize,
        width: usize,
        [queries, kept]: [usize; 2],
    ) {
        let mut scratch = SCRATCH.take();
        let Scratch { copies: [query, key, value], keys, values, terms, scores } = &mut scratch;
        let query = Rows { count: queries, ..all.columns(first, width, query) };
        let key = all.columns(all.stride + first, width, key);
        let value = all.columns(2 * all.stride + first, width, value);
        let tokens = all.tokens;
        let across = width.div_ceil(LANES);
        let along = tokens.div_ceil(LANES);

        let scale = scale(width, all.positions);
        keys.clear();
        key.transpose(scale, keys);
        value.cut(values);
        if let Some(positions) = all.positions {
            positions.terms(first, query, key, terms);
        }

        scores.resize(GROUP * along, [0.0; LANES]);
        self.context.resize(queries.next_multiple_of(GROUP) * across, [0.0; LANES]);
        self.weights.clear();
        for (group, context) in self.context.chunks_mut(GROUP * across).enumerate() {
            query.multiply(group * GROUP, keys, width, scores);
            for (row, query) in scores.chunks_mut(along).zip(group * GROUP..queries) {
                let (own, padding) = row.as_flattened_mut().split_at_mut(tokens);
                padding.fill(f32::MIN);
                if all.positions.is_some() {
                    for (score, term) in own.iter_mut().zip(&terms[query * tokens..]) {
                        *score += scale * term;
                    }
                }
                lanes::softmax(row);
                if query < kept {
                    self.weights.extend(&row.as_flattened()[..tokens]);
                }
            }
            let count = GROUP.min(queries - group * GROUP);
            Rows { values: scores.as_flattened(), count, stride: along * LANES, width: tokens }
                .multiply(0, values, tokens, context);
        }
        SCRATCH.set(scratch);
    }

    #[inline(always)]
    pub fn context(&self, query: usize, width: usize) -> &[f32] {
        &self.context[query * width.div_ceil(LANES)..].as_flattened()[..width]
    }
}

#[cfg(test)]
mod tests {
    use sequitur_tensor::Matrix;

    use super::*;
    use crate::families::architecture::Architecture;
    use crate::families::deberta::FARTHEST;

    /// Heads of 40 columns end inside a strip, and the second lies in two panels.
    const WIDTH: usize = 40;
    const STRIDE: usize = 2 * PANEL;

    fn dot(a: &[f32], b: &[f32]) -> f32 {
        a[..WIDTH].iter().zip(b).map(|(a, b)| a * b).sum()
    }

    #[test]
    fn a_head_with_relative_positions_follows_its_definition() {
        let architecture: Architecture = serde_json::from_value(serde_json::json!({
            "model_type": "deberta-v2", "hidden_act": "gelu", "hidden_size": 3 * WIDTH,
            "intermediate_size": 1, "num_hidden_layers": 1, "num_attention_heads": 3, "vocab_size": 1,
            "max_position_embeddings": 64, "type_vocab_size": 0, "pad_token_id": 0,
            "layer_norm_eps": 1.0, "position_buckets": 20,
        }))
        .unwrap();
        let mut rng = fastrand::Rng::with_seed(8);
        let mut random = |rows| Vec::from_iter((0..rows * 3 * STRIDE).map(|_| rng.f32() - 0.5));
        let table = Matrix { columns: 3 * STRIDE, values: random(40) };
        let positions = Positions::new(&table, &architecture);

        for (tokens, queries, first) in
            [(1, 1, 0), (37, 37, WIDTH), (37, 1, 0), (70, 70, 2 * WIDTH)]
        {
            let x = random(tokens);
            let rows = bytemuck::cast_slice::<_, Sums>(&x);
            let panels =
                Vec::from_iter((0..6).flat_map(|at| rows[at..].iter().step_by(6).copied()));
            let all = Projections {
                panels: &panels,
                tokens,
                stride: STRIDE,
                positions: Some(&positions),
            };
            let mut head = Head::default();
            head.attend(all, first, WIDTH, [queries; 2]);

            let at = |row: usize, part: usize| (3 * row + part) * STRIDE + first;
            for query in 0..queries {
                let powers = Vec::from_iter((0..tokens).map(|key| {
                    let row = positions.buckets[FARTHEST + query - key] as usize;
                    let score = dot(&x[at(query, 0)..], &x[at(key, 1)..])
                        + dot(&x[at(query, 0)..], &table.values[at(row, 1)..])
                        + dot(&table.values[at(row, 0)..], &x[at(key, 1)..]);
                    (score / (3.0 * WIDTH as f32).sqrt()).exp()
                }));
                let weight = |key: usize| powers[key] / powers.iter().sum::<f32>();
                for key in 0..tokens {
                    assert!((head.weights[query * tokens + key] - weight(key)).abs() < 1e-6);
                }
                for (column, actual) in head.context(query, WIDTH).iter().enumerate() {
                    let terms = (0..tokens).map(|key| weight(key) * x[at(key, 2) + column]);
                    assert!((actual - terms.sum::<f32>()).abs() < 1e-5);
                }
            }
        }
    }
}
