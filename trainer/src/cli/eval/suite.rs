//! `eval --suite`: every public test set for entailment that is at hand, in one table.

use anyhow::{Result, ensure};
use fastrand::Rng;
use sequitur::uses::Certainty;
use sequitur::{Language, Method, Metrics, ReadOptions, Resource, Task};
use serde::Serialize;
use store::corpora::{ASSIN_SETS, TEST_SETS};
use store::models::{Models, method};
use store::resources::Resources;
use store::scores::{Measures, Score};
use store::terminal::output::{Output, Table};

use super::compared::{ComparedMethod, enter};
use crate::cli::arguments::methods::{MethodArguments, Selection};
use crate::data::generated::{Case, Generator};
use crate::data::input::Input;
use crate::data::labelled::Labelled;
use crate::report::warnings;
use crate::scoring;

const ENGLISH_SETS: [&str; 5] =
    [TEST_SETS[0], TEST_SETS[1], TEST_SETS[2], "mnli-matched", "sick-test"];
const PORTUGUESE_SETS: [&str; 2] = [ASSIN_SETS[4], ASSIN_SETS[5]];
/// One English test pair's premise with another's hypothesis. Only neutral is right.
const UNRELATED: &str = "unrelated";

struct Set {
    name: &'static str,
    language: Language,
    pairs: Vec<Case>,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    #[serde(skip)]
    name: &'a str,
    /// How many verdicts the page would state as sure, and how many of those are right.
    sure: usize,
    sure_and_right: usize,
}

pub fn run(
    arguments: &MethodArguments,
    sample: usize,
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let mut selections = Vec::new();
    for names in arguments.model_sets()? {
        let mut selection = arguments.choose_with(&names, Task::Entailment, resources)?;
        ensure!(
            selection.spec.is_usual(),
            "The suite is of pairs for entailment. Name a method or a --model for that."
        );
        if !arguments.has_methods() {
            selection.methods = default_methods(&selection.models);
        }
        selection.spec.check_methods(&selection.methods)?;
        selections.push(selection);
    }
    let compared = enter(&mut selections)?;
    let languages = selections[0].models.languages(&selections[0].methods);
    let knows = |one: &ComparedMethod, language: Language| {
        languages.iter().all(|&(name, known)| name != one.method.name() || known == language)
    };
    let sets =
        sets(|language| compared[0].iter().any(|it| knows(it, language)), sample, resources)?;

    let mut lines = Vec::new();
    for (Selection { methods, models, .. }, compared) in selections.into_iter().zip(&compared) {
        let service = models.service(&methods, resources)?;
        for Set { name, language, pairs } in &sets {
            let compared = Vec::from_iter(compared.iter().filter(|it| knows(it, *language)));
            let methods = Vec::from_iter(compared.iter().map(|one| one.method));
            service.open_for(pairs.iter().map(|(pair, _)| pair), &methods, &())?;
            let judged = scoring::of_pairs(service.workbench(), &methods, name, pairs, true)?;
            for (verdicts, one) in judged.iter().zip(compared) {
                let outcomes = || pairs.iter().map(|(_, gold)| gold).zip(verdicts);
                let measures = Measures::Labels(Metrics::new(outcomes()));
                let sure = Metrics::new(
                    outcomes().filter(|(_, it)| Certainty::of(it) == Some(Certainty::Sure)),
                );
                lines.push(Line {
                    score: Score {
                        file: (*name).to_owned(),
                        method: one.method.name().to_owned(),
                        measures,
                    },
                    model: one.model.as_deref(),
                    name: &one.name,
                    sure: sure.n,
                    sure_and_right: (sure.accuracy.unwrap_or(0.0) * sure.n as f64).round() as usize,
                });
            }
        }
    }
    Ok(output.print_table(&lines, &table(&sets, &compared.concat(), &lines))?)
}

/// `best`, but for a model that it has no use for, which runs as the method that it was made for.
fn default_methods(models: &Models) -> Vec<&'static Method> {
    let best = method("best");
    let user = |own: &'static Method| if own.needs(Resource::Model) { best } else { own };
    let users = Vec::from_iter(models.users().map(user));
    if users.is_empty() { vec![best] } else { users }
}

/// At most `sample` pairs of each set that can be had, and whose language `is_wanted`.
fn sets(
    is_wanted: impl Fn(Language) -> bool,
    sample: usize,
    resources: &Resources,
) -> Result<Vec<Set>> {
    let mut sets = Vec::new();
    for (language, names) in
        [(Language::English, &ENGLISH_SETS[..]), (Language::Portuguese, &PORTUGUESE_SETS)]
    {
        for name in names.iter().filter(|_| is_wanted(language)) {
            let input = match Input::published(name, resources) {
                Ok(input) => input,
                Err(error) => {
                    warnings::print(name, [format!("It is left out. {error:#}")]);
                    continue;
                }
            };
            let mut pairs = Labelled::open(&input, &ReadOptions::default())?.labels().pairs;
            Rng::with_seed(0).shuffle(&mut pairs);
            pairs.truncate(sample);
            sets.push(Set { name, language, pairs });
        }
        if language == Language::English && !sets.is_empty() {
            let corpus = Vec::from_iter(sets.iter().flat_map(|set| set.pairs.clone()));
            let pairs = Generator::Unrelated.generate(
                sample.min(corpus.len()),
                &corpus,
                &[],
                &mut Rng::with_seed(0),
            )?;
            sets.push(Set { name: UNRELATED, language, pairs });
        }
    }
    ensure!(!sets.is_empty(), "No test set is at hand. Name their folder in SEQUITUR_DATA.");
    Ok(sets)
}

fn table(sets: &[Set], compared: &[ComparedMethod], lines: &[Line<'_>]) -> Table {
    let row = |set: &Set| {
        let cell = |one: &ComparedMethod| {
            let line = lines.iter().find(|it| it.score.file == set.name && it.name == one.name);
            let Some(Measures::Labels(metrics)) = line.map(|line| &line.score.measures) else {
                return "–".to_owned();
            };
            let accuracy =
                metrics.accuracy.map_or("–".to_owned(), |share| format!("{:.1}", 100.0 * share));
            if metrics.decided < metrics.n {
                format!("{accuracy} of {}", metrics.decided)
            } else {
                accuracy
            }
        };
        [set.name.to_owned(), set.pairs.len().to_string()]
            .into_iter()
            .chain(compared.iter().map(cell))
            .collect()
    };
    let sure = |one: &ComparedMethod| {
        let own = || lines.iter().filter(|line| line.name == one.name);
        let [sure, right]: [usize; 2] =
            [own().map(|it| it.sure).sum(), own().map(|it| it.sure_and_right).sum()];
        if sure == 0 {
            "–".to_owned()
        } else {
            format!("{:.1} of {sure}", 100.0 * right as f64 / sure as f64)
        }
    };
    let sure =
        ["sure verdicts", ""].map(str::to_owned).into_iter().chain(compared.iter().map(sure));
    let header = ["set", "pairs"].into_iter().chain(compared.iter().map(|one| one.name.as_str()));
    Table::new(
        "Accuracy, in percent",
        &Vec::from_iter(header),
        sets.iter().map(row).chain([sure.collect()]),
    )
}
