//! A vector for each token, from hashed embeddings and four convolutions over its neighbours.

use sequitur_tensor::lanes::{larger, vectorized};
use sequitur_tensor::{Linear, Matrix, Norm};
use sequitur_types::Result;

use super::lexeme::Lexeme;
use super::memo::Memo;
use super::stored::{Network, damaged};

pub const WIDTH: usize = 96;
/// A maxout unit is the largest of this many linear ones.
const PIECES: usize = 3;
const DEPTH: usize = 4;
/// How many lexemes' vectors are kept, which takes 7 MB.
const KEPT_VECTORS: usize = 14_000;

type Vector = [f32; WIDTH];

pub struct Tok2Vec {
    /// One for each of a lexeme's first few numbers.
    tables: Vec<Table>,
    mix: Maxout,
    /// What `mix` gave. It depends on the lexeme alone, and is a quarter of the arithmetic.
    mixed: Memo<Lexeme, Vector>,
    convolutions: Vec<Maxout>,
    /// What the first convolution makes of nothing but padding.
    blank: Vector,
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
        let mix = maxout(tables.len())?;
        let convolutions = (0..DEPTH).map(|_| maxout(3)).collect::<Result<Vec<_>>>()?;
        let blank = convolutions[0].convolve(&[[0.0; WIDTH]; 3])[0];
        Ok(Self { tables, mix, mixed: Memo::new(KEPT_VECTORS), convolutions, blank })
    }

    /// `[tokens, WIDTH]` for each text. One layer is applied to them all before the next.
    pub fn encode(&self, texts: &[Vec<Lexeme>]) -> Vec<Matrix> {
        // Each convolution uses up a row of padding at both ends. The first would only make blanks of
        // the outer half, so that half is added after it.
        let padded = |x: &[Vector], row| [&[row; DEPTH / 2], x, &[row; DEPTH / 2]].concat();
        let mut xs =
            Vec::from_iter(texts.iter().map(|text| padded(&self.embed(text), [0.0; WIDTH])));
        xs.iter_mut().for_each(|x| *x = padded(&self.convolutions[0].convolve(x), self.blank));
        for convolution in &self.convolutions[1..] {
            xs.iter_mut().for_each(|x| *x = convolution.convolve(x));
        }
        xs.into_iter().map(|x| Matrix { columns: WIDTH, values: x.into_flattened() }).collect()
    }

    fn embed(&self, lexemes: &[Lexeme]) -> Vec<Vector> {
        let mut x = vec![[0.0; WIDTH]; lexemes.len()];
        let mut new = Vec::new();
        let mut embedded = Matrix { columns: self.tables.len() * WIDTH, values: Vec::new() };
        for (index, lexeme) in lexemes.iter().enumerate() {
            if let Some(vector) = self.mixed.get(lexeme) {
                x[index] = vector;
            } else {
                new.push(index);
                let vectors = self.tables.iter().zip(lexeme).map(|(table, &id)| table.vector(id));
                vectors.for_each(|vector| embedded.values.extend(vector));
            }
        }
        for (index, vector) in new.into_iter().zip(self.mix.apply(&embedded)) {
            self.mixed.insert(lexemes[index], vector);
            x[index] = vector;
        }
        x
    }
}

impl Table {
    fn vector(&self, id: u64) -> Vector {
        let (low, high) = mur3::murmurhash3_x64_128(&id.to_le_bytes(), self.seed);
        let mut vector = [0.0; WIDTH];
        for key in [low, low >> 32, high, high >> 32] {
            let row = key as u32 as usize % (self.rows.len() / WIDTH);
            add(&mut vector, &self.rows[row * WIDTH..]);
        }
        vector
    }
}

impl Maxout {
    /// A normalised vector for each row.
    fn apply(&self, x: &Matrix) -> Vec<Vector> {
        let pieces = self.linear.apply(x).values;
        let mut y = vec![[0.0; WIDTH]; x.rows()];
        vectorized(
            #[inline(always)]
            || {
                for (row, pieces) in y.iter_mut().zip(pieces.chunks_exact(PIECES * WIDTH)) {
                    *row = maxout::<WIDTH, PIECES>(pieces);
                    self.norm.apply(row);
                }
            },
        );
        y
    }

    /// Each vector but the two at the ends, plus what the layer makes of it and its neighbours.
    fn convolve(&self, x: &[Vector]) -> Vec<Vector> {
        let values = Vec::from_iter(x.windows(3).map(<[Vector]>::as_flattened)).concat();
        let mut y = self.apply(&Matrix { columns: 3 * WIDTH, values });
        add(y.as_flattened_mut(), x[1..].as_flattened());
        y
    }
}

/// The largest of every `N` values.
#[inline(always)]
pub fn maxout<const UNITS: usize, const N: usize>(values: &[f32]) -> [f32; UNITS] {
    let mut largest = [0.0; UNITS];
    for (largest, unit) in largest.iter_mut().zip(&values.as_chunks::<N>().0[..UNITS]) {
        *largest = unit[0];
        for &value in &unit[1..] {
            *largest = larger(*largest, value);
        }
    }
    largest
}

#[inline(always)]
pub fn add(sum: &mut [f32], term: &[f32]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term;
    }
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
