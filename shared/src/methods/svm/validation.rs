//! Stratified cross-validation of SMOTE and the machine.

use std::array::from_fn;

use fastrand::Rng;
use rayon::prelude::*;

use super::LabelledValues;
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

/// Counts by the gold and then by the answer, where 1 is entailment and 2 is any third class.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ClassCounts(pub [[usize; 3]; 3]);

impl ClassCounts {
    /// How a machine that is fitted on `training`, with `share` more of its rarer class, does on `test`.
    pub fn of(training: &[LabelledValues], share: f64, test: &[LabelledValues], seed: u64) -> Self {
        Self::of_classes([training, &[]], share, [test, &[]], seed)
    }

    /// The second of each two lists is of the third class. As in Weka, each two classes then have a
    /// machine; here the third class meets the winner of the others.
    fn of_classes(
        [training, third]: [&[LabelledValues]; 2],
        share: f64,
        test: [&[LabelledValues]; 2],
        seed: u64,
    ) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let training = oversampled(training, share, rng);
        let machine = Machine::fit(&training, rng);
        let against_third = |class: bool| {
            let own = training.iter().filter(|example| example.is_entailed == class);
            let sides = own.map(|it| (it, false)).chain(third.iter().map(|it| (it, true)));
            let examples =
                sides.map(|(it, is_entailed)| LabelledValues { is_entailed, ..it.clone() });
            Machine::fit(&Vec::from_iter(examples), rng)
        };
        let finals = (!third.is_empty()).then(|| [false, true].map(against_third));
        let mut tally = Self::default();
        let golds = test[0].iter().map(|example| (example, usize::from(example.is_entailed)));
        for (LabelledValues { values, .. }, gold) in golds.chain(test[1].iter().map(|it| (it, 2))) {
            let winner = usize::from(machine.margin(values) > 0.0);
            let is_third =
                finals.as_ref().is_some_and(|finals| finals[winner].margin(values) > 0.0);
            tally.0[gold][if is_third { 2 } else { winner }] += 1;
        }
        tally
    }

    /// As [`Self::of`] over ten folds, of at least two examples.
    pub fn cross_validated(
        examples: &[LabelledValues],
        oversampling: Oversampling,
        seed: u64,
    ) -> Self {
        Self::with_third_class(examples, &[], oversampling, seed)
    }

    /// The same beside the examples of a `third` class, of which SMOTE makes no more.
    pub fn with_third_class(
        examples: &[LabelledValues],
        third: &[LabelledValues],
        oversampling: Oversampling,
        seed: u64,
    ) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (mut examples, share) = match oversampling {
            Oversampling::InEachFold(share) => (examples.to_vec(), share),
            Oversampling::BeforeSplitting(share) => (oversampled(examples, share, rng), 0.0),
        };
        rng.shuffle(&mut examples);
        examples.sort_by_key(|example| example.is_entailed);
        let fold = |fold: usize| {
            let [own, third] = [&examples[..], third].map(|examples| {
                let mut parts = [Vec::new(), Vec::new()];
                for (index, example) in examples.iter().enumerate() {
                    parts[usize::from(index % FOLDS == fold)].push(example.clone());
                }
                parts
            });
            Self::of_classes([&own[0], &third[0]], share, [&own[1], &third[1]], seed)
        };
        let add = |a: Self, b: Self| Self(from_fn(|g| from_fn(|x| a.0[g][x] + b.0[g][x])));
        (0..FOLDS).into_par_iter().map(fold).reduce(Self::default, add)
    }

    /// A class's precision, recall and F1.
    fn of_class(self, class: usize) -> [f64; 3] {
        let right = self.0[class][class];
        let gold: usize = self.0[class].iter().sum();
        let answered: usize = self.0.iter().map(|answers| answers[class]).sum();
        [(right, answered), (right, gold), (2 * right, gold + answered)]
            .map(|(part, whole)| part as f64 / whole.max(1) as f64)
    }

    /// Precision, recall and F1 of the entailments.
    pub fn of_entailment(self) -> [f64; 3] {
        self.of_class(1)
    }

    /// Those three, each the mean of the classes' by their sizes, as Weka gives them.
    pub fn weighted(self) -> [f64; 3] {
        self.mean(|size| size)
    }

    /// Those three, each the plain mean over the classes that occur.
    pub fn macro_averaged(self) -> [f64; 3] {
        self.mean(|size| size.min(1))
    }

    fn mean(self, weight: fn(usize) -> usize) -> [f64; 3] {
        let weights = self.0.map(|answers| weight(answers.iter().sum()) as f64);
        let sum =
            |at: usize| (0..3).map(|class| weights[class] * self.of_class(class)[at]).sum::<f64>();
        from_fn(|at| sum(at) / weights.iter().sum::<f64>().max(1.0))
    }
}

fn oversampled(examples: &[LabelledValues], share: f64, rng: &mut Rng) -> Vec<LabelledValues> {
    [examples, &smote(examples, share, rng)].concat()
}

pub fn oversampled_fit(examples: &[LabelledValues], share: f64, seed: u64) -> Machine {
    let rng = &mut Rng::with_seed(seed);
    Machine::fit(&oversampled(examples, share, rng), rng)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_papers_protocol_tests_on_made_up_examples() {
        let example = |x: i32| LabelledValues {
            values: vec![f64::from(x / 80 * 100 + x)],
            is_entailed: x >= 80,
        };
        let examples = Vec::from_iter((0..100).map(example));
        let tally = |oversampling| ClassCounts::cross_validated(&examples, oversampling, 0).0;
        assert_eq!(tally(Oversampling::InEachFold(1.5)), [[80, 0, 0], [0, 20, 0], [0; 3]]);
        assert_eq!(tally(Oversampling::BeforeSplitting(1.5)), [[80, 0, 0], [0, 50, 0], [0; 3]]);
    }

    #[test]
    fn a_third_class_is_told_from_both_others_and_is_not_oversampled() {
        let examples = |x: f64, is_entailed, count| {
            vec![LabelledValues { values: vec![x], is_entailed }; count]
        };
        let two = [examples(0.0, false, 60), examples(1.0, true, 20)].concat();
        let third = examples(2.0, true, 30);
        let tally =
            ClassCounts::with_third_class(&two, &third, Oversampling::BeforeSplitting(1.0), 0);
        assert_eq!(tally.0, [[60, 0, 0], [0, 40, 0], [0, 0, 30]]);
    }

    #[test]
    fn means_weigh_the_classes_by_size_or_alike() {
        let tally = ClassCounts([[6, 2, 0], [1, 1, 0], [0; 3]]);
        let expected = [0.8 * 6.0 / 7.0 + 0.2 / 3.0, 0.7, 0.8 * 0.8 + 0.2 * 0.4];
        assert!(tally.weighted().iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12));
        assert!((tally.macro_averaged()[2] - 0.6).abs() < 1e-12);
        assert_eq!(tally.of_entailment(), [1.0 / 3.0, 0.5, 0.4]);
    }
}
