//! Named tensors in f32 or int8, and their safetensors files.
//!
//! An int8 matrix `NAME` has a companion `NAME.scale` in f32: row `r` stands for its integers times
//! `scale[r]`.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use half::{bf16, f16};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::{Error, Result};

const _: () = assert!(cfg!(target_endian = "little"), "safetensors files are little-endian");

/// Tensors by name. The accessors expect what `check` has established.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tensors(BTreeMap<String, Tensor>);

#[derive(Debug, Clone, PartialEq)]
struct Tensor {
    shape: Vec<usize>,
    values: Values,
}

#[derive(Debug, Clone, PartialEq)]
enum Values {
    F32(Vec<f32>),
    I8(Vec<i8>),
}

/// A row-major matrix of weights.
pub enum Weight {
    F32(Vec<f32>),
    Int8 { values: Vec<i8>, scales: Vec<f32> },
}

impl Tensor {
    fn bytes(&self) -> (Dtype, &[u8]) {
        match &self.values {
            Values::F32(values) => (Dtype::F32, cast_slice(values)),
            Values::I8(values) => (Dtype::I8, cast_slice(values)),
        }
    }
}

impl Tensors {
    /// Adds the tensors of a safetensors file. One whose name is already here continues it, row
    /// after row, which is how a table larger than a shard is stored.
    pub(super) fn read(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let stored =
            SafeTensors::deserialize(bytes).map_err(|cause| Error::damaged(file, cause))?;
        for (name, view) in stored.iter() {
            let data = view.data();
            let values = match view.dtype() {
                Dtype::F32 => Values::F32(pod_collect_to_vec(data)),
                Dtype::F16 => Values::F32(widen(data, |bits| f16::from_le_bytes(bits).into())),
                Dtype::BF16 => Values::F32(widen(data, |bits| bf16::from_le_bytes(bits).into())),
                Dtype::I8 => Values::I8(pod_collect_to_vec(data)),
                // Such as the `position_ids` of older checkpoints. `check` misses any that matter.
                _ => continue,
            };
            self.append(name, Tensor { shape: view.shape().to_vec(), values }).ok_or_else(
                || Error::damaged(file, format!("{name} does not continue its rows")),
            )?;
        }
        Ok(())
    }

    fn append(&mut self, name: &str, rest: Tensor) -> Option<()> {
        let Some(tensor) = self.0.get_mut(name) else {
            self.0.insert(name.to_owned(), rest);
            return Some(());
        };
        if tensor.shape.get(1..)? != rest.shape.get(1..)? {
            return None;
        }
        tensor.shape[0] = tensor.shape[0].checked_add(rest.shape[0])?;
        match (&mut tensor.values, rest.values) {
            (Values::F32(values), Values::F32(rest)) => values.extend(rest),
            (Values::I8(values), Values::I8(rest)) => values.extend(rest),
            _ => return None,
        }
        Some(())
    }

    /// Safetensors files that each hold at most `limit` bytes of values, or a single row.
    pub(super) fn write(&self, limit: usize) -> Vec<Vec<u8>> {
        let serialize = |shard| safetensors::serialize(shard, None).expect("the views are valid");
        self.shards(limit).into_iter().map(serialize).collect()
    }

    /// One safetensors file, with the mark that `transformers` asks for.
    pub fn write_for_pytorch(&self) -> Vec<u8> {
        let mark = [("format".to_owned(), "pt".to_owned())].into();
        safetensors::serialize(self.shards(usize::MAX).remove(0), Some(mark))
            .expect("the views are valid")
    }

    fn shards(&self, limit: usize) -> Vec<Vec<(&String, TensorView<'_>)>> {
        let mut shards = Vec::new();
        let (mut shard, mut used) = (Vec::new(), 0);
        for (name, tensor) in &self.0 {
            let (dtype, mut rest) = tensor.bytes();
            let row_bytes = rest.len() / tensor.shape[0];
            while !rest.is_empty() {
                if used > 0 && used + row_bytes > limit {
                    shards.push(std::mem::take(&mut shard));
                    used = 0;
                }
                let rows = ((limit - used) / row_bytes).clamp(1, rest.len() / row_bytes);
                let data = rest.split_off(..rows * row_bytes).expect("no more rows than remain");
                let shape = [&[rows], &tensor.shape[1..]].concat();
                shard.push((name, TensorView::new(dtype, shape, data).expect("whole rows")));
                used += data.len();
            }
        }
        shards.push(shard);
        shards
    }

