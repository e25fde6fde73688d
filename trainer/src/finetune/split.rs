//! Sharing pairs out among training, choosing the epoch, and cross-validation.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, ensure};
use sequitur::{Gold, Pair, Side, Task};
use serde::{Deserialize, Serialize};
use store::fingerprints::letters;

use super::distillation::Taught;
use crate::recipe::Trial;

/// Scores are stratified by this many ranges, each of as many pairs.
const SCORE_STRATA: usize = 5;
/// A share of fewer labelled pairs would tell less than a teacher's answers do, so all are trained on.
const LEAST_LABELLED: usize = 100;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TrainingPair {
    #[serde(serialize_with = "write_pair", deserialize_with = "read_pair")]
    pub pair: Pair,
    pub gold: Gold,
    /// Examples that share one stay together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// What a teacher says of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taught: Option<Taught>,
    #[serde(default, skip_serializing_if = "Origin::is_file")]
    pub origin: Origin,
}

/// Where a pair's gold comes from.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    File,
    Generator,
    Teacher,
}

impl Origin {
    fn is_file(&self) -> bool {
        *self == Self::File
    }
}

impl TrainingPair {
    pub fn new(pair: Pair, gold: Gold) -> Self {
        Self { pair, gold, group: None, taught: None, origin: Origin::File }
    }

    /// Whether its gold is only a teacher's answer.
    pub fn is_unlabelled(&self) -> bool {
        self.origin == Origin::Teacher
    }

    fn is_in(&self, groups: &HashSet<&str>) -> bool {
        self.group.as_deref().is_some_and(|group| groups.contains(group))
    }
}

fn groups_of<'a>(examples: impl Iterator<Item = &'a TrainingPair>) -> HashSet<&'a str> {
    examples.filter_map(|example| example.group.as_deref()).collect()
}

fn write_pair<S: serde::Serializer>(pair: &Pair, serializer: S) -> Result<S::Ok, S::Error> {
    Side::BOTH.map(|side| pair.text(side)).serialize(serializer)
}

fn read_pair<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Pair, D::Error> {
    let pair = match <[String; 2]>::deserialize(deserializer)? {
        [premise, text] if premise.is_empty() => Pair::single(text, usize::MAX),
        [premise, hypothesis] => Pair::with_limit(premise, hypothesis, usize::MAX),
    };
    pair.map_err(serde::de::Error::custom)
}

/// Puts the examples that share a premise, or their one text, in one group, and joins any groups that they
/// had. On both sides of a split, they would measure what a model remembers.
pub fn group_by_text(examples: &mut [TrainingPair]) {
    // Each example leads to an earlier one of its group, or to itself.
    let mut earlier = Vec::from_iter(0..examples.len());
    let first = |earlier: &mut [usize], mut at: usize| {
        while earlier[at] != at {
            earlier[at] = earlier[earlier[at]];
            at = earlier[at];
        }
        at
    };
    let mut seen = HashMap::new();
    for (at, TrainingPair { pair, group, .. }) in examples.iter().enumerate() {
        let text =
            letters(pair.text(if pair.is_single() { Side::Hypothesis } else { Side::Premise }));
        for key in [Ok(text)].into_iter().chain(group.clone().map(Err)) {
            let both = [at, *seen.entry(key).or_insert(at)].map(|at| first(&mut earlier, at));
            earlier[both[0].max(both[1])] = both[0].min(both[1]);
        }
    }
    for at in 0..examples.len() {
        let first = first(&mut earlier, at);
        examples[at].group = (first < at).then(|| first.to_string());
        if first < at {
            examples[first].group = Some(first.to_string());
        }
    }
}

pub struct Split {
    pub training: Vec<TrainingPair>,
    /// These choose the epoch and calibrate the model.
    pub held_out: Vec<TrainingPair>,
    /// In cross-validation, these are only scored.
    pub fold: Vec<TrainingPair>,
}

