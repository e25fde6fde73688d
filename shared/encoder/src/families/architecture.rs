//! The shape of a classifier, and the names of its tensors.

use sequitur_tensor::int8::BLOCK;
use sequitur_types::{Error, Result};
use serde::{Deserialize, Serialize};

pub const DEBERTA: &str = "deberta-v2";

/// The fields of a Hugging Face `config.json` that decide the forward pass.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Architecture {
    /// `roberta`, `xlm-roberta`, `bert` or `deberta-v2`, which is also version 3's.
    pub model_type: String,
    /// Always `gelu`.
    pub hidden_act: String,
    /// The width of a token's vector.
    pub hidden_size: usize,
    /// The width inside a layer's feed-forward block.
    pub intermediate_size: usize,
    /// Encoder layers.
    pub num_hidden_layers: usize,
    /// Heads in each layer.
    pub num_attention_heads: usize,
    /// Rows of the word table.
    pub vocab_size: usize,
    /// Rows of the position table.
    pub max_position_embeddings: usize,
    /// Rows of the token type table.
    pub type_vocab_size: usize,
    /// The padding token's id, which in RoBERTa is also its position.
    pub pad_token_id: u32,
    /// What layer normalisation adds to the variance.
    pub layer_norm_eps: f32,
    /// What only DeBERTa has.
    #[serde(flatten)]
    pub deberta: Option<Deberta>,
}

/// The fields of `config.json` that only DeBERTa has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deberta {
    /// How many buckets there are in each direction.
    pub position_buckets: usize,
    /// The distance that the buckets are scaled to, if it is positive.
    #[serde(default)]
    pub max_relative_positions: i64,
    /// How many tokens the convolution reads, or 0 if there is none.
    #[serde(default)]
    pub conv_kernel_size: usize,
}

/// The prefixes of one layer's tensors, to which `.weight` and `.bias` are added.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is named for its part of a layer")]
pub struct LayerNames {
    pub query: String,
    pub key: String,
    pub value: String,
    pub attention_output: String,
    pub attention_norm: String,
    pub intermediate: String,
    pub output: String,
    pub output_norm: String,
}

/// Tensor names and prefixes, as the `transformers` library has them for RoBERTa.
pub mod names {
    use super::LayerNames;

    /// The word table.
    pub const WORDS: &str = "roberta.embeddings.word_embeddings.weight";
    /// The position table, which in DeBERTa is of relative positions.
    pub const POSITIONS: &str = "roberta.embeddings.position_embeddings.weight";
    /// The token type table.
    pub const TOKEN_TYPES: &str = "roberta.embeddings.token_type_embeddings.weight";
    /// The normalisation of the embeddings.
    pub const EMBEDDING_NORM: &str = "roberta.embeddings.LayerNorm";
    /// DeBERTa's normalisation of its position table.
    pub const POSITION_NORM: &str = "roberta.embeddings.position_embeddings.LayerNorm";
    /// DeBERTa's convolution.
    pub const CONVOLUTION: &str = "roberta.embeddings.conv.conv";
    /// The normalisation after it.
    pub const CONVOLUTION_NORM: &str = "roberta.embeddings.conv.LayerNorm";
    /// The head's hidden layer.
    pub const HEAD_HIDDEN: &str = "classifier.dense";
    /// The head's layer that gives the logits.
    pub const HEAD_OUTPUT: &str = "classifier.out_proj";

    /// The parts of an encoder layer.
    pub fn layer(index: usize) -> LayerNames {
        let name = |part: &str| format!("roberta.encoder.layer.{index}.{part}");
        LayerNames {
            query: name("attention.self.query"),
            key: name("attention.self.key"),
            value: name("attention.self.value"),
            attention_output: name("attention.output.dense"),
            attention_norm: name("attention.output.LayerNorm"),
            intermediate: name("intermediate.dense"),
            output: name("output.dense"),
            output_norm: name("output.LayerNorm"),
        }
    }
}

impl Architecture {
    pub(crate) fn is_bert(&self) -> bool {
        self.model_type == "bert"
    }

    /// The position of a text's first token. RoBERTa's is the one after padding's.
    pub fn first_position(&self) -> usize {
        if self.model_type.ends_with("roberta") { self.pad_token_id as usize + 1 } else { 0 }
    }

