//! The layers below the first adapter. Training changes nothing in them, so they run as in inference.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use sequitur::encoder::{Encoding, LowerLayers};

use super::training_set::{Item, TrainingSet};

/// The most memory that states are kept in. A pair that finds no room is read again in each epoch, and
/// has the same states each time.
const MOST_BYTES: usize = 1 << 30;

pub struct Lower {
    /// How many they are.
    pub count: usize,
    layers: LowerLayers,
    /// The memory for states, and the share of the training set's that fit in it.
    pub room: usize,
    pub kept_share: f64,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    /// By the ids and the types of a pair's tokens.
    states: HashMap<[Vec<u32>; 2], Arc<[f32]>>,
    bytes: usize,
}

impl Lower {
    /// `None` if there are none.
    pub fn new(set: &TrainingSet, count: usize) -> Option<Self> {
        let layers = set.checkpoint.lower_layers(count)?;
        let tokens: usize = set.training.iter().chain(&set.held_out).map(Item::tokens).sum();
        let all = tokens * set.checkpoint.architecture().hidden_size * size_of::<f32>();
        let room = if set.epochs() > 1 { all.min(MOST_BYTES) } else { 0 };
        let kept_share = room as f64 / all as f64;
        Some(Self { count, layers, room, kept_share, kept: Mutex::default() })
    }

    /// What the first adapted layer reads of these items: `[tokens, hidden]`.
    pub fn states(&self, items: &[&Item]) -> Vec<f32> {
        let states = items.par_iter().with_max_len(1).map(|item| self.of(&item.encoding));
        states.collect::<Vec<_>>().concat()
    }

    fn of(&self, encoding: &Encoding) -> Arc<[f32]> {
        let kept = || self.kept.lock().expect("nothing panics while it is held");
        let key = [encoding.ids.clone(), encoding.types.clone()];
        if let Some(states) = kept().states.get(&key) {
            return states.clone();
        }
        let states = Arc::<[f32]>::from(self.layers.states(encoding).values);
        let mut kept = kept();
        if kept.bytes + size_of_val(&*states) <= self.room {
            kept.bytes += size_of_val(&*states);
            kept.states.insert(key, states.clone());
        }
        states
    }
}
