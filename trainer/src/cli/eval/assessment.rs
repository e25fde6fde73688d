//! All that `eval` finds out about one file, as figures and as tables.

use std::collections::BTreeMap;

use sequitur::eval::{Evaluation, McNemar, Outcomes};
use sequitur::uses::shortened;
use sequitur::{Side, Verdict};
use serde::Serialize;
use store::fingerprints::Fingerprints;
use store::scores;
use store::terminal::output::{Table, counted, figure};

use super::compared::ComparedMethod;
use super::groups::Groups;
use crate::data::labelled::Labelled;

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
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    #[serde(skip)]
    pub name: &'a str,
    #[serde(skip)]
    has_rivals: bool,
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The pairs that it was trained on, where that is known.
    training_overlap: Option<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: BTreeMap<String, Evaluation>,
    /// Against each other method.
    mcnemar: BTreeMap<&'a str, McNemar>,
    /// For each rival model, the ids of the pairs to which that gives another label.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    differs: BTreeMap<&'a str, Vec<&'a str>>,
    #[serde(skip)]
    pub outcomes: Outcomes,
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
}

impl<'a> Assessment<'a> {
    /// `verdicts` and `training` have an entry for each entrant.
    pub fn new(
        file: &'a Labelled,
        compared: &'a [ComparedMethod],
        verdicts: Vec<Vec<Verdict>>,
        groups: Option<Groups>,
        training: &[Option<Fingerprints>],
    ) -> Self {
        let assess = |((one, verdicts), training): (
            (&'a ComparedMethod, Vec<Verdict>),
            &Option<Fingerprints>,
        )| {
            let outcomes = Outcomes::new(file.pairs.iter().map(|(_, gold)| gold).zip(&verdicts));
            let of_group = |(value, members): (&String, &Vec<usize>)| {
                (
                    value.clone(),
                    Outcomes(members.iter().map(|&index| outcomes.0[index].clone()).collect())
                        .evaluate(),
                )
            };
            Assessed {
                file: &file.name,
                method: one.method.name(),
                model: one.model.as_deref(),
                name: &one.name,
                has_rivals: one.has_rivals,
                differs: BTreeMap::new(),
                evaluation: outcomes.evaluate(),
                training_overlap: training.as_ref().map(|training| training.count_in(&file.pairs)),
                by: groups.iter().flat_map(|groups| &groups.members).map(of_group).collect(),
                mcnemar: BTreeMap::new(),
                outcomes,
                verdicts,
            }
        };
        let mut methods = Vec::from_iter(compared.iter().zip(verdicts).zip(training).map(assess));
        for index in 0..methods.len() {
            let this = &methods[index];
            let others = || methods.iter().filter(|other| other.name != this.name);
            let test =
                |other: &Assessed<'a>| (other.name, McNemar::new(&this.outcomes, &other.outcomes));
            let mcnemar = others().map(test).collect();
            let ids = |other: &Assessed<'a>| {
                let differing = (0..file.pairs.len()).filter(|&at| this.differs_at(at, other));
                (other.name, differing.map(|at| file.records[at].id.as_str()).collect())
            };
            let differs =
                others().filter(|other| this.has_rivals && other.has_rivals).map(ids).collect();
            methods[index].mcnemar = mcnemar;
            methods[index].differs = differs;
        }
        Self { file, by: groups.map(|groups| groups.column), methods }
    }

    pub fn overlap_warnings(&self) -> Vec<String> {
        let mut by_count = BTreeMap::<_, Vec<_>>::new();
        for assessed in &self.methods {
            by_count.entry(assessed.training_overlap.unwrap_or(0)).or_default().push(assessed.name);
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
            [assessed.name.to_owned()]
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
                    [assessed.name.to_owned(), value.clone(), evaluation.metrics.n.to_string()];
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
            let McNemar { n, wins, losses, p } = first.mcnemar.get(other.name)?;
            let p = if *p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") };
            Some(vec![
                other.name.to_owned(),
                n.to_string(),
                wins.to_string(),
                losses.to_string(),
                p,
            ])
        };
        let header = [
            "against",
            "both decided",
            &format!("only {} right", first.name),
            "only the other",
            "p",
        ];
        Some(Table::new(
            format!("McNemar's exact test of {}", first.name),
            &header,
            self.methods.iter().filter_map(row),
        ))
    }

    /// The first of the pairs on which rival models differ, if there are such models.
    pub fn differences(&self, most: usize) -> Option<Table> {
        let rivals = Vec::from_iter(self.methods.iter().filter(|it| it.has_rivals));
        let first = rivals.first()?;
        let differs = |&at: &usize| rivals.iter().any(|other| first.differs_at(at, other));
        let differing = Vec::from_iter((0..self.file.pairs.len()).filter(differs));
        let row = |&at: &usize| {
            let (pair, gold) = &self.file.pairs[at];
            let labels = rivals.iter().map(|rival| match &rival.outcomes.0[at].predicted {
                Some(label) => label.to_string(),
                None => "abstains".to_owned(),
            });
            let start = |side| shortened(pair.text(side));
            let own = [self.file.records[at].id.clone(), gold.to_string()];
            own.into_iter().chain(labels).chain(Side::BOTH.map(start)).collect()
        };
        let names = Vec::from_iter(rivals.iter().map(|rival| rival.name));
        let header = [&["id", "gold"], &names[..], &["premise", "hypothesis"]].concat();
        let mut title = format!("The models differ on {}", counted(differing.len(), "pair"));
        title.extend((differing.len() > most).then(|| format!(". The first {most}")));
        Some(Table::new(title, &header, differing.iter().take(most).map(row)))
    }
}

impl Assessed<'_> {
    fn differs_at(&self, pair: usize, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| &it.outcomes.0[pair]);
        // Where only one was scored three-way, both count two-way.
        match own.gold == others.gold {
            true => own.predicted != others.predicted,
            false => self.verdicts[pair].two_way() != other.verdicts[pair].two_way(),
        }
    }

    pub fn confusion(&self) -> Table {
        scores::confusion(format!("Confusion of {}", self.name), &self.evaluation.confusion)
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
