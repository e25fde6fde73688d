//! Holding pairs out of training, to choose the best epoch by.

use anyhow::{Result, ensure};
use sequitur::{Label, Pair};

/// One pair in this many is held out.
const HELD_OUT_EVERY: usize = 10;

pub struct Split {
    pub training: Vec<(Pair, Label)>,
    pub held_out: Vec<(Pair, Label)>,
}

impl Split {
    /// A random split that keeps the labels' proportions.
    pub fn new(pairs: &[(Pair, Label)], seed: u64) -> Result<Self> {
        let entailed = pairs.iter().filter(|(_, gold)| *gold == Label::Entailment).count();
        ensure!(
            entailed >= 2 && pairs.len() - entailed >= 2,
            "Of these {} pairs, {entailed} are entailments. Fine-tuning takes at least two that are \
             and two that are not.",
            pairs.len()
        );
        let mut pairs = pairs.to_vec();
        fastrand::Rng::with_seed(seed).shuffle(&mut pairs);
        pairs.sort_by(|a, b| a.1.cmp(&b.1));

        let mut split = Self { training: Vec::new(), held_out: Vec::new() };
        for (index, pair) in pairs.into_iter().enumerate() {
            let is_held_out = index % HELD_OUT_EVERY == 0;
            if is_held_out { &mut split.held_out } else { &mut split.training }.push(pair);
        }
        Ok(split)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(entailed: usize, others: usize) -> Vec<(Pair, Label)> {
        let label = |index| if index < entailed { Label::Entailment } else { Label::NotEntailment };
        (0..entailed + others).map(|i| (Pair::new(i.to_string(), "h").unwrap(), label(i))).collect()
    }

    #[test]
    fn a_tenth_of_each_label_is_held_out() {
        let Split { training, held_out } = Split::new(&pairs(20, 80), 7).unwrap();
        assert_eq!((training.len(), held_out.len()), (90, 10));
        assert_eq!(held_out.iter().filter(|(_, gold)| *gold == Label::Entailment).count(), 2);
        assert!(held_out.iter().all(|pair| !training.contains(pair)));
    }

    #[test]
    fn one_label_alone_is_refused() {
        assert!(Split::new(&pairs(30, 0), 0).is_err());
    }
}
