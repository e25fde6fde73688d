//! An encoder as a source of vectors, and not of verdicts.

use sequitur_tensor::{Matrix, Tensors};
use sequitur_types::{Pair, Result, Span};

use super::backends::weights::Weights;
use super::checkpoint::Checkpoint;
use super::checkpoint::quantization::StoredForms;
use super::families::architecture::{Architecture, names};
use super::formats::hugging_face::Pretrained;
use super::model::Model;
use super::readout::{Activation, Readout};
use super::tokenizer::Encoding;

/// An encoder in f32, whose head is never run.
pub struct Headless(Checkpoint);

impl Pretrained {
    /// The encoder without its head.
    pub fn headless(self) -> Result<Headless> {
        self.for_vectors().map(Headless)
    }

    /// The encoder as a checkpoint for [`Model::sentence_vector`]. Its head means nothing, but gives a bundle a known answer.
    pub fn for_vectors(self) -> Result<Checkpoint> {
        let readout = Readout::new(Vec::new(), Activation::Linear { mean: 0.0, spread: 1.0 });
        let mut weights = [0.05, -0.1, 0.0, 0.1, -0.05].into_iter().cycle();
        self.with_new_head(readout, || weights.next().unwrap_or_default())
    }
}

impl Model {
    /// The mean of a text's last hidden states, with a length of 1, as Sentence Transformers make it.
    pub fn sentence_vector(&self, text: &str) -> Result<Vec<f32>> {
        let encoding = self.tokenizer.encode(&Pair::single(text, usize::MAX)?)?;
        let states = self.weights.layers.states(self.weights.embeddings.embed(&encoding));
        let mut sum = vec![0.0; states.columns];
        for state in states.values.chunks(states.columns) {
            sum.iter_mut().zip(state).for_each(|(sum, x)| *sum += x);
        }
        let length = sum.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        Ok(sum.into_iter().map(|x| x / length).collect())
    }
}

impl Headless {
    /// Each piece of text that the tokenizer has, whether it opens a word, and its row of the word table.
    pub fn pieces(&self) -> impl Iterator<Item = (String, bool, &[f32])> {
        let (_, table) = self.0.tensors.floats(names::WORDS).expect("a new head was fitted to it");
        let spelling = self.0.tokenizer.spelling();
        table.chunks(self.0.architecture.hidden_size).zip(0..).filter_map(move |(vector, id)| {
            let (text, opens_word) = spelling(id)?;
            Some((text, opens_word, vector))
        })
    }

    /// What gives each token of a text its place there, and its last hidden state.
    pub fn into_states(self) -> impl Fn(&Pair) -> Result<(Vec<Option<Span>>, Matrix)> {
        let Checkpoint { architecture, tokenizer, tensors, .. } = self.0;
        let Weights { embeddings, layers, .. } = Weights::new(&architecture, tensors);
        move |text| {
            let encoding = tokenizer.encode(text)?;
            let states = layers.states(embeddings.embed(&encoding));
            Ok((encoding.spans, states))
        }
    }
}

/// An encoder's embeddings and first layers, as a bundle runs them.
pub struct LowerLayers(Weights);

impl Checkpoint {
    /// Its first `count` layers in int8, if it is in f32, and those are one or more of its own.
    pub fn lower_layers(&self, count: usize) -> Option<LowerLayers> {
        if count == 0 {
            return None;
        }
        let architecture = Architecture { num_hidden_layers: count, ..self.architecture.clone() };
        let mut tensors = Tensors::default();
        for (name, shape) in architecture.tensors(self.readout.outputs()) {
            tensors.insert(name.clone(), &shape, self.tensors.floats(&name)?.1.to_vec());
            tensors.quantize(&name, &architecture);
        }
        Some(LowerLayers(Weights::new(&architecture, tensors)))
    }
}

impl LowerLayers {
    /// What the next layer reads: `[tokens, hidden]`.
    pub fn states(&self, encoding: &Encoding) -> Matrix {
        self.0.layers.states(self.0.embeddings.embed(encoding))
    }
}
