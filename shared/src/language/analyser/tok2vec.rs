//! A vector for each token, from hashed embeddings and four convolutions over its neighbours.

use super::lexeme::Lexeme;
use super::stored::{Network, damaged};
use crate::tensor::{Linear, Matrix, Norm};
use crate::types::Result;

pub const WIDTH: usize = 96;
/// A maxout unit is the largest of this many linear ones.
const PIECES: usize = 3;
const DEPTH: usize = 4;

pub struct Tok2Vec {
    /// One for each of a lexeme's first few numbers.
    tables: Vec<Table>,
    mix: Maxout,
    convolutions: Vec<Maxout>,
}

/// Far fewer rows than there are words. An id's vector is the sum of the four rows that it hashes to.
struct Table {
    seed: u32,
    rows: Vec<f32>,
}

struct Maxout {
    linear: Linear,
    norm: Norm,
}

impl Tok2Vec {
    pub fn new(network: &mut Network<'_>) -> Result<Self> {
        let mut tables = Vec::new();
        while let Some(layer) = network.next_with("E") {
            tables.push(Table { seed: layer.seed()?, rows: layer.rows("E", WIDTH)? });
        }
        if !(1..=Lexeme::default().len()).contains(&tables.len()) {
            return Err(damaged("a network embeds other features than en_core_web_sm"));
        }
        let mut maxout = |vectors: usize| {
            let linear = network.next()?.linear(vectors * WIDTH, PIECES * WIDTH)?;
            Ok(Maxout { linear, norm: network.next()?.norm(WIDTH)? })
        };
        Ok(Self {
            mix: maxout(tables.len())?,
            convolutions: (0..DEPTH).map(|_| maxout(3)).collect::<Result<_>>()?,
            tables,
        })
    }

    /// `[tokens, WIDTH]`
    pub fn encode(&self, lexemes: &[Lexeme]) -> Matrix {
        let columns = self.tables.len() * WIDTH;
        let mut embedded = Matrix { columns, values: vec![0.0; lexemes.len() * columns] };
        for (row, lexeme) in embedded.values.chunks_mut(columns).zip(lexemes) {
            for ((vector, table), &id) in row.chunks_mut(WIDTH).zip(&self.tables).zip(lexeme) {
                table.add(id, vector);
            }
        }
        // Each convolution uses up a row of padding at both ends.
        let padding = [0.0; DEPTH * WIDTH];
        let mut x = [&padding[..], &self.mix.apply(&embedded), &padding].concat();
        for convolution in &self.convolutions {
            let windows: Vec<_> = x.windows(3 * WIDTH).step_by(WIDTH).collect();
            let mut next =
                convolution.apply(&Matrix { columns: 3 * WIDTH, values: windows.concat() });
            add(&mut next, &x[WIDTH..]);
            x = next;
        }
        Matrix { columns: WIDTH, values: x }
    }
}

impl Table {
    fn add(&self, id: u64, vector: &mut [f32]) {
        let (low, high) = mur3::murmurhash3_x64_128(&id.to_le_bytes(), self.seed);
        for key in [low, low >> 32, high, high >> 32] {
            let row = key as u32 as usize % (self.rows.len() / WIDTH);
            add(vector, &self.rows[row * WIDTH..]);
        }
    }
}

impl Maxout {
    /// `[rows, WIDTH]`, normalised.
    fn apply(&self, x: &Matrix) -> Vec<f32> {
        let mut y = maxout::<PIECES>(&self.linear.apply(x).values);
        y.chunks_mut(WIDTH).for_each(|row| self.norm.apply(row));
        y
    }
}

/// The largest of every `N` values.
pub fn maxout<const N: usize>(values: &[f32]) -> Vec<f32> {
    let largest = |unit: &[f32; N]| unit.iter().fold(unit[0], |a, &b| if b > a { b } else { a });
    values.as_chunks().0.iter().map(largest).collect()
}

pub fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

/// The index of the highest score that is `allowed`.
pub fn best(scores: &[f32], allowed: impl Fn(usize) -> bool) -> Option<usize> {
    let mut best = (None, f32::NEG_INFINITY);
    for (index, &score) in scores.iter().enumerate() {
        if score > best.1 && allowed(index) {
            best = (Some(index), score);
        }
    }
    best.0
}