impl Split {
    /// Takes the fold from `pool`, and then the held-out pairs unless `dev` has those.
    ///
    /// Where a teacher has labelled some pairs, those that are set aside are all of one kind, so that a
    /// score means one thing. Any other pair is trained on, unless its group is set aside.
    pub fn new(pool: &[TrainingPair], dev: &[TrainingPair], trial: &Trial) -> Result<Self> {
        let labelled = Vec::from_iter(pool.iter().filter(|it| it.origin.is_file()));
        let with_labels = groups_of(labelled.iter().copied());
        let is_taught = pool.iter().any(TrainingPair::is_unlabelled);
        let may_measure = |it: &TrainingPair| match (is_taught, labelled.len()) {
            (false, _) => it.origin.is_file() || trial.recipe.task != Some(Task::Check),
            (true, LEAST_LABELLED..) => it.origin.is_file(),
            (true, _) => it.is_unlabelled() && !it.is_in(&with_labels),
        };
        let (measuring, others): (Vec<_>, Vec<_>) = pool.iter().cloned().partition(may_measure);
        let mut split = Self::of(&measuring, dev, trial)?;
        let aside = groups_of(split.held_out.iter().chain(&split.fold));
        split.training.extend(others.into_iter().filter(|it| !it.is_in(&aside)));
        ensure!(!split.training.is_empty(), "No pair is left to train on. Lower --held-out.");
        Ok(split)
    }

    /// Whether the pairs that are set aside have only a teacher's answers for their gold.
    pub fn measures_agreement(&self) -> bool {
        self.held_out.iter().chain(&self.fold).any(TrainingPair::is_unlabelled)
    }

    fn of(pool: &[TrainingPair], dev: &[TrainingPair], trial: &Trial) -> Result<Self> {
        let rng = &mut fastrand::Rng::with_seed(trial.recipe.seed.into());
        let (fold, rest) = match trial.fold {
            Some(fold) => take(pool, &vec![1.0; fold.count], fold.index, rng),
            None => (Vec::new(), pool.to_vec()),
        };
        ensure!(
            trial.fold.is_none() || !(fold.is_empty() || rest.is_empty()),
            "There are too few pairs, or too few groups, to fill every fold. Give fewer --folds."
        );
        let share = trial.recipe.held_out;
        let (held_out, training) = match dev {
            [] if share > 0.0 => take(&rest, &[1.0 - share, share], 1, rng),
            _ => (dev.to_vec(), rest),
        };
        Ok(Self { training, held_out, fold })
    }
}

/// Deals the groups into parts of these `shares`, and returns one `part` and all the others.
///
/// The largest groups go first, each to the part that is then nearest to its due of every label
/// (by Pearson's χ²). For single examples that is Sainte-Laguë's apportionment.
fn take(
    examples: &[TrainingPair],
    shares: &[f64],
    part: usize,
    rng: &mut fastrand::Rng,
) -> (Vec<TrainingPair>, Vec<TrainingPair>) {
    let strata = strata(examples);
    let mut totals = vec![0.0; strata.iter().max().map_or(0, |last| last + 1)];
    strata.iter().for_each(|&stratum| totals[stratum] += 1.0);
    let mut groups = groups(examples);
    rng.shuffle(&mut groups);
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));

    let mut held = vec![vec![0.0; totals.len()]; shares.len()];
    let mut sizes = vec![0.0; shares.len()];
    let mut is_taken = vec![false; examples.len()];
    for group in groups {
        let mut counts = BTreeMap::<usize, f64>::new();
        group.iter().for_each(|&index| *counts.entry(strata[index]).or_default() += 1.0);
        let cost = |at: usize| {
            let terms = counts.iter().map(|(&s, n)| n * (2.0 * held[at][s] + n) / totals[s]);
            (terms.sum::<f64>() / shares[at], sizes[at] / shares[at])
        };
        let cheapest = (0..shares.len()).reduce(|a, b| if cost(b) < cost(a) { b } else { a });
        let cheapest = cheapest.expect("there are at least two parts");
        counts.iter().for_each(|(&stratum, count)| held[cheapest][stratum] += count);
        sizes[cheapest] += group.len() as f64;
        group.iter().for_each(|&index| is_taken[index] = cheapest == part);
    }
    let those = |taken| {
        let all = examples.iter().zip(&is_taken);
        all.filter(|&(_, &is)| is == taken).map(|(example, _)| example.clone()).collect()
    };
    (those(true), those(false))
}

fn strata(examples: &[TrainingPair]) -> Vec<usize> {
    let mut scores: Vec<_> = examples.iter().filter_map(|example| example.gold.score()).collect();
    scores.sort_by(f64::total_cmp);
    let mut labels = BTreeMap::new();
    let stratum = |index: usize| match &examples[index].gold {
        Gold::Score(score) => SCORE_STRATA * scores.partition_point(|x| x < score) / scores.len(),
        Gold::Label(label) => {
            let next = labels.len();
            *labels.entry(label).or_insert(next)
        }
    };
    (0..examples.len()).map(stratum).collect()
}

