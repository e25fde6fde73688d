//! A labelled pair, reduced to what fitting needs, so that it is analysed once however many
//! thresholds, orders and splits are tried.

use sequitur_types::{Label, Resource};

use super::Design;
use crate::methods::bayes::LabelledFeatures;
use crate::methods::context::Context;
use crate::methods::method::{Definition, Method};
use crate::methods::rules::lexical_overlap::LexicalOverlap;

/// What a design's rules and features make of a labelled pair.
#[derive(Clone)]
pub struct Observation {
    /// What Naive Bayes learns from.
    pub example: LabelledFeatures,
    /// The rules without a threshold that decided, and whether each said yes.
    decisions: Vec<(&'static str, bool)>,
}

impl Observation {
    pub(crate) fn new(design: &Design, context: &Context<'_>, gold: &Label) -> Self {
        let context = &Context { preprocessing: design.preprocessing, ..*context };
        let decision = |rule: &Method| {
            Some((rule.name(), (rule.judge)(context).ok()?.label? == Label::Entailment))
        };
        let plain = design.rules.iter().filter(|rule| !rule.needs(Resource::Parameters));
        Self {
            example: LabelledFeatures::new(context, gold),
            decisions: plain.filter_map(decision).collect(),
        }
    }

    /// Whether a rule says yes, unless it abstains.
    pub fn decision(&self, rule: &str, lexical_overlap_threshold: f64) -> Option<bool> {
        if rule == LexicalOverlap::PROFILE.name {
            return (self.example.features.overlap >= lexical_overlap_threshold).then_some(true);
        }
        self.decisions.iter().find(|(name, _)| *name == rule).map(|&(_, says_yes)| says_yes)
    }
}

impl AsRef<LabelledFeatures> for Observation {
    fn as_ref(&self) -> &LabelledFeatures {
        &self.example
    }
}
