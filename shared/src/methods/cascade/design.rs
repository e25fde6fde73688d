//! What a cascade is made of, before it is fitted.

use sequitur_language::Preprocessing;
use sequitur_types::{Error, Result};

use crate::methods::method::Method;
use crate::methods::rules;

/// The rules of a cascade, and how it prepares a pair for them.
pub struct Design {
    /// The name of its method.
    pub name: &'static str,
    /// In the dissertation's order, which settles ties.
    pub rules: &'static [Method],
    /// For its rules and its Naive Bayes alike.
    pub preprocessing: Preprocessing,
}

const RULES: &[Method] = &[
    Method::of::<rules::different_digits::DifferentDigits>(),
    Method::of::<rules::digits_in_premise_only::DigitsInPremiseOnly>(),
    Method::of::<rules::longer_hypothesis::LongerHypothesis>(),
    Method::of::<rules::lexical_overlap::LexicalOverlap>(),
    Method::of::<rules::new_entity::NewEntity>(),
    Method::of::<rules::empty_hypothesis::EmptyHypothesis>(),
    Method::of::<rules::triple_overlap::TripleOverlap>(),
    Method::of::<rules::triple_inclusion::TripleInclusion>(),
    Method::of::<rules::same_subjects::SameSubjects>(),
    Method::of::<rules::same_objects::SameObjects>(),
    Method::of::<rules::formula_overlap::FormulaOverlap>(),
];

impl Design {
    /// Naive Bayes alone.
    pub const BAYES: Self = Self::new("bayes", 0, Preprocessing::Plain);
    /// The six rules that need no alignment.
    pub const BCBI: Self = Self::new("bcbi", 6, Preprocessing::Plain);
    /// Every rule but `formula-overlap`.
    pub const BACBI: Self = Self::new("bacbi", 10, Preprocessing::Refined);

    /// A design with the first so many of the dissertation's eleven rules.
    pub const fn new(name: &'static str, rules: usize, preprocessing: Preprocessing) -> Self {
        Self { name, rules: RULES.split_at(rules).0, preprocessing }
    }

    pub(crate) fn rule(&self, name: &str) -> Result<&'static Method> {
        let foreign =
            || Error::damaged("parameters.json", format!("{} has no rule {name:?}", self.name));
        self.rules.iter().find(|rule| rule.name() == name).ok_or_else(foreign)
    }
}