    /// How many tokens its convolution reads, if it has one.
    pub fn convolution(&self) -> Option<usize> {
        Some(self.deberta.as_ref()?.conv_kernel_size).filter(|&window| window > 0)
    }

    /// The most tokens that have a position.
    pub(crate) fn positions(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position())
    }

    /// Every published encoder is. Any other is a toy, with nothing to save.
    pub(crate) fn is_of_whole_blocks(&self) -> bool {
        [self.hidden_size, self.intermediate_size].iter().all(|size| size % BLOCK == 0)
    }

    pub(crate) fn check_type(model_type: &str) -> Result<()> {
        match model_type {
            "roberta" | "xlm-roberta" | "bert" | DEBERTA => Ok(()),
            other => Err(Error::UnsupportedModel(format!("its architecture is {other:?}").into())),
        }
    }

    /// Refuses what the encoder would answer wrongly.
    pub(crate) fn check(&self) -> Result<()> {
        Self::check_type(&self.model_type)?;
        let sizes = [self.hidden_size, self.intermediate_size, self.num_hidden_layers];
        let cause = if self.hidden_act != "gelu" {
            format!("its activation is {:?}", self.hidden_act)
        } else if sizes.contains(&0)
            || (self.model_type == DEBERTA) != self.deberta.is_some()
            || (self.type_vocab_size == 0) != self.deberta.is_some()
            || self.deberta.as_ref().is_some_and(|own| !(4..=4096).contains(&own.position_buckets))
            || self
                .convolution()
                .is_some_and(|window| window % 2 == 0 || self.num_hidden_layers < 2)
            || self.pad_token_id as usize >= self.vocab_size
            || !self.hidden_size.is_multiple_of(self.num_attention_heads)
            || self.layer_norm_eps <= 0.0
        {
            "its sizes do not fit together".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::UnsupportedModel(cause.into()))
    }

    /// The encoder's linear layers, each with the shape of its weight: `[outputs, inputs]`.
    pub(crate) fn encoder_linears(&self) -> impl Iterator<Item = (String, [usize; 2])> {
        let hidden = self.hidden_size;
        let wide = self.intermediate_size;
        (0..self.num_hidden_layers).map(names::layer).flat_map(move |layer| {
            let square = [layer.query, layer.key, layer.value, layer.attention_output];
            let square = square.into_iter().map(move |name| (name, [hidden, hidden]));
            square.chain([(layer.intermediate, [wide, hidden]), (layer.output, [hidden, wide])])
        })
    }

    /// Every tensor of a classifier with this many outputs, and its shape. Lazy, because the sizes
    /// come from a file that may lie.
    pub fn tensors(&self, outputs: usize) -> impl Iterator<Item = (String, Vec<usize>)> {
        let hidden = self.hidden_size;
        let relative = self.deberta.as_ref().map(|own| 2 * own.position_buckets);
        let tables = [
            (names::WORDS, self.vocab_size),
            (names::POSITIONS, relative.unwrap_or(self.max_position_embeddings)),
        ];
        let types = relative.is_none().then_some((names::TOKEN_TYPES, self.type_vocab_size));
        let tables = tables.into_iter().chain(types);
        let window = self.convolution();
        let head =
            [(names::HEAD_HIDDEN, [hidden, hidden]), (names::HEAD_OUTPUT, [outputs, hidden])];
        let linears = self.encoder_linears().chain(head.map(|(name, shape)| (name.into(), shape)));
        let norms = (0..self.num_hidden_layers)
            .map(names::layer)
            .flat_map(|layer| [layer.attention_norm, layer.output_norm])
            .chain([names::EMBEDDING_NORM.to_owned()])
            .chain(relative.map(|_| names::POSITION_NORM.to_owned()))
            .chain(window.map(|_| names::CONVOLUTION_NORM.to_owned()));
        let convolution =
            window.map(|window| (names::CONVOLUTION.to_owned(), vec![hidden, hidden, window]));
        let with_bias = |name: String, shape: Vec<usize>| {
            [(format!("{name}.bias"), vec![shape[0]]), (format!("{name}.weight"), shape)]
        };
        (tables.map(move |(name, rows)| (name.to_owned(), vec![rows, hidden])))
            .chain(linears.flat_map(move |(name, shape)| with_bias(name, shape.into())))
            .chain(convolution.into_iter().flat_map(move |(name, shape)| with_bias(name, shape)))
            .chain(norms.flat_map(move |name| with_bias(name, vec![hidden])))
    }
}
