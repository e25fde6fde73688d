//! The cascades of Souza (2020, section 4.7): rules in order of falling accuracy, where the first
//! to decide wins and Naive Bayes takes the rest.

mod design;
mod fitted;
mod observation;

pub use design::Design;
pub use fitted::Cascade;
pub use observation::Observation;
use sequitur_types::{Evidence, Resource, Result, Verdict};

use super::bayes::{self, Bayes};
use super::context::{Context, TrainingSet};
use super::method::Definition;
use super::parameters::Parameters;
use super::profile::Profile;
use super::rules::lexical_overlap::LexicalOverlap;

pub struct Bcbi;
pub struct Bacbi;

impl Definition for Bcbi {
    const PROFILE: Profile = Profile::new(
        "bcbi",
        "A cascade. Tries six bag-of-words rules, the most accurate first, and then Naive Bayes.",
    )
    .needing(&[Resource::Parameters, Resource::Analyser]);
    type Learnt = Cascade;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        judge(&Design::BCBI, Self::learnt(context.parameters)?, context)
    }

    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        fit(&Design::BCBI, training).map(Self::stored)
    }
}

impl Definition for Bacbi {
    const PROFILE: Profile = Profile::new("bacbi", "A longer cascade. Masks the entities, adds four rules that align the texts, and ends in Naive Bayes.")
        .needing(&[Resource::Parameters, Resource::Analyser, Resource::WordNet]);
    type Learnt = Cascade;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        judge(&Design::BACBI, Self::learnt(context.parameters)?, context)
    }

    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        fit(&Design::BACBI, training).map(Self::stored)
    }
}

fn fit(design: &Design, training: &TrainingSet<'_>) -> Result<Cascade> {
    training.check_has_both_kinds()?;
    Ok(Cascade::fit(design, &training.map(|context, gold| Observation::new(design, context, gold))))
}

fn judge(design: &Design, cascade: &Cascade, context: &Context<'_>) -> Result<Verdict> {
    let parameters = &LexicalOverlap::stored(cascade.lexical_overlap_threshold);
    let context = &Context { preprocessing: design.preprocessing, parameters, ..*context };

    let mut passed = Vec::new();
    for stage in &cascade.stages {
        let verdict = staged(&stage.rule, (design.rule(&stage.rule)?.judge)(context)?, passed);
        if verdict.label.is_some() {
            return Ok(verdict);
        }
        passed = verdict.evidence;
    }
    Ok(staged(Bayes::PROFILE.name, bayes::verdict(&cascade.bayes, context), passed))
}

/// A stage's verdict, with its evidence named after it and put behind that of the earlier stages.
fn staged(stage: &str, mut verdict: Verdict, earlier: Vec<Evidence>) -> Verdict {
    verdict.evidence.iter_mut().for_each(|evidence| evidence.stage = Some(stage.to_owned()));
    verdict.evidence.splice(..0, earlier);
    verdict
}

#[cfg(test)]
mod tests {
    use sequitur_types::{EvidenceKind, Label};

    use super::*;
    use crate::testing::judged;

    fn stages(verdict: &Verdict) -> Vec<(&str, EvidenceKind)> {
        verdict
            .evidence
            .iter()
            .map(|evidence| (evidence.stage.as_deref().unwrap(), evidence.kind))
            .collect()
    }

    #[test]
    fn the_first_rule_to_decide_ends_it() {
        let verdict = judged::<Bcbi>("Ana plays chess", "Ana plays chess").verdict;
        assert_eq!(verdict.label, Some(Label::Entailment));
        let path = [
            ("different-digits", EvidenceKind::Abstention),
            ("lexical-overlap", EvidenceKind::Supports),
        ];
        assert_eq!(stages(&verdict), path);
        assert!(verdict.scores.is_empty());
    }

    #[test]
    fn naive_bayes_takes_what_every_rule_leaves() {
        for (cascade, rules) in [(judged::<Bcbi> as fn(_, _) -> _, 6), (judged::<Bacbi>, 10)] {
            let verdict = cascade("Ana plays chess", "Prices rose").verdict;
            let stages = stages(&verdict);
            assert!(stages[..rules].iter().all(|&(_, kind)| kind == EvidenceKind::Abstention));
            assert!(stages[rules..].iter().all(|&(stage, _)| stage == "bayes"));
            assert_eq!(verdict.scores.len(), 2);
        }
    }
}
