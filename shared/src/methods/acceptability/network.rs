//! The shapes and the weights of the two networks, and their file.

use std::collections::BTreeMap;

use half::f16;
use sequitur_types::storage::{Format, sha256};
use sequitur_types::{Error, Result, message};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::vectors::MOST_COLUMNS;

const FORMAT: Format = Format::new("sequitur-network", 1, Network::FILE);

/// How many words each of the convolutions reads.
pub const WIDTHS: [usize; 3] = [3, 4, 5];
/// How many filters each has.
pub const FILTERS: usize = 100;
/// The size of the LSTM's state in each direction, which the paper does not give.
pub const UNITS: usize = 128;

/// Which of the two a network is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkKind {
    /// Filters over windows of words, each at its highest.
    Cnn,
    /// The last states of an LSTM in each direction.
    Bilstm,
}

impl NetworkKind {
    /// The linear layers for vectors of this width, each with its outputs and inputs. The last is
    /// `output`. An LSTM's gates are in PyTorch's order: input, forget, cell, output.
    pub fn layers(self, columns: usize) -> Vec<(String, [usize; 2])> {
        let convolution = |width| (format!("width{width}"), [FILTERS, width * columns]);
        let lstm = |way| {
            [("input", columns), ("state", UNITS)]
                .map(|(part, inputs)| (format!("{way}.{part}"), [4 * UNITS, inputs]))
        };
        let (layers, features) = match self {
            Self::Cnn => (WIDTHS.map(convolution).to_vec(), WIDTHS.len() * FILTERS),
            Self::Bilstm => (["forward", "backward"].map(lstm).concat(), 2 * UNITS),
        };
        [layers, vec![("output".to_owned(), [1, features])]].concat()
    }
}

/// A fitted network.
#[derive(Clone, Serialize, Deserialize)]
pub struct Network {
    /// Its design.
    pub kind: NetworkKind,
    /// The name of the vectors that it was fitted with.
    pub vectors: String,
    /// Their width.
    pub columns: usize,
    /// Each layer's `.weight` and `.bias`, in little-endian f16.
    tensors: BTreeMap<String, ByteBuf>,
}

impl Network {
    /// Its name in a run and in a bundle.
    pub const FILE: &str = "network.bin";

    /// `tensors` has each layer's `.weight` and `.bias`.
    pub fn new(
        kind: NetworkKind,
        vectors: &str,
        columns: usize,
        tensors: BTreeMap<String, Vec<f32>>,
    ) -> Result<Self> {
        let halved = |values: Vec<f32>| {
            Vec::from_iter(values.into_iter().flat_map(|x| f16::from_f32(x).to_le_bytes()))
        };
        let tensors =
            tensors.into_iter().map(|(name, values)| (name, halved(values).into())).collect();
        Self { kind, vectors: vectors.to_owned(), columns, tensors }.checked()
    }

    /// Reads its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        FORMAT.unpack::<Self>(bytes)?.checked()
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.pack(self)
    }

    /// What a site calls the file of its vectors.
    pub fn vectors_file(&self) -> String {
        format!("vectors-{}.bin", &sha256(self.vectors.as_bytes())[..8])
    }

    pub(super) fn tensor(&self, layer: &str, part: &str) -> Vec<f32> {
        let bytes = self.tensors.get(&format!("{layer}.{part}")).map_or(&[][..], |bytes| bytes);
        bytes.as_chunks().0.iter().map(|&x| f16::from_le_bytes(x).into()).collect()
    }

    fn checked(self) -> Result<Self> {
        let is_sound = |(layer, [outputs, inputs]): (String, [usize; 2])| {
            [("weight", outputs * inputs), ("bias", outputs)].into_iter().all(|(part, length)| {
                let values = self.tensor(&layer, part);
                values.len() == length && values.iter().all(|x| x.is_finite())
            })
        };
        if (1..=MOST_COLUMNS).contains(&self.columns)
            && self.kind.layers(self.columns).into_iter().all(is_sound)
        {
            return Ok(self);
        }
        Err(Error::damaged(
            Self::FILE,
            message!("unsound-tensor", "a tensor is missing, of the wrong size, or not finite"),
        ))
    }
}
