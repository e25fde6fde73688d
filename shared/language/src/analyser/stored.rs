//! The model's files, kept as spaCy published them: MessagePack, but for a little JSON.

use std::collections::{BTreeMap, HashMap, VecDeque};

use sequitur_tensor::{Linear, Norm};
use sequitur_types::storage::Format;
use sequitur_types::{Error, Result};
use serde::Deserialize;
use serde_bytes::Bytes;

const FORMAT: Format = Format::new("sequitur-analyser", 1, "analyser.bin");

/// Packs the files of `en_core_web_sm`, by their paths in its folder, into an `analyser.bin`.
pub fn pack_analyser(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let files = files.iter().map(|(name, contents)| (name, Bytes::new(contents)));
    FORMAT.pack(&files.collect::<BTreeMap<_, _>>())
}

pub fn damaged(cause: impl ToString) -> Error {
    Error::damaged(FORMAT.file, cause.to_string())
}

pub struct Files<'a>(HashMap<&'a str, &'a [u8]>);

impl<'a> Files<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        FORMAT.unpack(bytes).map(Self)
    }

    pub fn bytes(&self, name: &str) -> Result<&'a [u8]> {
        self.0.get(name).copied().ok_or_else(|| damaged(format!("it has no {name}")))
    }

    pub fn read<T: Deserialize<'a>>(&self, name: &str) -> Result<T> {
        rmp_serde::from_slice(self.bytes(name)?)
            .map_err(|cause| damaged(format!("{name}: {cause}")))
    }

    pub fn network(&self, name: &str) -> Result<Network<'a>> {
        #[derive(Deserialize)]
        struct Model<'a> {
            #[serde(borrow)]
            attrs: Vec<HashMap<&'a str, &'a [u8]>>,
            params: Vec<HashMap<&'a str, Array<'a>>>,
        }
        let Model { attrs, params } = self.read(name)?;
        let layers = attrs.into_iter().zip(params).filter(|(_, arrays)| !arrays.is_empty());
        Ok(Network(layers.map(|(settings, arrays)| Layer { settings, arrays }).collect()))
    }
}

/// The layers of a Thinc model that have weights, from its outermost inwards.
pub struct Network<'a>(VecDeque<Layer<'a>>);

pub struct Layer<'a> {
    settings: HashMap<&'a str, &'a [u8]>,
    arrays: HashMap<&'a str, Array<'a>>,
}

/// A NumPy array of little-endian f32.
#[derive(Deserialize)]
struct Array<'a> {
    data: &'a [u8],
}

impl<'a> Network<'a> {
    pub fn next(&mut self) -> Result<Layer<'a>> {
        self.0.pop_front().ok_or_else(|| damaged("a network has too few layers"))
    }

    /// The next layer, if it has an array of this name.
    pub fn next_with(&mut self, array: &str) -> Option<Layer<'a>> {
        self.0.pop_front_if(|layer| layer.arrays.contains_key(array))
    }
}

impl Layer<'_> {
    /// An array, which must be one or more rows of `width` values.
    pub fn rows(&self, name: &str, width: usize) -> Result<Vec<f32>> {
        let data = self.arrays.get(name).map(|array| array.data);
        let data = data.filter(|data| !data.is_empty() && data.len().is_multiple_of(4 * width));
        Ok(bytemuck::pod_collect_to_vec(data.ok_or_else(|| misshapen(name))?))
    }

    pub fn floats(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        let values = self.rows(name, length)?;
        if values.len() == length { Ok(values) } else { Err(misshapen(name)) }
    }

    pub fn linear(&self, inputs: usize, outputs: usize) -> Result<Linear> {
        Ok(Linear::new(&self.floats("W", outputs * inputs)?, self.floats("b", outputs)?))
    }

    pub fn norm(&self, width: usize) -> Result<Norm> {
        Ok(Norm { gain: self.floats("G", width)?, bias: self.floats("b", width)?, epsilon: 1e-8 })
    }

    pub fn seed(&self) -> Result<u32> {
        let seed = self.settings.get("seed").ok_or_else(|| damaged("a table has no seed"))?;
        rmp_serde::from_slice(seed).map_err(damaged)
    }
}

fn misshapen(array: &str) -> Error {
    damaged(format!("an array {array} has another shape than in en_core_web_sm"))
}
