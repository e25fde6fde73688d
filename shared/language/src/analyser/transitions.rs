//! What the parser and the entity recogniser share: a network that looks at a few tokens and
//! chooses the next move.

use std::collections::BTreeMap;

use sequitur_tensor::lanes::{LANES, Lanes, add_multiple, vectorized};
use sequitur_tensor::{Linear, Matrix};
use sequitur_types::Result;
use serde::Deserialize;

use super::stored::{Files, Network, damaged};
use super::tok2vec::{WIDTH, add, best, maxout};

const HIDDEN: usize = 64;
const PIECES: usize = 2;
/// What one token in one slot adds to the hidden layer.
const SHARE: usize = HIDDEN * PIECES;

pub struct Move<Kind> {
    pub kind: Kind,
    pub label: String,
}

/// Chooses among moves by the tokens in `SLOTS` places of the state.
pub struct Chooser<Kind, const SLOTS: usize> {
    moves: Vec<Move<Kind>>,
    narrow: Linear,
    shares: Linear,
    /// The shares of an empty slot: `[SLOTS, SHARE]`.
    absent: Vec<f32>,
    bias: Vec<f32>,
    /// `[HIDDEN, moves]`, so that the scores are a sum of rows.
    output: Vec<Lanes>,
    output_bias: Vec<Lanes>,
}

impl<Kind: Copy, const SLOTS: usize> Chooser<Kind, SLOTS> {
    /// `kinds` are in the order in which the file `moves` numbers them.
    pub fn new(
        files: &Files<'_>,
        moves: &str,
        kinds: &[Kind],
        network: &mut Network<'_>,
    ) -> Result<Self> {
        let moves = read_moves(files, moves, kinds)?;
        let hidden = network.next()?;
        let output = network.next()?;
        let narrow = network.next()?;
        let shares = hidden.floats("W", SLOTS * SHARE * HIDDEN)?;
        let by_move = output.floats("W", moves.len() * HIDDEN)?;
        Ok(Self {
            narrow: narrow.linear(WIDTH, HIDDEN)?,
            shares: Linear::new(&shares, vec![0.0; SLOTS * SHARE]),
            absent: hidden.floats("pad", SLOTS * SHARE)?,
            bias: hidden.floats("b", SHARE)?,
            output: (0..HIDDEN)
                .flat_map(|unit| {
                    in_lanes(by_move.iter().skip(unit).step_by(HIDDEN).copied().collect())
                })
                .collect(),
            output_bias: in_lanes(output.floats("b", moves.len())?),
            moves,
        })
    }

    /// Each token's share in each slot, `[tokens, SLOTS × SHARE]`, computed once for all steps.
    pub fn prepare(&self, vectors: &Matrix) -> Matrix {
        self.shares.apply(&self.narrow.apply(vectors))
    }

    /// The best of the moves that are `allowed`, given the token in each slot.
    pub fn choose(
        &self,
        shares: &Matrix,
        slots: [Option<usize>; SLOTS],
        allowed: impl Fn(&Move<Kind>) -> bool,
    ) -> Option<&Move<Kind>> {
        let mut scores = self.output_bias.clone();
        vectorized(
            #[inline(always)]
            || {
                let mut sum = [0.0; SHARE];
                sum.copy_from_slice(&self.bias);
                for (slot, token) in slots.into_iter().enumerate() {
                    let row = token
                        .map_or(&self.absent[..], |token| &shares.values[token * shares.columns..]);
                    add(&mut sum, &row[slot * SHARE..][..SHARE]);
                }
                let rows = self.output.chunks_exact(scores.len());
                for (unit, weights) in maxout::<HIDDEN, PIECES>(&sum).into_iter().zip(rows) {
                    for (scores, weights) in scores.iter_mut().zip(weights) {
                        *scores = add_multiple(*scores, unit, *weights);
                    }
                }
            },
        );
        let scores = &scores.as_flattened()[..self.moves.len()];
        best(scores, |index| allowed(&self.moves[index])).map(|index| &self.moves[index])
    }
}

/// With zeros to fill the last.
fn in_lanes(mut values: Vec<f32>) -> Vec<Lanes> {
    values.resize(values.len().next_multiple_of(LANES), 0.0);
    values.as_chunks().0.to_vec()
}

/// The moves in the order of their scores: by kind, then from the label commonest in training down.
fn read_moves<Kind: Copy>(
    files: &Files<'_>,
    name: &str,
    kinds: &[Kind],
) -> Result<Vec<Move<Kind>>> {
    #[derive(Deserialize)]
    struct Stored<'a> {
        moves: &'a str,
    }
    let counts: BTreeMap<usize, BTreeMap<String, u64>> =
        serde_json::from_str(files.read::<Stored<'_>>(name)?.moves).map_err(damaged)?;
    let mut moves = Vec::new();
    for (number, labels) in counts {
        let kind =
            *kinds.get(number).ok_or_else(|| damaged(format!("{name} has an unknown move")))?;
        let mut labels = Vec::from_iter(labels);
        labels.sort_by_key(|&(_, count)| count);
        moves.extend(labels.into_iter().rev().map(|(label, _)| Move { kind, label }));
    }
    Ok(moves)
}