    /// Keeps the `expected` tensors and drops the others, or says which is missing or unsound. Only
    /// those that `may_be_int8` can be quantised.
    pub(super) fn check(
        mut self,
        expected: impl Iterator<Item = (String, Vec<usize>)>,
        may_be_int8: impl Fn(&str) -> bool,
    ) -> std::result::Result<Self, String> {
        let mut kept = Self::default();
        let mut keep = |name: String, shape: &[usize], int8_allowed: bool| {
            let tensor = self.0.remove(&name).ok_or_else(|| format!("it has no tensor {name}"))?;
            if tensor.shape != shape {
                return Err(format!("{name} has the shape {:?}, not {shape:?}", tensor.shape));
            }
            let is_int8 = match &tensor.values {
                Values::F32(values) if values.iter().all(|value| value.is_finite()) => false,
                Values::I8(_) if int8_allowed => true,
                _ => return Err(format!("{name} does not hold finite floating-point numbers")),
            };
            kept.0.insert(name, tensor);
            Ok(is_int8)
        };
        for (name, shape) in expected {
            if keep(name.clone(), &shape, may_be_int8(&name))? {
                keep(format!("{name}.scale"), &shape[..1], false)?;
            }
        }
        Ok(kept)
    }

    pub(super) fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        Self(self.0.into_iter().map(|(name, tensor)| (rename(&name), tensor)).collect())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// In alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Adds an f32 tensor, or replaces the one of that name.
    pub fn insert(&mut self, name: String, shape: &[usize], values: Vec<f32>) {
        self.0.insert(name, Tensor { shape: shape.to_vec(), values: Values::F32(values) });
    }

    /// The shape and values of an f32 tensor.
    pub fn floats(&self, name: &str) -> Option<(&[usize], &[f32])> {
        match self.0.get(name)? {
            Tensor { shape, values: Values::F32(values) } => Some((shape, values)),
            _ => None,
        }
    }

    pub(super) fn floats_mut(&mut self, name: &str) -> Option<(&[usize], &mut [f32])> {
        match self.0.get_mut(name)? {
            Tensor { shape, values: Values::F32(values) } => Some((shape, values)),
            _ => None,
        }
    }

    pub(super) fn take_floats(&mut self, name: &str) -> Vec<f32> {
        match self.take_weight(name) {
            Weight::F32(values) => values,
            Weight::Int8 { .. } => unreachable!("{name} was checked to be f32"),
        }
    }

    pub(super) fn take_weight(&mut self, name: &str) -> Weight {
        match self.0.remove(name).expect("the tensors were checked").values {
            Values::F32(values) => Weight::F32(values),
            Values::I8(values) => {
                Weight::Int8 { values, scales: self.take_floats(&format!("{name}.scale")) }
            }
        }
    }

    /// Turns an f32 matrix into int8, each row scaled so that its largest value becomes ±127.
    pub(super) fn quantize(&mut self, name: &str) {
        let Some((&[rows, columns], floats)) = self.floats(name) else { return };
        let (mut values, mut scales) = (Vec::with_capacity(floats.len()), Vec::with_capacity(rows));
        for row in floats.chunks(columns) {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |max, x| max.max(x.abs() / 127.0));
            values.extend(row.iter().map(|x| (x / scale).round() as i8));
            scales.push(scale);
        }
        let tensor = Tensor { shape: vec![rows, columns], values: Values::I8(values) };
        self.0.insert(name.to_owned(), tensor);
        self.insert(format!("{name}.scale"), &[rows], scales);
    }
}

fn widen(bytes: &[u8], to_f32: impl Fn([u8; 2]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(to_f32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Tensors {
        let mut tensors = Tensors::default();
        tensors.insert("table".into(), &[5, 2], vec![1., -2., 0., 0., 0.5, 127., 3., 4., 5., 6.]);
        tensors
    }

    #[test]
    fn a_table_larger_than_a_shard_comes_back_whole() {
        let shards = table().write(16);
        assert_eq!(shards.len(), 3);
        let mut read = Tensors::default();
        shards.iter().for_each(|shard| read.read("shard", shard).unwrap());
        assert_eq!(read.floats("table"), table().floats("table"));
    }

    #[test]
    fn each_row_is_quantised_on_its_own_scale() {
        let mut tensors = table();
        tensors.quantize("table");
        let Weight::Int8 { values, scales } = tensors.take_weight("table") else { panic!() };
        assert_eq!(values[..6], [64, -127, 0, 0, 1, 127]);
        assert_eq!([scales[0], scales[2]], [2.0 / 127.0, 1.0]);
    }

    #[test]
    fn checking_names_what_is_wrong() {
        let problem = |tensors: Tensors, name: &str, shape: &[usize]| {
            tensors.check([(name.to_owned(), shape.to_vec())].into_iter(), |_| false).err().unwrap()
        };
        assert_eq!(problem(table(), "other", &[5, 2]), "it has no tensor other");
        assert_eq!(problem(table(), "table", &[2, 5]), "table has the shape [5, 2], not [2, 5]");
        let mut poisoned = table();
        poisoned.floats_mut("table").unwrap().1[3] = f32::NAN;
        assert!(problem(poisoned, "table", &[5, 2]).contains("finite"));
    }
}
