//! A checkpoint's tensors, arranged for running.
//!
//! The embeddings and the head always run on the CPU: they are a few lookups and one small product,
//! and the word table need not fit in a WebGPU binding.

use sequitur_tensor::lanes::gelu;
use sequitur_tensor::table::Table;
use sequitur_tensor::{Linear, Matrix, Norm, Tensors};

use super::layers::Layers;
use crate::checkpoint::quantization::StoredForms;
use crate::families::architecture::{Architecture, names};
use crate::families::{take_linear, take_norm};
use crate::tokenizer::Encoding;

pub struct Weights {
    pub embeddings: Embeddings,
    pub layers: Layers,
    pub head: Head,
}

impl Weights {
    pub fn new(architecture: &Architecture, mut tensors: Tensors) -> Self {
        let tensors = &mut tensors;
        let unused_positions = architecture.first_position() * architecture.hidden_size;
        let is_deberta = architecture.deberta.is_some();
        let places = (!is_deberta).then(|| Places {
            positions: tensors.take_floats(names::POSITIONS).split_off(unused_positions),
            token_types: tensors.take_floats(names::TOKEN_TYPES),
        });
        Self {
            embeddings: Embeddings {
                words: tensors.take_table(names::WORDS),
                places,
                norm: take_norm(tensors, names::EMBEDDING_NORM, architecture),
            },
            layers: Layers::new(architecture, tensors),
            head: Head {
                hidden: take_linear(tensors, &[names::HEAD_HIDDEN]),
                activation: if is_deberta { gelu } else { f32::tanh },
                output: take_linear(tensors, &[names::HEAD_OUTPUT]),
            },
        }
    }
}

pub struct Embeddings {
    words: Table,
    /// DeBERTa has none.
    places: Option<Places>,
    norm: Norm,
}

struct Places {
    /// From the first token's position on.
    positions: Vec<f32>,
    token_types: Vec<f32>,
}

impl Embeddings {
    /// `[tokens, hidden]`
    pub fn embed(&self, Encoding { ids, types, .. }: &Encoding) -> Matrix {
        let hidden = self.norm.gain.len();
        let mut x = Matrix { columns: hidden, values: vec![0.0; ids.len() * hidden] };
        if let Some(Places { positions, token_types }) = &self.places {
            x.values.copy_from_slice(&positions[..ids.len() * hidden]);
            let last_type = token_types.len() / hidden - 1;
            for (row, &kind) in x.values.chunks_mut(hidden).zip(types) {
                let token_type = &token_types[last_type.min(kind as usize) * hidden..];
                row.iter_mut().zip(token_type).for_each(|(x, token_type)| *x += token_type);
            }
        }
        for (row, &id) in x.values.chunks_mut(hidden).zip(ids) {
            self.words.add_to(id as usize, row);
            self.norm.apply(row);
        }
        x
    }

    /// A token's own vector, of length 1.
    pub fn direction(&self, id: u32) -> Vec<f32> {
        let mut vector = vec![0.0; self.norm.gain.len()];
        self.words.add_to(id as usize, &mut vector);
        let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        vector.into_iter().map(|x| x / length).collect()
    }
}

pub struct Head {
    hidden: Linear,
    activation: fn(f32) -> f32,
    output: Linear,
}

impl Head {
    pub fn logits(&self, summary: &[f32]) -> Vec<f32> {
        let summary = Matrix { columns: summary.len(), values: summary.to_vec() };
        let mut hidden = self.hidden.apply(&summary);
        hidden.values.iter_mut().for_each(|x| *x = (self.activation)(*x));
        self.output.apply(&hidden).values
    }
}
