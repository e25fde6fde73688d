//! All that `eval` finds out about one file, as figures and as tables.

use std::collections::BTreeMap;

use sequitur::eval::{Evaluation, McNemar, Outcomes};
use sequitur::{Method, Verdict};
use serde::Serialize;

use super::groups::Groups;
use crate::data::labelled::Labelled;
use crate::report::output::{Table, figure};
use crate::report::scores;
use crate::store::fingerprints::Fingerprints;

pub struct Assessment<'a> {
    pub file: &'a Labelled,
    /// The column that the pairs are grouped by.
    by: Option<String>,
    pub methods: Vec<Assessed<'a>>,
}

/// A line of `eval --json`.
#[derive(Serialize)]
pub struct Assessed<'a> {
    file: &'a str,
    pub method: &'static str,
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The pairs that it was trained on, where that is known.
    training_overlap: Option<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: BTreeMap<String, Evaluation>,
    /// Against each other method.
    mcnemar: BTreeMap<&'static str, McNemar>,
    #[serde(skip)]
    pub outcomes: Outcomes,
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
}

impl<'a> Assessment<'a> {
    /// `verdicts` and `training` have an entry for each method.
    pub fn new(
        file: &'a Labelled,
        methods: &[&'static Method],
        verdicts: Vec<Vec<Verdict>>,
        groups: Option<Groups>,
        training: &[Option<Fingerprints>],
    ) -> Self {
        let assess =
            |((method, verdicts), training): ((&&Method, Vec<Verdict>), &Option<Fingerprints>)| {
                let outcomes =
                    Outcomes::new(file.pairs.iter().map(|(_, gold)| gold).zip(&verdicts));
                let of_group = |(value, members): (&String, &Vec<usize>)| {
                    (
                        value.clone(),
                        Outcomes(members.iter().map(|&index| outcomes.0[index].clone()).collect())
                            .evaluate(),
                    )
                };
                Assessed {
                    file: &file.name,
                    method: method.name(),
                    evaluation: outcomes.evaluate(),
                    training_overlap: training
                        .as_ref()
                        .map(|training| training.count_in(&file.pairs)),
                    by: groups.iter().flat_map(|groups| &groups.members).map(of_group).collect(),
                    mcnemar: BTreeMap::new(),
                    outcomes,
                    verdicts,
                }
            };
        let mut methods: Vec<_> = methods.iter().zip(verdicts).zip(training).map(assess).collect();
        for index in 0..methods.len() {
            let this = &methods[index];
            let others = methods.iter().filter(|other| other.method != methods[index].method);
            methods[index].mcnemar = others
                .map(|other| (other.method, McNemar::new(&this.outcomes, &other.outcomes)))
                .collect();
        }
        Self { file, by: groups.map(|groups| groups.column), methods }
    }

    pub fn overlap_warnings(&self) -> Vec<String> {
        let mut by_count = BTreeMap::<_, Vec<_>>::new();
        for assessed in &self.methods {
            by_count
                .entry(assessed.training_overlap.unwrap_or(0))
                .or_default()
                .push(assessed.method);
        }
        let warning = |(count, methods): (usize, Vec<&str>)| {
            let total = self.file.pairs.len();
            format!(
                "{count} of {total} pairs are among the training pairs of {}, which flatters the figures.",
                methods.join(", ")
            )
        };
        by_count.into_iter().filter(|&(count, _)| count > 0).map(warning).collect()
    }

    pub fn summary(&self) -> Table {
        let row = |assessed: &Assessed<'_>| {
            let evaluation = &assessed.evaluation;
            let m = &assessed.evaluation.metrics;
            let rest =
                [m.precision, m.recall, m.f1, m.macro_f1, m.mcc, evaluation.calibration_error]
                    .map(figure);
            [assessed.method.to_owned()]
                .into_iter()
                .chain(accuracy_cells(evaluation))
                .chain(rest)
                .collect()
        };
        let header = [
            &["method"],
            &ACCURACY_HEADER[..],
            &["precision", "recall", "F1", "macro F1", "MCC", "ECE"],
        ]
        .concat();
        Table::new(
            format!("{}: {} pairs", self.file.name, self.file.pairs.len()),
            &header,
            self.methods.iter().map(row),
        )
    }

    pub fn breakdown(&self) -> Option<Table> {
        let column = self.by.as_ref()?;
        let rows = self.methods.iter().flat_map(|assessed| {
            assessed.by.iter().map(|(value, evaluation)| {
                let start =
                    [assessed.method.to_owned(), value.clone(), evaluation.metrics.n.to_string()];
                start.into_iter().chain(accuracy_cells(evaluation)).collect()
            })
        });
        Some(Table::new(
            format!("By {column}"),
            &[&["method", column, "pairs"], &ACCURACY_HEADER[..]].concat(),
            rows,
        ))
    }

    /// The first method against each other one. The JSON has every pairing.
    pub fn comparison(&self) -> Option<Table> {
        let first = self.methods.first().filter(|first| !first.mcnemar.is_empty())?;
        let row = |other: &Assessed<'_>| {
            let McNemar { n, wins, losses, p } = first.mcnemar.get(other.method)?;
            let p = if *p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") };
            Some(vec![
                other.method.to_owned(),
                n.to_string(),
                wins.to_string(),
                losses.to_string(),
                p,
            ])
        };
        let header = [
            "against",
            "both decided",
            &format!("only {} right", first.method),
            "only the other",
            "p",
        ];
        Some(Table::new(
            format!("McNemar's exact test of {}", first.method),
            &header,
            self.methods.iter().filter_map(row),
        ))
    }
}

impl Assessed<'_> {
    pub fn confusion(&self) -> Table {
        scores::confusion(format!("Confusion of {}", self.method), &self.evaluation.confusion)
    }
}

const ACCURACY_HEADER: [&str; 5] = ["decided", "coverage", "accuracy", "95% interval", "majority"];

fn accuracy_cells(evaluation: &Evaluation) -> [String; 5] {
    [
        evaluation.metrics.decided.to_string(),
        figure(Some(evaluation.coverage)),
        figure(evaluation.metrics.accuracy),
        evaluation
            .accuracy_interval
            .map_or(figure(None), |[low, high]| format!("{low:.3}–{high:.3}")),
        figure(evaluation.majority_baseline),
    ]
}
