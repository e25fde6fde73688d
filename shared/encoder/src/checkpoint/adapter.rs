//! What fine-tuning changes in a checkpoint.

use std::collections::BTreeMap;

use sequitur_tensor::Tensors;
use sequitur_types::{Error, Result};

use super::Checkpoint;

/// An update to a linear layer's weight, as the product `up · down`. Any scaling is in `up`.
#[derive(Debug, Clone, PartialEq)]
pub struct LowRank {
    /// The inner size of the product.
    pub rank: usize,
    /// `[rank, inputs]`, row-major.
    pub down: Vec<f32>,
    /// `[outputs, rank]`, row-major.
    pub up: Vec<f32>,
}

impl LowRank {
    /// The sum of two updates, whose rank is the sum of theirs.
    fn plus(self, other: Self) -> Self {
        let rows = self.up.chunks(self.rank).zip(other.up.chunks(other.rank));
        let up = rows.flat_map(|(own, others)| own.iter().chain(others)).copied().collect();
        Self { rank: self.rank + other.rank, down: [self.down, other.down].concat(), up }
    }
}

/// The difference between a checkpoint and its fine-tuned self.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Adapter {
    /// By the name of their layer. Stored as the tensors `LAYER.down` and `LAYER.up`.
    pub updates: BTreeMap<String, LowRank>,
    /// Tensors that replace the checkpoint's: a new head, or after full fine-tuning all of them.
    pub whole: Tensors,
}

impl Adapter {
    /// The adapter's name in a run's folder.
    pub const FILE: &str = "adapter.safetensors";

    /// Reads a safetensors file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut tensors = Tensors::default();
        tensors.read(Self::FILE, &bytes.to_vec().into())?;
        let is_half = |name: &&str| name.ends_with(".down") || name.ends_with(".up");
        let halves: Vec<_> = tensors.names().filter(is_half).map(str::to_owned).collect();
        let read = |name: &str| {
            let (layer, _) = name.rsplit_once('.')?;
            let down = tensors.floats(&format!("{layer}.down"))?;
            let up = tensors.floats(&format!("{layer}.up"))?;
            let (&[rank @ (1..), _], &[_, up_rank]) = (down.0, up.0) else { return None };
            let update = LowRank { rank, down: down.1.to_vec(), up: up.1.to_vec() };
            (rank == up_rank).then(|| (layer.to_owned(), update))
        };
        let unpaired = |name| Error::damaged(Self::FILE, format!("{name} has no matching half"));
        let updates = halves.iter().map(|name| read(name).ok_or_else(|| unpaired(name)));
        let updates = updates.collect::<Result<_>>()?;
        halves.iter().for_each(|name| _ = tensors.take(name));
        Ok(Self { updates, whole: tensors })
    }

    /// The adapter as a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut tensors = self.whole.clone();
        for (layer, LowRank { rank, down, up }) in &self.updates {
            tensors.insert(format!("{layer}.down"), &[*rank, down.len() / rank], down.clone());
            tensors.insert(format!("{layer}.up"), &[up.len() / rank, *rank], up.clone());
        }
        tensors.write(usize::MAX).remove(0)
    }

    /// One adapter that does what this one does, and then what `later` does.
    pub fn followed_by(mut self, later: Self) -> Self {
        self.updates.retain(|layer, _| later.whole.floats(&format!("{layer}.weight")).is_none());
        for (layer, update) in later.updates {
            let both = match self.updates.remove(&layer) {
                Some(earlier) => earlier.plus(update),
                None => update,
            };
            self.updates.insert(layer, both);
        }
        let mut whole = later.whole;
        for name in self.whole.names() {
            if let (Some((shape, values)), None) = (self.whole.floats(name), whole.floats(name)) {
                whole.insert(name.to_owned(), shape, values.to_vec());
            }
        }
        Self { updates: self.updates, whole }
    }

    /// Applies it to the checkpoint that it was trained on.
    pub fn merge(&self, mut checkpoint: Checkpoint) -> Result<Checkpoint> {
        let misfit = |name| Error::damaged(Self::FILE, format!("{name} does not fit the model"));
        for name in self.whole.names() {
            match (checkpoint.tensors.floats_mut(name), self.whole.floats(name)) {
                (Some(old), Some(new)) if old.0 == new.0 => old.1.copy_from_slice(new.1),
                _ => return Err(misfit(name)),
            }
        }
        for (layer, update) in &self.updates {
            let weight = checkpoint.tensors.floats_mut(&format!("{layer}.weight"));
            let (shape, weight) = weight.ok_or_else(|| misfit(layer))?;
            let inputs = update.down.len() / update.rank;
            if shape != [update.up.len() / update.rank, inputs] {
                return Err(misfit(layer));
            }
            for (row, ups) in weight.chunks_mut(inputs).zip(update.up.chunks(update.rank)) {
                for (up, downs) in ups.iter().zip(update.down.chunks(inputs)) {
                    row.iter_mut().zip(downs).for_each(|(weight, down)| *weight += up * down);
                }
            }
        }
        Ok(checkpoint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_it_writes() {
        let update = LowRank { rank: 2, down: vec![1., 2., 3., 4., 5., 6.], up: vec![7., 8.] };
        let mut adapter = Adapter::default();
        adapter.updates.insert("classifier.dense".to_owned(), update);
        adapter.whole.insert("classifier.out_proj.bias".to_owned(), &[2], vec![9., 10.]);
        assert_eq!(Adapter::from_bytes(&adapter.to_bytes()), Ok(adapter));
    }

    #[test]
    fn a_later_update_adds_to_an_earlier_and_a_whole_weight_replaces_it() {
        let update = |x: f32| LowRank { rank: 1, down: vec![x, x + 1.], up: vec![x + 2., x + 3.] };
        let updates = [("a".to_owned(), update(1.)), ("b".to_owned(), update(1.))].into();
        let mut later =
            Adapter { updates: [("a".to_owned(), update(5.))].into(), ..Adapter::default() };
        later.whole.insert("b.weight".to_owned(), &[1], vec![0.]);
        let both = Adapter { updates, ..Adapter::default() }.followed_by(later.clone());
        let sum = LowRank { rank: 2, down: vec![1., 2., 5., 6.], up: vec![3., 7., 4., 8.] };
        assert_eq!((both.updates, both.whole), ([("a".to_owned(), sum)].into(), later.whole));
    }

    #[test]
    fn half_an_update_is_damage() {
        let mut tensors = Tensors::default();
        tensors.insert("classifier.dense.up".into(), &[1, 1], vec![1.0]);
        let error = Adapter::from_bytes(&tensors.write(usize::MAX)[0]).unwrap_err();
        assert!(error.to_string().contains("no matching half"), "{error}");
    }
}
