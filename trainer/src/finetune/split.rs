//! Holding pairs out of training, to choose the best epoch by.

use anyhow::{Result, ensure};
use sequitur::unstable::Prompt;
use sequitur::{Analyser, Label, Pair};

/// One pair in this many is held out.
const HELD_OUT_EVERY: usize = 10;

#[derive(Clone)]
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

    /// With each hypothesis as a question. A model abstains on one that makes none, and so does
    /// not train on it either.
    pub fn as_questions(&self, analyser: &Analyser) -> Result<Self> {
        let asked = |name: &str, pairs: &[(Pair, Label)]| {
            let ask = |(pair, gold): &(Pair, Label)| {
                Some((Prompt::question(pair, analyser).ok()?.pair, gold.clone()))
            };
            let asked: Vec<_> = pairs.iter().filter_map(ask).collect();
            ensure!(!asked.is_empty(), "No {name} hypothesis makes a question. Use --input pair.");
            if asked.len() < pairs.len() {
                eprintln!(
                    "{name}: {} of {} hypotheses make no question, and are left out.",
                    pairs.len() - asked.len(),
                    pairs.len()
                );
            }
            Ok(asked)
        };
        Ok(Self {
            training: asked("training", &self.training)?,
            held_out: asked("held-out", &self.held_out)?,
        })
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
