//! `svm`: entailment in Portuguese, by a linear machine over measures of how alike two texts are.

mod features;
mod lexical;
mod machine;
mod smote;
mod validation;
mod views;

use std::collections::BTreeMap;

pub use features::{FEATURES, features};
use sequitur_language::Language;
use sequitur_types::{
    Error, Evidence, EvidenceKind, FeatureValue, Label, Resource, Result, Verdict, message,
};
use serde::{Deserialize, Serialize};
pub use validation::{ClassCounts, Oversampling};

use super::context::{Context, TrainingSet};
use super::method::Definition;
use super::parameters::Parameters;
use super::profile::Profile;

pub struct Svm;

impl Definition for Svm {
    const PROFILE: Profile = Profile::new("svm", "For Portuguese. A linear support vector machine over ten lexical measures and eight of WordNet.")
.needing(&[Resource::Parameters, Resource::Taxonomy])
.knowing(Some(Language::Portuguese));
    type Learnt = Weights;

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        let weights = Self::learnt(context.parameters)?;
        let Some(values) = values(context) else {
            let most = features::MOST_WORDS;
            return Ok(Verdict::abstained(message!(
                "word-limit",
                "It compares texts of up to {limit} words.",
                limit = most
            )));
        };
        let mut reasons = Vec::new();
        for (name, Term { weight, mean }) in &weights.features {
            let unknown =
                || Error::damaged("parameters.json", format!("svm has no feature {name:?}"));
            let index =
                FEATURES.iter().position(|feature| feature.name == name).ok_or_else(unknown)?;
            let description = FEATURES[index].description;
            let value = values[index];
            let note = message!(
                "centred-feature",
                "{feature}: {value}, against a mean of {mean}, × {weight}.",
                feature = description,
                value = format!("{value:.2}"),
                mean = format!("{mean:.2}"),
                weight = format!("{weight:+.3}")
            );
            let description = description.to_owned();
            let mean = *mean;
            let coefficient = *weight;
            let feature = FeatureValue { description, value, mean, coefficient };
            reasons.push((weight * (value - mean), note, Some(feature.into())));
        }
        reasons.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        reasons.push((weights.bias, message!("bias", "Every pair starts from here."), None));

        let margin: f64 = reasons.iter().map(|(part, ..)| part).sum();
        let evidence = reasons.into_iter().map(|(part, note, feature)| {
            let kind = if part > 0.0 { EvidenceKind::Supports } else { EvidenceKind::Opposes };
            let mut evidence = Evidence::new(kind, note, []).weighing(part);
            evidence.feature = feature;
            evidence
        });
        let label = if margin > 0.0 { Label::Entailment } else { Label::NotEntailment };
        Ok(Verdict::decided(label, evidence.collect()))
    }

    fn fit(training: &TrainingSet<'_>) -> Result<Parameters> {
        training.check_has_both_kinds()?;
        let examples = training.map(|context, gold| {
            Some(LabelledValues {
                values: values(context)?,
                is_entailed: *gold == Label::Entailment,
            })
        });
        let examples = Vec::from_iter(examples.into_iter().flatten());
        if examples.windows(2).all(|two| two[0].is_entailed == two[1].is_entailed) {
            return Err(Error::Unfittable("every pair of one kind is too long to compare".into()));
        }
        Ok(Self::stored(Weights::fit(&examples)))
    }
}

fn values(context: &Context<'_>) -> Option<Vec<f64>> {
    features(context.analysis.pair, context.resources.taxonomy.as_ref()?)
}

/// A labelled pair's features.
#[derive(Clone)]
pub struct LabelledValues {
    /// The same ones in every example.
    pub values: Vec<f64>,
    /// Its class.
    pub is_entailed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The margin of a pair whose every feature is at its mean.
    bias: f64,
    features: BTreeMap<String, Term>,
    /// How many examples SMOTE made for each of the rarer class. It is only a record.
    oversampling: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Term {
    weight: f64,
    mean: f64,
}

impl Weights {
    /// Takes examples of both classes, with all of [`FEATURES`]. Of five amounts of oversampling, from
    /// none to an even balance, it keeps the one with the best macro-F1 by cross-validation.
    pub fn fit(examples: &[LabelledValues]) -> Self {
        let entailed = examples.iter().filter(|example| example.is_entailed).count();
        let rarer = entailed.min(examples.len() - entailed);
        let balance = (examples.len() - 2 * rarer) as f64 / rarer as f64;
        let merit = |share| {
            ClassCounts::cross_validated(examples, Oversampling::InEachFold(share), 0)
                .macro_averaged()[2]
        };
        let shares =
            [1.0, 0.75, 0.5, 0.25, 0.0].map(|part| (merit(part * balance), part * balance));
        let (_, share) =
            shares.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are five");

        // Four decimals are the same on every machine, and can be read.
        let machine = validation::oversampled_fit(examples, share, 0);
        let rounded = |x: f64| (x * 1e4).round() / 1e4;
        let terms = machine.weights.iter().zip(&machine.means);
        let terms =
            terms.map(|(&weight, &mean)| Term { weight: rounded(weight), mean: rounded(mean) });
        let features = FEATURES.iter().map(|feature| feature.name.to_owned()).zip(terms).collect();
        Self { bias: rounded(machine.bias), features, oversampling: rounded(share) }
    }
}

/// From each feature's least value to its greatest, or 1 where they are the same.
fn spans(examples: &[LabelledValues]) -> Vec<f64> {
    let span = |index: usize| {
        let values = || examples.iter().map(|example| example.values[index]);
        Some(values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min))
            .filter(|&span| span > 0.0)
    };
    (0..examples[0].values.len()).map(|index| span(index).unwrap_or(1.0)).collect()
}

#[cfg(test)]
mod tests {
    use sequitur_language::lexicon::{Idf, Taxonomy};
    use sequitur_types::Pair;

    use super::*;
    use crate::methods::Method;
    use crate::workbench::Workbench;

    #[test]
    fn the_evidence_adds_up_to_a_margin_whose_sign_is_the_verdict() {
        let pair =
            |hypothesis: &str| Pair::new("O cachorro grande latiu 3 vezes.", hypothesis).unwrap();
        let yes = ["O cachorro latiu 3 vezes.", "O cachorro grande latiu.", "O cachorro latiu."];
        let no = ["Chove em Lisboa.", "Ana comprou 7 livros.", "Ninguém veio ontem.", "Faz frio."];
        let labelled = yes.map(|h| (pair(h), Label::Entailment)).into_iter();
        let labelled = Vec::from_iter(labelled.chain(no.map(|h| (pair(h), Label::Neutral))));
        let workbench = Workbench::new(Idf::from_bytes(b"sequitur-idf 1").unwrap())
            .with_taxonomy(Taxonomy::small());
        let parameters = workbench.fit(&Method::of::<Svm>(), &labelled).unwrap();
        let workbench = workbench.with_parameters(parameters);
        for (pair, gold) in labelled {
            let verdict = workbench.judge(&pair, &[&Method::of::<Svm>()]).remove(0).unwrap();
            let margin: f64 = verdict.evidence.iter().map(|item| item.weight.unwrap()).sum();
            assert_eq!(verdict.evidence.len(), FEATURES.len() + 1);
            assert_eq!(
                (margin > 0.0, verdict.label),
                (gold == Label::Entailment, Some(gold.two_way()))
            );
        }
    }
}
