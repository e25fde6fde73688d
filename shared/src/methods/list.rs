//! The one list of methods, which the command line and the page both read.

use std::sync::LazyLock;

use sequitur_types::Result;

use super::context::TrainingSet;
use super::method::{Definition, Method};
use super::parameters::Parameters;
use super::profile::Profile;
use super::{
    acceptability, bayes, best, cascade, equivalence, glassbox, llm, neural, prover, relations,
    rules, svm,
};

/// Makes each part of the methods a list of its own, since a wasm module links all that a list it reads refers to.
macro_rules! methods {
    ($($group:ident: [$($method:ty,)*],)*) => {
        $(const $group: &[Method] = &[$(Method::of::<$method>()),*];)*
        static ALL: &[Method] = &[$($(Method::of::<$method>(),)*)*];
        static PROFILES: &[Profile] = &[$($(<$method>::PROFILE,)*)*];
        static FITS: &[Fit] = &[$($(<$method>::fit,)*)*];
        static CHECKS: &[Check] = &[$($(check::<$method>,)*)*];
    };
}

methods! {
    // The most accurate first.
    LEADING: [
        best::Best,
        neural::Roberta,
        glassbox::Glassbox,
        cascade::Bcbi,
        cascade::Bacbi,
        bayes::Bayes,
        prover::Prover,
    ],
    WORD_RULES: [
        rules::different_digits::DifferentDigits,
        rules::digits_in_premise_only::DigitsInPremiseOnly,
        rules::longer_hypothesis::LongerHypothesis,
        rules::lexical_overlap::LexicalOverlap,
    ],
    PARSE_RULES: [
        rules::new_entity::NewEntity,
        rules::empty_hypothesis::EmptyHypothesis,
        rules::triple_overlap::TripleOverlap,
        rules::triple_inclusion::TripleInclusion,
        rules::same_subjects::SameSubjects,
        rules::same_objects::SameObjects,
        rules::formula_overlap::FormulaOverlap,
    ],
    FURTHER: [
        neural::Deberta,
        neural::Large,
        neural::Multilingual,
        svm::Svm,
        equivalence::Equivalence,
        relations::Relations,
        neural::Grammar,
        acceptability::Cnn,
        acceptability::Bilstm,
        llm::Llm,
    ],
}

type Fit = fn(&TrainingSet<'_>) -> Result<Parameters>;
type Check = fn(&Parameters) -> Result<()>;

fn check<D: Definition>(parameters: &Parameters) -> Result<()> {
    parameters.get::<D::Learnt>(D::KEY).map(drop)
}

impl Method {
    /// The rules that need no analyser.
    pub fn word_rules() -> &'static [Self] {
        WORD_RULES
    }

    /// The methods that judge entailment in English on this machine. Those that always answer come
    /// first, the most accurate at the head.
    pub fn usual() -> &'static [Self] {
        static USUAL: LazyLock<Vec<Method>> =
            LazyLock::new(|| [LEADING, WORD_RULES, PARSE_RULES].concat());
        &USUAL
    }

    /// Those that need more, or answer another question.
    pub fn further() -> &'static [Self] {
        FURTHER
    }

    /// Those of them that are one encoder for entailment.
    pub fn further_encoders() -> &'static [Self] {
        const { &[Self::of::<neural::Deberta>(), Self::of::<neural::Multilingual>()] }
    }

    /// Every method: the usual ones, and then the further ones.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The method with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|method| method.name() == name)
    }

    pub(crate) fn fit(&self, training: &TrainingSet<'_>) -> Result<Parameters> {
        let is_trainer = |(profile, _): &(&Profile, _)| profile.name == self.profile().trained_with;
        let (profile, fit) = PROFILES.iter().zip(FITS).find(is_trainer).expect("it is in the list");
        training.resources.check(profile)?;
        fit(training)
    }
}

impl Profile {
    /// That of [every method](Method::all).
    pub fn all() -> &'static [Self] {
        PROFILES
    }

    /// That of the method with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        PROFILES.iter().find(|profile| profile.name == name)
    }
}

impl Parameters {
    /// Reads a `parameters.json`, as a run has and as `sequitur pack` writes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let parameters = Self::from_bytes_lazily(bytes)?;
        CHECKS.iter().try_for_each(|check| check(&parameters))?;
        Ok(parameters)
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Resource;

    use super::*;

    #[test]
    fn each_method_is_in_the_group_that_its_profile_implies() {
        assert!(Method::usual().iter().all(|method| method.profile().is_usual()));
        assert!(!FURTHER.iter().any(|method| method.profile().is_usual()));
        assert!(!WORD_RULES.iter().any(|method| method.needs(Resource::Analyser)));
        assert!(PARSE_RULES.iter().all(|method| method.needs(Resource::Analyser)));
    }

    #[test]
    fn parameters_of_the_wrong_shape_are_refused_as_they_are_read() {
        let bytes =
            br#"{"format": "sequitur-parameters", "version": 1, "glassbox": {"bias": "high"}}"#;
        assert!(Parameters::from_bytes(bytes).unwrap_err().to_string().contains("is damaged"));
    }
}
