//! What Naive Bayes sees of a pair.

use sequitur_language::lexicon::Idf;
use sequitur_language::{Parse, folded};
use sequitur_types::{Label, Span};

use crate::methods::context::Context;

/// A pair's features, before any threshold.
#[derive(Debug, Clone)]
pub struct Features {
    /// The Jaccard overlap of its words.
    pub overlap: f64,
    pub(super) richer: Richer,
    /// The application that an RTE pair came from. Only the dissertation's protocol uses it.
    pub task: Option<String>,
}

/// A pair to learn from.
#[derive(Clone)]
pub struct LabelledFeatures {
    /// What Naive Bayes sees of it.
    pub features: Features,
    /// Whether its gold is entailment.
    pub is_entailed: bool,
}

impl LabelledFeatures {
    pub(crate) fn new(context: &Context<'_>, gold: &Label) -> Self {
        Self {
            features: Features::new(context, &RareWords::new(context)),
            is_entailed: *gold == Label::Entailment,
        }
    }

    pub(crate) fn overlap_and_gold(&self) -> (f64, bool) {
        (self.features.overlap, self.is_entailed)
    }
}

impl AsRef<Self> for LabelledFeatures {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The side that has more rare words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Richer {
    Premise,
    Hypothesis,
    Neither,
}

const OVERLAP: &str = "overlap";
const RICHER: &str = "more rare words";
const TASK: &str = "task";

/// The values that a feature has whether or not training shows them.
pub const VALUES: [(&str, &str); 5] = [
    (OVERLAP, "low"),
    (OVERLAP, "not low"),
    (RICHER, "premise"),
    (RICHER, "hypothesis"),
    (RICHER, "neither"),
];

impl Features {
    pub(crate) fn new(context: &Context<'_>, rare: &RareWords) -> Self {
        let overlap = context.analysis.bag(context.preprocessing).overlap.jaccard();
        Self { overlap, richer: rare.richer(), task: None }
    }

    /// Each feature's name and value.
    pub(super) fn values(
        &self,
        overlap_threshold: f64,
    ) -> impl Iterator<Item = (&'static str, &str)> {
        let overlap = VALUES[usize::from(self.overlap >= overlap_threshold)];
        let task = self.task.as_deref().map(|task| (TASK, task));
        [overlap, VALUES[2 + self.richer as usize]].into_iter().chain(task)
    }
}

/// The dissertation's *relevant* words: those with an IDF at or above the pair's third quartile,
/// entities and digits aside.
pub struct RareWords {
    pub premise: Vec<Span>,
    pub hypothesis: Vec<Span>,
}

impl RareWords {
    pub fn new(context: &Context<'_>) -> Self {
        let sides =
            context.analysis.parses().each_ref().map(|parse| weigh(parse, &context.resources.idf));
        let mut weights: Vec<f64> = sides.iter().flatten().map(|&(weight, _)| weight).collect();
        weights.sort_by(f64::total_cmp);
        // An interpolated quartile lies between two ranks; the upper one selects the same words.
        let rank = (3 * weights.len().saturating_sub(1)).div_ceil(4);
        let quartile = weights.get(rank).copied().unwrap_or(f64::INFINITY);
        let rare = |(weight, span): (f64, Span)| (weight >= quartile).then_some(span);
        let [premise, hypothesis] = sides.map(|words| words.into_iter().filter_map(rare).collect());
        Self { premise, hypothesis }
    }

    fn richer(&self) -> Richer {
        match self.premise.len().cmp(&self.hypothesis.len()) {
            std::cmp::Ordering::Greater => Richer::Premise,
            std::cmp::Ordering::Less => Richer::Hypothesis,
            std::cmp::Ordering::Equal => Richer::Neither,
        }
    }
}

fn weigh(parse: &Parse, idf: &Idf) -> Vec<(f64, Span)> {
    let words = parse.nodes().filter(|word| word.entity().is_none());
    words.filter_map(|word| Some((idf.of(&folded(&word.text))?, word.span))).collect()
}
