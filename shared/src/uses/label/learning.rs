//! Learning from examples: a regression on their words and vectors, blended by cross-validation.

use std::collections::{BTreeSet, HashMap};

use half::f16;
use rayon::prelude::*;

use super::Labeller;
use super::blend::{Blend, HeldOut};
use super::example::{Example, Origin};
use super::features::{Features, dot};
use super::inputs::{self, CONSTANT_ROW, FIRST_VECTOR_ROW, WORD_ROWS, add_products};
use super::regression::{self, Row};
use super::scorer::{Scorer, Terms};
use super::targets::{share_found, target};
use crate::eval::wilson_interval;

/// What a labeller's own guess counts for, beside a person's label.
const WEIGHT_OF_GUESS: f32 = 0.15;
/// A regression moves a corrected text just far enough. This much further takes the texts like it along.
const FORCE_OF_CORRECTIONS: f32 = 1.7;
/// The lengths of the words' vector that are tried, beside a sentence vector of about 1. The second suits
/// labels that go by a code, a product or a turn of phrase.
const WORD_SCALES: [f32; 2] = [0.55, 2.0];
/// By how much the second must lower the loss.
const CLEAR_GAIN: f32 = 2.0;
const FOLDS: usize = 5;
/// The share of the choices that must have examples, if those are to decide the blend.
const LEAST_COVERAGE: f32 = 0.75;
/// So many examples are put to the model for entailment, which takes a hundred times as long as the rest.
const MOST_JUDGED: usize = 96;
const FEWEST_FOR_ESTIMATE: usize = 20;

/// How often a labeller should be right on more texts like its examples.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The share of held-out examples that got just their labels. It allows for errors among unchanged rows.
    pub accuracy: f64,
    /// How many examples that rests on.
    pub examples: usize,
}

impl Estimate {
    /// Where the accuracy lies, 95 times in 100.
    pub fn interval(self) -> [f64; 2] {
        wilson_interval((self.accuracy * self.examples as f64).round() as usize, self.examples)
    }
}

/// Which of the `examples` to put to the model for entailment: the reviewed ones first, and an even spread of the rest.
pub fn sample(examples: &[Example]) -> BTreeSet<usize> {
    // In a file whose labels take turns, every other row might have the same.
    let mut by_label = Vec::from_iter(0..examples.len());
    by_label.sort_by_key(|&at| &examples[at].labels);
    let (reviewed, rest): (Vec<_>, Vec<_>) =
        by_label.into_iter().partition(|&at| examples[at].is_reviewed());
    let spread = |all: Vec<usize>, most: usize| {
        let count = most.min(all.len());
        (0..count).map(move |at| all[at * all.len() / count])
    };
    let of_reviewed = reviewed.len().min(MOST_JUDGED - rest.len().min(MOST_JUDGED / 2));
    spread(reviewed, of_reviewed).chain(spread(rest, MOST_JUDGED - of_reviewed)).collect()
}

/// The examples that one model gave vectors of, and what a labeller makes of them so far.
pub struct Learning<'a> {
    examples: &'a [(&'a Example, &'a Features)],
    base: &'a Scorer,
    is_multiple: bool,
    choices: usize,
    chosen: Vec<Vec<usize>>,
    terms: Vec<Terms>,
    offsets: Vec<Vec<f32>>,
    targets: Vec<Vec<f32>>,
    /// What all of them have in common. Left in, it would draw every text to the choices that have examples.
    centre: Vec<f32>,
    /// It brings the vectors back to a length of about 1.
    scale: f32,
}

impl<'a> Learning<'a> {
    pub fn new(
        labeller: &Labeller,
        base: &'a Scorer,
        examples: &'a [(&'a Example, &'a Features)],
    ) -> Self {
        let terms = Vec::from_iter(
            examples
                .iter()
                .map(|(example, features)| labeller.terms(base, &example.text, features)),
        );
        let vectors = examples.iter().map(|(_, features)| &features.vector);
        let mut centre = vec![0.0; vectors.clone().map(Vec::len).max().unwrap_or(0)];
        // The mean of one or two is mostly their own, so it is shrunk.
        let count = examples.len() as f32 + 3.0;
        for vector in vectors {
            centre.iter_mut().zip(vector).for_each(|(centre, x)| *centre += x / count);
        }
        let chosen = Vec::from_iter(examples.iter().map(|(it, _)| labeller.indices(&it.labels)));
        let offsets = Vec::from_iter(terms.iter().map(|terms| base.logits(terms)));
        let found = share_found(examples.iter().map(|(example, _)| *example));
        let target = |at: usize| target(examples[at].0, &chosen[at], &offsets[at], found);
        Self {
            examples,
            base,
            is_multiple: labeller.is_multiple,
            choices: labeller.choices.len(),
            targets: (0..examples.len()).map(target).collect(),
            chosen,
            offsets,
            terms,
            scale: (1.0 - dot(&centre, &centre)).max(0.1).sqrt().recip(),
            centre,
        }
    }

