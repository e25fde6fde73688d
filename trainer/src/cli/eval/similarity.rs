//! `eval` of methods that give scores.

use std::collections::BTreeMap;

use maud::{Markup, html};
use sequitur::eval::Correlation;
use sequitur::{Gold, Resource, Verdict};
use serde::Serialize;
use store::fingerprints::Fingerprints;
use store::scores::{self, Measures, Score};
use store::terminal::output::Table;

use super::compared::ComparedMethod;
use super::groups::Groups;
use crate::data::labelled::Labelled;
use crate::report::html::{page, table};

/// More dots than this only make the file larger.
const MOST_DOTS: usize = 3000;

/// A line of `eval --json`.
#[derive(Serialize)]
pub struct Assessed {
    #[serde(flatten)]
    score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    #[serde(skip)]
    name: String,
    training_overlap: Option<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: BTreeMap<String, Measures>,
    /// Each gold score, with the method's.
    #[serde(skip)]
    points: Vec<(f64, f64)>,
}

impl Assessed {
    pub fn new(
        file: &Labelled<Gold>,
        ComparedMethod { method, model, name, .. }: &ComparedMethod,
        verdicts: &[Verdict],
        groups: Option<&Groups>,
        training: Option<&Fingerprints>,
    ) -> Self {
        let judged = Vec::from_iter(file.pairs.iter().map(|(_, gold)| gold).zip(verdicts));
        // Only a model that was trained on scores has their scale.
        let measure = |judged: &[_]| match Measures::new(judged) {
            Measures::Scores(scores) if !method.needs(Resource::Model) => {
                Measures::Scores(Correlation { rmse: None, ..scores })
            }
            measures => measures,
        };
        let of_group = |(value, members): (&String, &Vec<usize>)| {
            (value.clone(), measure(&Vec::from_iter(members.iter().map(|&index| judged[index]))))
        };
        let measures = measure(&judged);
        Self {
            score: Score { file: file.name.clone(), method: method.name().to_owned(), measures },
            model: model.clone(),
            name: name.clone(),
            training_overlap: training.map(|training| training.count_in(&file.pairs)),
            by: groups.into_iter().flat_map(|groups| &groups.members).map(of_group).collect(),
            points: judged.iter().filter_map(|(gold, v)| gold.score().zip(v.score)).collect(),
        }
    }

    pub fn overlap_warning(&self) -> Option<String> {
        let count = self.training_overlap.filter(|&count| count > 0)?;
        Some(format!("{count} pairs are among the training pairs, which flatters the figures."))
    }

    pub fn table(&self) -> Table {
        let of_group = |(value, measures): (&String, &Measures)| Score {
            file: format!("{}: {value}", self.score.file),
            method: self.name.clone(),
            measures: measures.clone(),
        };
        scores::table(&Vec::from_iter(
            [Score { method: self.name.clone(), ..self.score.clone() }]
                .into_iter()
                .chain(self.by.iter().map(of_group)),
        ))
    }
}

pub fn html(files: &[Assessed]) -> String {
    let body = html! {
        @for file in files {
            h2 { (file.score.file) ": " (file.name) }
            @if let Some(warning) = file.overlap_warning() { p.warning { (warning) } }
            (table(&file.table()))
            (scatter(&file.points))
        }
    };
    page("Evaluation", body)
}

fn scatter(points: &[(f64, f64)]) -> Markup {
    let (golds, givens): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
    let [across, up] = [golds, givens].map(|scores| {
        let extreme = |pick| scores.iter().copied().reduce(pick).unwrap_or_default();
        [f64::min as fn(_, _) -> _, f64::max].map(extreme)
    });
    let along = |score: f64, [low, high]: [f64; 2]| {
        (300.0 * (score - low) / (high - low).max(f64::MIN_POSITIVE)).round()
    };
    html! {
        figure.curve {
            svg viewBox="0 0 320 330" role="img" aria-label="The method's scores against the gold" {
                @for &(gold, given) in points.iter().step_by(points.len() / MOST_DOTS + 1) {
                    circle cx=(10.0 + along(gold, across)) cy=(310.0 - along(given, up)) r="2" opacity="0.4" {}
                }
                text x="10" y="326" { (format!("{:.2}", across[0])) }
                text x="310" y="326" text-anchor="end" { (format!("{:.2}", across[1])) }
            }
            figcaption { (format!("The method's score (up, from {:.2} to {:.2}) against the gold.", up[0], up[1])) }
        }
    }
}
