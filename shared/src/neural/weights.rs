//! A checkpoint's tensors, arranged for running.
//!
//! The embeddings and the head always run on the CPU: they are a few lookups and one small product,
//! and an f32 word table would not fit in a WebGPU binding.

use super::architecture::{Architecture, names};
use super::cpu::{Linear, Matrix, Norm};
use super::encoder::Layer;
use super::tensors::{Tensors, Weight};
use super::tokenizer::Encoding;

pub struct Weights {
    pub embeddings: Embeddings,
    pub layers: Vec<Layer<Linear, Norm>>,
    pub head: Head,
}

impl Weights {
    pub fn new(architecture: &Architecture, mut tensors: Tensors) -> Self {
        let linear = |tensors: &mut Tensors, name: &str| {
            let weight = tensors.take_weight(&format!("{name}.weight"));
            Linear::new(weight, tensors.take_floats(&format!("{name}.bias")))
        };
        let norm = |tensors: &mut Tensors, name: &str| Norm {
            gain: tensors.take_floats(&format!("{name}.weight")),
            bias: tensors.take_floats(&format!("{name}.bias")),
            epsilon: architecture.layer_norm_eps,
        };
        let tensors = &mut tensors;

        let hidden = architecture.hidden_size;
        let unused_positions = architecture.first_position() * hidden;
        Self {
            embeddings: Embeddings {
                words: tensors.take_weight(names::WORDS),
                positions: tensors.take_floats(names::POSITIONS).split_off(unused_positions),
                token_types: tensors.take_floats(names::TOKEN_TYPES),
                norm: norm(tensors, names::EMBEDDING_NORM),
            },
            layers: (0..architecture.num_hidden_layers)
                .map(|index| {
                    names::layer(index).map(tensors, |t, n| linear(t, n), |t, n| norm(t, n))
                })
                .collect(),
            head: Head {
                hidden: linear(tensors, names::HEAD_HIDDEN),
                output: linear(tensors, names::HEAD_OUTPUT),
            },
        }
    }
}

pub struct Embeddings {
    words: Weight,
    /// From the first token's position on.
    positions: Vec<f32>,
    token_types: Vec<f32>,
    norm: Norm,
}

impl Embeddings {
    /// `[tokens, hidden]`
    pub fn embed(&self, Encoding { ids, types, .. }: &Encoding) -> Matrix {
        let hidden = self.norm.gain.len();
        let mut x =
            Matrix { columns: hidden, values: self.positions[..ids.len() * hidden].to_vec() };
        let last_type = self.token_types.len() / hidden - 1;
        for ((row, &id), &kind) in x.values.chunks_mut(hidden).zip(ids).zip(types) {
            let token_type = &self.token_types[last_type.min(kind as usize) * hidden..];
            row.iter_mut().zip(token_type).for_each(|(x, token_type)| *x += token_type);
            self.add_word(id, row);
            self.norm.apply(row);
        }
        x
    }

    /// A token's own vector, of length 1.
    pub fn direction(&self, id: u32) -> Vec<f32> {
        let mut vector = vec![0.0; self.norm.gain.len()];
        self.add_word(id, &mut vector);
        let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        vector.into_iter().map(|x| x / length).collect()
    }

    fn add_word(&self, id: u32, row: &mut [f32]) {
        let start = id as usize * row.len();
        match &self.words {
            Weight::F32(values) => {
                row.iter_mut().zip(&values[start..]).for_each(|(x, word)| *x += word)
            }
            Weight::Int8 { values, scales } => {
                let word = values[start..].iter().map(|&v| f32::from(v) * scales[id as usize]);
                row.iter_mut().zip(word).for_each(|(x, word)| *x += word);
            }
        }
    }
}

pub struct Head {
    hidden: Linear,
    output: Linear,
}

impl Head {
    pub fn logits(&self, summary: &Matrix) -> Vec<f32> {
        let mut hidden = self.hidden.apply(summary);
        hidden.values.iter_mut().for_each(|x| *x = x.tanh());
        self.output.apply(&hidden).values
    }
}
