//! What is shown before a run starts: its data, its size and its cost.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::time::Duration;

use anyhow::Result;
use indicatif::{DecimalBytes, HumanCount, HumanDuration};
use sequitur::Label;
use serde::Serialize;
use serde_json::json;
use store::fingerprints::fingerprint;
use store::terminal::output::{self, Output, Table, counted};

use super::job::Job;
use super::trial::Prepared;
use crate::finetune::{Estimate, Hardware, Learner, TrainingPair};

#[derive(Serialize)]
pub struct Summary {
    sets: Vec<Set>,
    has_new_head: bool,
    epochs: usize,
    steps: usize,
    runs: usize,
    device: String,
    /// Of one run.
    estimate: Estimate,
}

#[derive(Serialize)]
struct Set {
    name: String,
    pairs: usize,
    labels: BTreeMap<Label, usize>,
    /// The pairs whose gold is only a teacher's answer.
    unlabelled: usize,
    /// The lowest and the highest.
    scores: Option<[f64; 2]>,
    /// The median and the most, before truncation.
    tokens: [usize; 2],
    truncated: usize,
    /// The pairs that repeat an earlier one of the set.
    duplicates: usize,
    /// The pairs that are also trained on.
    overlap: Option<usize>,
    /// The pairs that are left out because their hypothesis makes no question.
    without_question: usize,
}

impl Summary {
    pub fn new(job: &Job, prepared: &Prepared, hardware: &Hardware) -> Result<Self> {
        let Prepared { split, set, .. } = prepared;
        let own = [
            ("training", &split.training, set.training.len() - set.replayed),
            ("held-out", &split.held_out, set.held_out.len()),
            ("fold", &split.fold, split.fold.len()),
        ];
        let tests =
            job.tests.iter().map(|(name, examples)| (name.as_str(), examples, examples.len()));
        let trained = fingerprints(&split.training);
        let mut sets = Vec::new();
        for (name, examples, usable) in own.into_iter().chain(tests).filter(|set| !set.1.is_empty())
        {
            let encode = |example: &TrainingPair| {
                Ok(set.checkpoint.tokenizer().encode(&example.pair)?.full_length)
            };
            let mut lengths = examples.iter().map(encode).collect::<Result<Vec<_>>>()?;
            lengths.sort();
            let mut labels = BTreeMap::new();
            for label in examples.iter().filter_map(|example| example.gold.label()) {
                *labels.entry(label.clone()).or_default() += 1;
            }
            let scores = || examples.iter().filter_map(|example| example.gold.score());
            let is_trained =
                |example: &&TrainingPair| trained.contains(&fingerprint(&example.pair));
            let limit = set.checkpoint.tokenizer().max_tokens();
            sets.push(Set {
                name: name.to_owned(),
                pairs: examples.len(),
                labels,
                unlabelled: examples.iter().filter(|example| example.is_unlabelled()).count(),
                scores: scores().reduce(f64::min).zip(scores().reduce(f64::max)).map(Into::into),
                tokens: [lengths[lengths.len() / 2], lengths[lengths.len() - 1]],
                truncated: lengths.iter().filter(|&&length| length > limit).count(),
                duplicates: examples.len() - fingerprints(examples).len(),
                overlap: (!sets.is_empty()).then(|| examples.iter().filter(is_trained).count()),
                without_question: examples.len() - usable,
            });
        }
        Ok(Self {
            sets,
            has_new_head: set.new_head.is_some(),
            epochs: set.epochs(),
            steps: set.steps(),
            runs: job.trials.len(),
            device: hardware.describe(),
            estimate: Estimate::measure(&Learner::new(set, hardware), prepared.verdicts_due(job))?,
        })
    }

    pub fn print(&self, output: Output) -> io::Result<()> {
        if output == Output::Json {
            return output::json_line(&json!({ "summary": self }));
        }
        let header = [
            "set",
            "pairs",
            "median tokens",
            "most",
            "truncated",
            "duplicates",
            "also trained on",
            "gold",
        ];
        Table::new("Data", &header, self.sets.iter().map(Set::row)).print()?;
        self.remarks().iter().try_for_each(|remark| output::text_line(remark))
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.sets.iter().any(|set| set.duplicates > 0 || set.overlap > Some(0)) {
            remarks.push(
                "Duplicates are kept. A pair that is also trained on flatters its set's score."
                    .to_owned(),
            );
        }
        for Set { name, without_question: count, .. } in
            self.sets.iter().filter(|set| set.without_question > 0)
        {
            remarks.push(format!(
                "Of the {name} hypotheses, {count} make no question and are left out."
            ));
        }
        for Set { name, unlabelled, .. } in self.sets.iter().filter(|set| set.unlabelled > 0) {
            remarks.push(format!(
                "Of the {name} pairs, {unlabelled} have no label, and are shown with the teacher's."
            ));
        }
        if self.sets.iter().all(|set| set.name != "held-out") {
            remarks.push(
                "No pair is held out, so the last epoch is kept, nothing is calibrated, and no gain is measured. \
                 That takes --dev, or a --held-out share of ten or more different premises."
                    .to_owned(),
            );
        }
        let Estimate { trained_parameters, seconds, bytes } = self.estimate;
        remarks.push(format!(
            "It trains {} parameters{} for {} in {}.",
            HumanCount(trained_parameters as u64),
            if self.has_new_head { ", a new head among them," } else { "" },
            counted(self.steps, "step"),
            counted(self.epochs, "epoch"),
        ));
        remarks.push(format!(
            "{} should take about {}, and {} of memory.",
            if self.runs > 1 { format!("{} runs like that", self.runs) } else { "That".to_owned() },
            HumanDuration(Duration::from_secs_f64(seconds * self.runs as f64)),
            DecimalBytes(bytes as u64),
        ));
        remarks
    }
}

impl Set {
    fn row(&self) -> Vec<String> {
        let labels = self.labels.iter().map(|(label, count)| format!("{count} {label}"));
        let scores = self.scores.map(|[low, high]| format!("scores from {low} to {high}"));
        vec![
            self.name.clone(),
            self.pairs.to_string(),
            self.tokens[0].to_string(),
            self.tokens[1].to_string(),
            format!("{:.1}%", 100.0 * self.truncated as f64 / self.pairs as f64),
            self.duplicates.to_string(),
            self.overlap.map_or("–".to_owned(), |count| count.to_string()),
            Vec::from_iter(labels.chain(scores)).join(", "),
        ]
    }
}

fn fingerprints(examples: &[TrainingPair]) -> HashSet<String> {
    examples.iter().map(|example| fingerprint(&example.pair)).collect()
}
