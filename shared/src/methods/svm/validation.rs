//! Stratified cross-validation of SMOTE and the machine.

use fastrand::Rng;
use rayon::prelude::*;

use super::Example;
use super::machine::Machine;
use super::smote::smote;

const FOLDS: usize = 10;

/// When the rarer class gets more examples, and how many more for each that it has.
#[derive(Clone, Copy)]
pub enum Oversampling {
    /// Made-up examples are then tested on, and are made of ones that were trained on.
    BeforeSplitting(f64),
    /// No test example takes any part in training.
    InEachFold(f64),
}

/// Counts by the gold and then by the answer, where 1 is entailment.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally(pub [[usize; 2]; 2]);

impl Tally {
    /// How a machine that is fitted on `training`, with `share` more of its rarer class, does on `test`.
    pub fn of(training: &[Example], share: f64, test: &[Example], seed: u64) -> Self {
        let machine = oversampled_fit(training, share, seed);
        let mut tally = Self::default();
        for Example { values, is_entailed } in test {
            tally.0[usize::from(*is_entailed)][usize::from(machine.margin(values) > 0.0)] += 1;
        }
        tally
    }

    /// The same over ten folds, of at least two examples.
    pub fn cross_validated(examples: &[Example], oversampling: Oversampling, seed: u64) -> Self {
        let mut examples = examples.to_vec();
        let rng = &mut Rng::with_seed(seed);
        let share = match oversampling {
            Oversampling::InEachFold(share) => share,
            Oversampling::BeforeSplitting(share) => {
                examples.extend(smote(&examples, share, rng));
                0.0
            }
        };
        rng.shuffle(&mut examples);
        examples.sort_by_key(|example| example.is_entailed);
        let fold = |fold: usize| {
            let mut parts = [Vec::new(), Vec::new()];
            for (index, example) in examples.iter().enumerate() {
                parts[usize::from(index % FOLDS == fold)].push(example.clone());
            }
            Self::of(&parts[0], share, &parts[1], seed)
        };
        let add = |a: Self, b: Self| Self([0, 1].map(|g| [0, 1].map(|x| a.0[g][x] + b.0[g][x])));
        (0..FOLDS).into_par_iter().map(fold).reduce(Self::default, add)
    }

    /// A class's precision, recall and F1.
    fn of_class(self, class: usize) -> [f64; 3] {
        let right = self.0[class][class];
        let gold = self.0[class][0] + self.0[class][1];
        let answered = self.0[0][class] + self.0[1][class];
        [(right, answered), (right, gold), (2 * right, gold + answered)]
            .map(|(part, whole)| part as f64 / whole.max(1) as f64)
    }

    /// Precision, recall and F1, each the mean of the two classes' by their sizes, as Weka gives them.
    pub fn weighted(self) -> [f64; 3] {
        let sizes = self.0.map(|answers| (answers[0] + answers[1]) as f64);
        let sum = |at: usize| sizes[0] * self.of_class(0)[at] + sizes[1] * self.of_class(1)[at];
        [0, 1, 2].map(|at| sum(at) / (sizes[0] + sizes[1]).max(1.0))
    }

    /// The plain mean of the two classes' F1.
    pub fn macro_f1(self) -> f64 {
        (self.of_class(0)[2] + self.of_class(1)[2]) / 2.0
    }
}

pub fn oversampled_fit(examples: &[Example], share: f64, seed: u64) -> Machine {
    let rng = &mut Rng::with_seed(seed);
    Machine::fit(&[examples, &smote(examples, share, rng)].concat(), rng)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_papers_protocol_tests_on_made_up_examples() {
        let example =
            |x: i32| Example { values: vec![f64::from(x / 80 * 100 + x)], is_entailed: x >= 80 };
        let examples = Vec::from_iter((0..100).map(example));
        let tally = |oversampling| Tally::cross_validated(&examples, oversampling, 0).0;
        assert_eq!(tally(Oversampling::InEachFold(1.5)), [[80, 0], [0, 20]]);
        assert_eq!(tally(Oversampling::BeforeSplitting(1.5)), [[80, 0], [0, 50]]);
    }

    #[test]
    fn means_weigh_the_classes_by_size_or_alike() {
        let tally = Tally([[6, 2], [1, 1]]);
        let expected = [0.8 * 6.0 / 7.0 + 0.2 / 3.0, 0.7, 0.8 * 0.8 + 0.2 * 0.4];
        assert!(tally.weighted().iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12));
        assert!((tally.macro_f1() - 0.6).abs() < 1e-12);
    }
}