    pub fn run(&self) -> (Scorer, Option<Estimate>) {
        // Corrections alone are the hard rows, and say little of how the rest will go.
        let is_hard = |example: &Example| {
            example.is_corrected() || example.is_reviewed() && example.labels.is_empty()
        };
        let is_sample = !self.examples.iter().all(|(example, _)| is_hard(example));
        let scales = match self.centre.is_empty() {
            true => &WORD_SCALES[1..],
            false => &WORD_SCALES[..1 + usize::from(is_sample)],
        };
        let trials = scales.iter().zip([0.0, CLEAR_GAIN]).map(|(&scale, handicap)| {
            let learnt = self.cross_validate(&self.rows(scale));
            (self.loss(&learnt) + handicap, scale, learnt)
        });
        let (_, word_scale, learnt) =
            trials.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a scale");
        let held_out = self.held_out(&learnt);
        let blend = self.blend(&held_out, is_sample);
        let right = held_out.iter().map(|it| it.weight * blend.chance(it, self.is_multiple));
        let estimate = Estimate {
            accuracy: f64::from(right.sum::<f32>() / held_out.len() as f32).clamp(0.0, 1.0),
            examples: held_out.len(),
        };
        let is_telling = is_sample && self.is_fresh() && held_out.len() >= FEWEST_FOR_ESTIMATE;
        (self.scorer(word_scale, blend), is_telling.then_some(estimate))
    }

    /// A labeller that has learnt before may have met these very examples, and then none is truly held out.
    fn is_fresh(&self) -> bool {
        self.base.weights.is_empty()
    }