/// The indices in each group. An example that has none is a group by itself.
fn groups(examples: &[TrainingPair]) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, example) in examples.iter().enumerate() {
        groups.entry(example.group.as_deref().ok_or(index)).or_default().push(index);
    }
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    use sequitur::Label;

    use super::*;
    use crate::recipe::{Fold, Recipe};

    /// A fifth of them are entailments.
    fn pool(count: usize, group: fn(usize) -> Option<usize>) -> Vec<TrainingPair> {
        let example = |i: usize| {
            let label = if i.is_multiple_of(5) { Label::Entailment } else { Label::Neutral };
            TrainingPair {
                group: group(i).map(|group| group.to_string()),
                ..TrainingPair::new(Pair::new(i.to_string(), "h").unwrap(), Gold::Label(label))
            }
        };
        (0..count).map(example).collect()
    }

    fn split(pool: &[TrainingPair], seed: u32, fold: Option<Fold>) -> Result<Split> {
        let recipe = Recipe { seed, ..Recipe::default() };
        Split::new(pool, &[], &Trial { setting: String::new(), recipe, fold })
    }

    fn entailed(examples: &[TrainingPair]) -> usize {
        examples.iter().filter(|example| example.gold == Gold::Label(Label::Entailment)).count()
    }

    #[test]
    fn a_tenth_of_each_label_is_held_out() {
        let Split { training, held_out, .. } = split(&pool(100, |_| None), 7, None).unwrap();
        assert_eq!((training.len(), held_out.len(), entailed(&held_out)), (90, 10, 2));
        assert!(held_out.iter().all(|example| !training.contains(example)));
    }

    #[test]
    fn a_teachers_answers_are_held_out_only_where_few_pairs_have_a_label() {
        let mut pool = pool(300, |i| (i < 200).then_some(i % 100));
        pool[100..].iter_mut().for_each(|example| example.origin = Origin::Teacher);
        let mixed = split(&pool, 0, None).unwrap();
        assert_eq!((mixed.held_out.len(), mixed.training.len()), (10, 280));
        assert!(mixed.held_out.iter().all(|a| mixed.training.iter().all(|b| a.group != b.group)));
        assert!(!mixed.measures_agreement());

        pool[20..100].iter_mut().for_each(|example| example.origin = Origin::Generator);
        let few = split(&pool, 0, None).unwrap();
        assert!(few.held_out.len() == 18 && few.held_out.iter().all(TrainingPair::is_unlabelled));
        assert!(few.measures_agreement() && pool[..20].iter().all(|it| few.training.contains(it)));
    }

    #[test]
    fn no_group_is_on_both_sides() {
        for seed in 0..20 {
            let Split { training, held_out, .. } =
                split(&pool(400, |i| Some(i.isqrt())), seed, None).unwrap();
            assert!((25..=55).contains(&held_out.len()), "{}", held_out.len());
            assert!(held_out.iter().all(|a| training.iter().all(|b| a.group != b.group)));
        }
    }

    #[test]
    fn a_shared_premise_joins_groups_and_a_lone_pair_has_none() {
        let mut pool = pool(5, |i| (i == 1 || i == 3).then_some(9));
        for (at, premise) in [(0, "It rains."), (3, "it  rains")] {
            pool[at].pair = Pair::new(premise, at.to_string()).unwrap();
        }
        group_by_text(&mut pool);
        assert_eq!(groups(&pool), [vec![0, 1, 3], vec![2], vec![4]]);
    }

    #[test]
    fn every_pair_is_in_one_fold_and_trains_or_chooses_in_the_others() {
        let pool = pool(60, |_| None);
        let mut scored = Vec::new();
        for index in 0..3 {
            let split = split(&pool, 0, Some(Fold { index, count: 3 })).unwrap();
            assert_eq!((split.fold.len(), entailed(&split.fold)), (20, 4));
            assert_eq!(split.training.len() + split.held_out.len(), 40);
            scored.extend(split.fold);
        }
        assert!(pool.iter().all(|example| scored.contains(example)));
    }

    #[test]
    fn more_folds_than_groups_are_refused() {
        assert!(split(&pool(60, |i| Some(i % 2)), 0, Some(Fold { index: 2, count: 3 })).is_err());
    }
}
