//! Named tensors, and their safetensors files.

use std::collections::BTreeMap;

use bytemuck::{cast_slice, pod_collect_to_vec};
use bytes::Bytes;
use half::{bf16, f16};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sequitur_types::{Error, Result};

const _: () = assert!(cfg!(target_endian = "little"), "safetensors files are little-endian");

/// Tensors by name. The accessors expect what `check` has established.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tensors(BTreeMap<String, Tensor>);

#[derive(Debug, Clone, PartialEq)]
pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Values,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    F32(Vec<f32>),
    I8(Vec<i8>),
    /// Whole rows from each file that has some, left where they are in that file's bytes.
    U8(Vec<Bytes>),
}

impl Tensor {
    /// The rows of a matrix of integers whose `marks` are true, if there are any.
    pub fn keeping<'a>(self, marks: &mut impl Iterator<Item = &'a bool>) -> Option<Self> {
        let (dtype, bytes) = self.bytes();
        let rows = bytes.chunks(self.shape[1]).filter(|_| marks.next() == Some(&true));
        let rows = Vec::from_iter(rows);
        let values = match dtype {
            Dtype::I8 => Values::I8(pod_collect_to_vec(&rows.concat())),
            _ => Values::U8(vec![rows.concat().into()]),
        };
        (!rows.is_empty()).then(|| Self { shape: vec![rows.len(), self.shape[1]], values })
    }

    fn bytes(&self) -> (Dtype, &[u8]) {
        match &self.values {
            Values::F32(values) => (Dtype::F32, cast_slice(values)),
            Values::I8(values) => (Dtype::I8, cast_slice(values)),
            Values::U8(pieces) if pieces.len() == 1 => (Dtype::U8, &pieces[0]),
            Values::U8(_) => unreachable!("what was read from several files is never written"),
        }
    }
}

impl Tensors {
    /// Adds the tensors of a safetensors file. One whose name is already here continues it, row
    /// after row, which is how a table larger than a shard is stored.
    pub fn read(&mut self, file: &str, bytes: &Bytes) -> Result<()> {
        let stored = SafeTensors::deserialize(bytes)
            .map_err(|cause| Error::damaged(file, cause.to_string()))?;
        for (name, view) in stored.iter() {
            let data = view.data();
            let values = match view.dtype() {
                Dtype::F32 => Values::F32(pod_collect_to_vec(data)),
                Dtype::F16 => Values::F32(widen(data, |bits| f16::from_le_bytes(bits).into())),
                Dtype::BF16 => Values::F32(widen(data, |bits| bf16::from_le_bytes(bits).into())),
                Dtype::I8 => Values::I8(pod_collect_to_vec(data)),
                Dtype::U8 => Values::U8(vec![bytes.slice_ref(data)]),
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
            (Values::U8(pieces), Values::U8(rest)) => pieces.extend(rest),
            _ => return None,
        }
        Some(())
    }

    /// Safetensors files that each hold at most `limit` bytes of values, or a single row.
    pub fn write(&self, limit: usize) -> Vec<Vec<u8>> {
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
        let mut shard = Vec::new();
        let mut used = 0;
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

    pub fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        Self(self.0.into_iter().map(|(name, tensor)| (rename(&name), tensor)).collect())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn take(&mut self, name: &str) -> Option<Tensor> {
        self.0.remove(name)
    }

    pub fn put(&mut self, name: String, tensor: Tensor) {
        self.0.insert(name, tensor);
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

    pub fn floats_mut(&mut self, name: &str) -> Option<(&[usize], &mut [f32])> {
        match self.0.get_mut(name)? {
            Tensor { shape, values: Values::F32(values) } => Some((shape, values)),
            _ => None,
        }
    }
}

fn widen(bytes: &[u8], to_f32: impl Fn([u8; 2]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(to_f32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_larger_than_a_shard_comes_back_whole() {
        let mut table = Tensors::default();
        table.insert("table".into(), &[5, 2], vec![1., -2., 0., 0., 0.5, 127., 3., 4., 5., 6.]);
        let shards = table.write(16);
        assert_eq!(shards.len(), 3);
        let mut read = Tensors::default();
        shards.into_iter().for_each(|shard| read.read("shard", &shard.into()).unwrap());
        assert_eq!(read, table);
    }
}
