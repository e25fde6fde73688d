//! Souza (2020), chapter 5, under a sound protocol and under its own.

mod counts;
mod protocols;
mod published;
mod recorded;

use anyhow::{Result, ensure};
use protocols::{Outcome, Settings};
use published::{Published, System, TableSubject};
use sequitur::language::Preprocessing;
use sequitur::unstable::{Design, Observation};
use sequitur::{Method, Metrics, Resource, Task, Workbench};
use store::corpora::{DEV_SETS, TEST_SETS};
use store::models::{self, Models};
use store::resources::Resources;

use super::table::{Figure, Measure, Report, Row, Table};
use crate::data::labelled::Labelled;
use crate::scoring;

const CORPORA: [&str; 3] = ["RTE-1", "RTE-2", "RTE-3"];

/// What is observed of each pair: all eleven rules, plain and refined.
const OBSERVED: [&Design; 2] = [
    &Design::new("plain", 11, Preprocessing::Plain),
    &Design::new("refined", 11, Preprocessing::Refined),
];

/// A set's observations, in the order of [`OBSERVED`].
type Observed = [Vec<Observation>; 2];

pub fn reproduce(model: Option<String>, seeds: u64, resources: &Resources) -> Result<Report> {
    let mut models = Models::open(model.as_slice())?;
    let is_named = models.chosen.is_some();
    ensure!(
        is_named == model.is_some()
            && models.spec(resources)?.is_none_or(|spec| spec.task == Task::Entailment),
        "--model is for the RoBERTa table; all else is fitted afresh. Name a RoBERTa that judges entailment."
    );
    let methods: Vec<_> = Method::usual()
        .iter()
        .filter(|method| is_named || !method.needs(Resource::Model))
        .collect();
    let [dev, tests] = [DEV_SETS, TEST_SETS]
        .map(|sets| Labelled::open_all(&sets, Task::Entailment, &Default::default(), resources));
    let dev = dev?;
    let tests = tests?;
    let workbench = models.workbench(&methods, resources)?;

    let training = observe(&workbench, &dev)?;
    let mut studies = Vec::new();
    let mut thresholds = Vec::new();
    for (index, corpus) in tests.iter().enumerate() {
        let test = observe(&workbench, std::slice::from_ref(corpus))?;
        let settings = Settings::published(index, &test[0], seeds);
        thresholds.push(settings.lexical_overlap_threshold.to_string());
        let tasks: Vec<_> =
            corpus.records.iter().map(|record| record.field("task").map(String::from)).collect();
        let outcomes = System::ALL.map(|system| {
            let design = system.design();
            let view = system.design().preprocessing as usize;
            let tasks = system.sees_tasks().then_some(&tasks[..]);
            [
                protocols::held_out(design, &training[view], &test[view]),
                protocols::dissertation(design, &test[view], tasks, &settings),
            ]
        });
        let roberta = is_named.then(|| {
            let verdicts = scoring::of_pairs(
                &workbench,
                &[models::roberta()],
                &corpus.name,
                &corpus.pairs,
                false,
            )?;
            anyhow::Ok(Metrics::new(corpus.pairs.iter().map(|(_, gold)| gold).zip(&verdicts[0])))
        });
        let roberta = roberta.transpose()?;
        studies.push(Study { outcomes, roberta });
    }
    let tables =
        published::tables().into_iter().map(|published| table(published, &studies)).collect();
    Ok(Report {
        notes: notes(seeds, &thresholds, model),
        sources: &["published", "held-out", "dissertation"],
        tables,
    })
}

fn observe(workbench: &Workbench, corpora: &[Labelled]) -> Result<Observed> {
    let pairs: Vec<_> = corpora.iter().flat_map(|corpus| corpus.pairs.iter().cloned()).collect();
    Ok(workbench.observe(&pairs, OBSERVED)?)
}

/// All that was measured on one test set.
struct Study {
    /// For each system, under each protocol.
    outcomes: [[Outcome; 2]; System::ALL.len()],
    roberta: Option<Metrics>,
}

impl Study {
    fn figure(
        &self,
        subject: TableSubject,
        row: &str,
        protocol: usize,
        measure: Measure,
    ) -> Option<Figure> {
        let outcome = |system: System| &self.outcomes[system as usize][protocol];
        match subject {
            TableSubject::Rules(system) => outcome(system).rules.get(row)?.figure(measure),
            TableSubject::RuleStage(system) => outcome(system).rule_stage.figure(measure),
            TableSubject::Bayes(system) => outcome(system).bayes(measure),
            TableSubject::Features(system) => outcome(system).ratio(row),
            TableSubject::Cascade(system) => outcome(system).total(measure),
            // The dissertation trained RoBERTa on the dev sets, so there the protocols agree.
            TableSubject::Roberta => figure(self.roberta.as_ref()?, measure),
        }
    }
}

fn figure(metrics: &Metrics, measure: Measure) -> Option<Figure> {
    if matches!(measure, Measure::F1) { metrics.f1 } else { metrics.accuracy }.map(Figure::from)
}

fn table(
    Published { number, title, subject, measures, rows }: Published,
    studies: &[Study],
) -> Table {
    let row = |(challenge, name, published): (usize, String, Vec<f64>)| {
        let study = &studies[challenge - 1];
        let ours = |protocol| {
            measures
                .iter()
                .map(|&measure| study.figure(subject, &name, protocol, measure))
                .collect()
        };
        // The dissertation gives no accuracy for a rule that decided nothing.
        let published = (0..measures.len())
            .map(|index| published.get(index).copied().map(Figure::from))
            .collect();
        Row {
            corpus: CORPORA[challenge - 1].to_owned(),
            figures: vec![published, ours(0), ours(1)],
            not_run: None,
            name,
        }
    };
    let mut rows: Vec<Row> = rows.into_iter().map(row).collect();
    if matches!(subject, TableSubject::Roberta) {
        rows.extend(recorded::rows(&measures));
    }
    Table { number, title, rows, measures }
}

fn notes(seeds: u64, thresholds: &[String], model: Option<String>) -> Vec<String> {
    vec![
        "held-out: all is fitted on the pooled dev sets, without the task, and every test pair counts once.".to_owned(),
        format!(
            "dissertation: rules are ordered on the test set; Naive Bayes trains on 80% of what they leave of it and is \
             scored on the rest (mean ± standard deviation over {seeds} splits); a cascade's score is the plain mean of \
             its two stages. The overlap thresholds are {}; RTE-1's is whichever of the dissertation's two, 0.6 and \
             0.65, decides nearer its 31 pairs.",
            thresholds.join(", ")
        ),
        "Precision and recall are left out, since the dissertation's two columns appear to be swapped. A positive ratio \
         speaks for entailment, and a negative one against."
            .to_owned(),
        recorded::NOTE.to_owned(),
        match model {
            Some(model) => format!("In the other rows of Table 5.28, our RoBERTa is {model}."),
            None => "To fill the other rows of Table 5.28, name a RoBERTa with --model; static/roberta is the one that ships.".to_owned(),
        },
    ]
}
