//! What scoring a trained model finds.

use anyhow::Result;
use sequitur::eval::Outcomes;
use sequitur::{Gold, Model, Pair, Task, Verdict, Workbench};
use store::models::{TaskSpec, roberta};
use store::resources::Resources;
use store::scores::{self, Measures, Score};
use store::shipped;
use store::terminal::output::Table;

use super::gain::{Comparison, Gain, general_pairs};
use super::job::Job;
use super::{audit, labeller};
use crate::finetune::{Origin, Split, TrainingPair, collapse};
use crate::recipe::Recipe;
use crate::scoring;

/// The most training pairs that are scored.
const TRAINING_SAMPLE: usize = 500;
/// The most that are searched for wrong labels.
const AUDIT_SAMPLE: usize = 10_000;

const AGREEMENT: &str = "Too few pairs have labels to hold any out. So the held-out scores say how \
    often the model agrees with its teacher, and not how often it is right. Give labelled pairs with \
    --dev or --test.";

#[derive(Default)]
pub struct Findings {
    pub scores: Vec<Score>,
    /// The sets among those whose gold is only a teacher's answers.
    pub scored_by_teacher: Vec<String>,
    pub confusions: Vec<Table>,
    pub warnings: Vec<String>,
    pub gain: Gain,
    pub suspects: Option<Table>,
}

/// How many of the training pairs are judged. A mix is mostly generated, and a study would repeat the search.
pub fn training_sample(recipe: &Recipe, job: &Job) -> usize {
    if recipe.mix.is_some() || job.is_study() { TRAINING_SAMPLE } else { AUDIT_SAMPLE }
}

impl Findings {
    /// Of the model `after` training, beside any that could answer `before` it. Both are in int8, as the page will run them.
    pub fn new(
        before: Option<Model>,
        after: Model,
        split: &Split,
        recipe: &Recipe,
        job: &Job,
        resources: &Resources,
    ) -> Result<Self> {
        let spec = TaskSpec::of(&after);
        let workbench = |model| anyhow::Ok(Workbench::new(shipped::idf()?).with_model(model));
        let after = workbench(after)?;
        let before = before.map(workbench).transpose()?;
        let mut findings = Self::default();

        if split.measures_agreement() {
            findings.warnings.push(AGREEMENT.to_owned());
        }
        let own = Vec::from_iter(split.training.iter().filter(|it| !it.is_unlabelled()).cloned());
        let has_labels =
            own.len() == split.training.len() || own.iter().any(|it| it.origin == Origin::File);
        let sets = [("held-out", &split.held_out), ("fold", &split.fold)];
        let taught =
            sets.into_iter().filter(|(_, set)| set.iter().any(TrainingPair::is_unlabelled));
        let taught = (!has_labels).then_some("training").into_iter().chain(taught.map(|it| it.0));
        findings.scored_by_teacher = taught.map(str::to_owned).collect();
        let mut training = labelled(if has_labels { &own } else { &split.training });
        if has_labels && recipe.mix.is_none() {
            findings.warnings.extend(audit::giveaway(&training));
        }
        fastrand::Rng::with_seed(0).shuffle(&mut training);
        training.truncate(if has_labels { training_sample(recipe, job) } else { TRAINING_SAMPLE });
        let verdicts = judge(&after, "training", &training)?;
        findings.suspects = audit::suspects(&training, &verdicts).filter(|_| has_labels);
        training.truncate(TRAINING_SAMPLE);
        findings.warnings.extend(collapse(&beside(&training, &verdicts)));
        findings.add("training", &training, &verdicts);

        let compare = |name, pairs: &[(Pair, Gold)], verdicts: &[Verdict]| {
            let earlier = before.as_ref().map(|before| judge(before, name, pairs)).transpose()?;
            let earlier = earlier.map(|verdicts| outcomes(pairs, &verdicts));
            anyhow::Ok(Comparison::new(earlier.as_ref(), &outcomes(pairs, verdicts)))
        };
        let held_out = labelled(&split.held_out);
        let verdicts = judge(&after, "held-out", &held_out)?;
        findings.add("held-out", &held_out, &verdicts);
        findings.gain.held_out = compare("held-out", &held_out, &verdicts)?;
        let is_of_labels = spec.task == Task::Labels && spec.reads_single_texts;
        if is_of_labels && !held_out.is_empty() && !job.is_study() {
            // The run is worth keeping even if the models for this cannot be had.
            match labeller::outcomes(&labelled(&own), &held_out, resources) {
                Ok(rival) => {
                    findings.gain.labeller =
                        Comparison::new(Some(&rival), &outcomes(&held_out, &verdicts))
                }
                Err(error) => findings
                    .warnings
                    .push(format!("It was not compared with label --examples. {error:#}")),
            }
        }
        if spec.is_usual() && before.is_some() {
            let general = general_pairs();
            findings.gain.general =
                compare("general", &general, &judge(&after, "general", &general)?)?;
        }

        let tests = job.tests.iter().map(|(name, examples)| (name.as_str(), examples));
        for (name, examples) in [("fold", &split.fold)].into_iter().chain(tests) {
            let pairs = labelled(examples);
            findings.add(name, &pairs, &judge(&after, name, &pairs)?);
        }
        Ok(findings)
    }

    fn add(&mut self, name: &str, pairs: &[(Pair, Gold)], verdicts: &[Verdict]) {
        if pairs.is_empty() {
            return;
        }
        let outcomes = outcomes(pairs, verdicts);
        if !outcomes.0.is_empty() {
            self.confusions
                .push(scores::confusion(name.to_owned(), &outcomes.evaluate().confusion));
        }
        let measures = Measures::new(&beside(pairs, verdicts));
        self.scores.push(Score {
            file: name.to_owned(),
            method: roberta().name().to_owned(),
            measures,
        });
    }
}

fn labelled(examples: &[TrainingPair]) -> Vec<(Pair, Gold)> {
    examples.iter().map(|TrainingPair { pair, gold, .. }| (pair.clone(), gold.clone())).collect()
}

fn judge(workbench: &Workbench, name: &str, pairs: &[(Pair, Gold)]) -> Result<Vec<Verdict>> {
    Ok(scoring::of_pairs(workbench, &[roberta()], name, pairs, false)?.remove(0))
}

fn beside<'a>(pairs: &'a [(Pair, Gold)], verdicts: &'a [Verdict]) -> Vec<(&'a Gold, &'a Verdict)> {
    pairs.iter().map(|(_, gold)| gold).zip(verdicts).collect()
}

/// A pair whose gold is a score has none.
fn outcomes(pairs: &[(Pair, Gold)], verdicts: &[Verdict]) -> Outcomes {
    Outcomes::new(
        beside(pairs, verdicts).into_iter().filter_map(|(gold, it)| Some((gold.label()?, it))),
    )
}
