//! `eval --suite`: every public test set for entailment that is at hand, in one table.

use anyhow::{Result, ensure};
use fastrand::Rng;
use sequitur::{Language, Method, ReadOptions, Task};

use crate::data::generated::{Case, Generator};
use crate::data::input::{ASSIN_SETS, Input, TEST_SETS};
use crate::data::labelled::Labelled;
use crate::judging::selection::{MethodArguments, Selection};
use crate::judging::verdicts;
use crate::report::output::{Output, Table};
use crate::report::scores::{Measures, Score};
use crate::report::warnings;
use crate::store::models::{method, with_encoders};
use crate::store::resources::Resources;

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

pub fn run(
    arguments: &MethodArguments,
    sample: usize,
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let Selection { mut methods, subject, models } =
        arguments.choose(Task::Entailment, resources)?;
    ensure!(
        subject.task == Task::Entailment && !subject.reads_single_texts,
        "The suite is of pairs for entailment. Name a method or a --model for that."
    );
    if !arguments.has_methods() {
        methods = vec![method("best")];
    }
    subject.check_methods(&methods)?;
    let languages = models.languages(&methods);
    let those_for = |language: Language| {
        let knows = |method: &&Method| {
            languages.iter().all(|&(name, known)| name != method.name() || known == language)
        };
        Vec::from_iter(methods.iter().copied().filter(knows))
    };
    let sets = sets(|language| !those_for(language).is_empty(), sample, resources)?;

    let mut workbench = models.workbench(&methods, resources)?;
    let mut scores = Vec::new();
    for Set { name, language, pairs } in &sets {
        let methods = those_for(*language);
        workbench =
            with_encoders(workbench, &methods, pairs.iter().map(|(pair, _)| pair), resources)?;
        scores.extend(verdicts::score(&workbench, &methods, name, pairs)?);
    }
    Ok(output.print_table(&scores, &table(&sets, &methods, &scores))?)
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

fn table(sets: &[Set], methods: &[&Method], scores: &[Score]) -> Table {
    let row = |set: &Set| {
        let cell = |method: &&Method| {
            let score =
                scores.iter().find(|score| score.file == set.name && score.method == method.name());
            let Some(Measures::Labels(metrics)) = score.map(|score| &score.measures) else {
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
            .chain(methods.iter().map(cell))
            .collect()
    };
    let header = ["set", "pairs"].into_iter().chain(methods.iter().map(|method| method.name()));
    Table::new("Accuracy, in percent", &Vec::from_iter(header), sets.iter().map(row))
}