    fn rows(&self, word_scale: f32) -> Vec<Row<'_>> {
        let row = |(at, (example, features)): (usize, &(&Example, &Features))| {
            let words = inputs::words(&example.text).into_iter();
            let vector = features.vector.iter().zip(&self.centre);
            let vector = (FIRST_VECTOR_ROW..).zip(vector.map(|(x, it)| self.scale * (x - it)));
            Row {
                inputs: words.map(|(row, x)| (row, word_scale * x)).chain(vector).collect(),
                offsets: &self.offsets[at],
                target: &self.targets[at],
                weight: if example.origin == Origin::Unchanged { WEIGHT_OF_GUESS } else { 1.0 },
            }
        };
        self.examples.iter().enumerate().map(row).collect()
    }

    fn fit(&self, rows: &[&Row<'_>]) -> Vec<f32> {
        let shape = [FIRST_VECTOR_ROW + self.centre.len(), self.choices];
        regression::fit(rows, shape, self.is_multiple)
    }

    /// For each row, what the other folds teach about it. The folds share out each label, and a text that is repeated stays in one.
    fn cross_validate(&self, rows: &[Row<'_>]) -> Vec<Vec<f32>> {
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&at| &self.chosen[at]);
        let mut by_text = HashMap::new();
        for at in order {
            let next = by_text.len() % FOLDS;
            by_text.entry(&self.examples[at].0.text).or_insert(next);
        }
        let folds = Vec::from_iter(self.examples.iter().map(|(example, _)| by_text[&example.text]));
        let without = |fold| {
            let others = rows.iter().zip(&folds).filter(|(_, own)| **own != fold);
            self.fit(&Vec::from_iter(others.map(|(row, _)| row)))
        };
        let weights: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();
        let predict = |(row, &fold): (&Row<'_>, &usize)| {
            let mut learnt = vec![0.0; self.choices];
            add_products(&mut learnt, &row.inputs, &weights[fold]);
            learnt
        };
        rows.iter().zip(&folds).map(predict).collect()
    }

    /// The squared error of the probabilities, which one wrong label among the examples cannot sway.
    fn loss(&self, learnt: &[Vec<f32>]) -> f32 {
        let loss = |((learnt, offsets), target): ((&Vec<f32>, &Vec<f32>), &Vec<f32>)| {
            let mut errors = Vec::from_iter(learnt.iter().zip(offsets).map(|(a, b)| a + b));
            regression::to_probabilities(&mut errors, self.is_multiple);
            errors.iter_mut().zip(target).for_each(|(error, target)| *error -= target);
            dot(&errors, &errors)
        };
        learnt.iter().zip(&self.offsets).zip(&self.targets).map(loss).sum()
    }

    /// Those that were put to the model for entailment. The reviewed ones are too many among them, and so weigh less.
    fn held_out<'b>(&'b self, learnt: &'b [Vec<f32>]) -> Vec<HeldOut<'b>> {
        let all = 0..self.examples.len();
        let judged = all.clone().filter(|&at| !self.examples[at].1.judged.is_empty());
        let is_reviewed = |at: usize| self.examples[at].0.is_reviewed();
        let share = |some: &mut dyn Iterator<Item = usize>| {
            let (reviewed, rest): (Vec<_>, Vec<_>) = some.partition(|&at| is_reviewed(at));
            [rest.len(), reviewed.len()].map(|it| it as f32 / (rest.len() + reviewed.len()) as f32)
        };
        let of_all = share(&mut all.clone());
        let of_judged = share(&mut judged.clone());
        let held_out = |at: usize| HeldOut {
            learnt: &learnt[at],
            terms: &self.terms[at],
            target: &self.targets[at],
            is_guess: self.examples[at].0.origin == Origin::Unchanged,
            weight: of_all[usize::from(is_reviewed(at))] / of_judged[usize::from(is_reviewed(at))],
        };
        judged.map(held_out).collect()
    }

    fn blend(&self, held_out: &[HeldOut<'_>], is_sample: bool) -> Blend {
        let taught = BTreeSet::from_iter(self.chosen.iter().flatten()).len();
        let coverage = taught as f32 / self.choices as f32;
        let even =
            Blend { learnt: 1.0, prior: 1.0, entailment: 1.0, threshold: self.base.threshold };
        let blend = if !is_sample {
            Blend { learnt: FORCE_OF_CORRECTIONS, ..even }
        } else if !self.is_fresh() {
            even
        } else if self.examples.iter().any(|(example, _)| example.origin == Origin::Unchanged) {
            Blend { learnt: FORCE_OF_CORRECTIONS.sqrt(), ..even }.fitted(held_out, self.is_multiple)
        } else if coverage < LEAST_COVERAGE {
            // Examples of a few choices cannot show what they cost the others, so they are trusted less.
            Blend { learnt: (1.0 + coverage) / 2.0, ..even }
        } else {
            even.fitted(held_out, self.is_multiple)
        };
        let may_rise = is_sample && self.is_fresh();
        if self.is_multiple { blend } else { blend.with_passable_threshold(held_out, may_rise) }
    }

    /// Fitted on all the examples, and added to what was known.
    fn scorer(&self, word_scale: f32, blend: Blend) -> Scorer {
        let mut weights = self.fit(&Vec::from_iter(&self.rows(word_scale)));
        let (words, rest) = weights.split_at_mut(WORD_ROWS * self.choices);
        let (constant, vector) =
            rest.split_at_mut((FIRST_VECTOR_ROW - CONSTANT_ROW) * self.choices);
        words.iter_mut().for_each(|weight| *weight *= word_scale);
        vector.iter_mut().for_each(|weight| *weight *= self.scale);
        let away = Vec::from_iter(self.centre.iter().map(|x| -x).enumerate());
        add_products(constant, &away, vector);
        let known = self.base.weights.iter().chain(std::iter::repeat(&0.0));
        for (weight, known) in weights.iter_mut().zip(known) {
            // As it will be saved.
            *weight = f16::from_f32(blend.learnt * *weight + blend.prior * known).to_f32();
        }
        Scorer {
            vectors: self.base.vectors,
            weights,
            closeness: blend.prior * self.base.closeness,
            entailment: blend.entailment * self.base.entailment,
            threshold: blend.threshold,
        }
    }
}
