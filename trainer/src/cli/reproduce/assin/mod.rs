//! Table 1 of "Análise de Medidas de Similaridade Semântica na Tarefa de Reconhecimento de Implicação
//! Textual": a linear SVM on lexical features, with WordNet's measures and without.

mod readings;

use anyhow::Result;
use rayon::iter::Either;
use rayon::prelude::*;
use sequitur::unstable::{ClassCounts, FEATURES, LabelledValues, Oversampling, features};
use sequitur::{Label, ReadOptions, Task, Taxonomy};
use store::resources::Resources;
use store::scores::mean_and_spread;
use store::tables::TAXONOMY;
use store::terminal::progress::Progress;

use super::table::{Figure, Measure, Report, Row, Table};
use crate::data::labelled::Labelled;

const SMOTE: f64 = 1.81;
const MEASURES: [Measure; 3] = [Measure::Precision, Measure::Recall, Measure::F];

/// The WordNet measures that each row adds to the lexical ones, and its precision, recall and F.
const PUBLISHED: [(&str, [f64; 3]); 10] = [
    ("none", [0.710, 0.707, 0.706]),
    ("all", [0.708, 0.702, 0.708]),
    ("hirst-st-onge", [0.705, 0.706, 0.701]),
    ("lesk", [0.707, 0.705, 0.704]),
    ("leacock-chodorow", [0.709, 0.709, 0.706]),
    ("wu-palmer", [0.710, 0.710, 0.708]),
    ("jiang-conrath", [0.710, 0.709, 0.709]),
    ("lin", [0.710, 0.709, 0.709]),
    ("resnik", [0.710, 0.710, 0.709]),
    ("path", [0.710, 0.708, 0.710]),
];

const NOTES: [&str; 5] = [
    "The pairs are ASSIN's European training and dev sets, without the paraphrases. Each figure is in percent, and \
     is the mean of the two classes' by their sizes, as Weka gives it.",
    "paper: SMOTE adds 181% to the entailments, and then come ten folds. So made-up pairs are tested on, and they \
     are made of pairs that were trained on.",
    "leak-free: SMOTE sees only each fold's training pairs. Three quarters of the pairs that are tested are then of \
     one class, which lifts these means, so they do not compare with the column before.",
    "test-pt, test-br: fitted on all the pairs with the same SMOTE, and scored on the official European and \
     Brazilian test sets, without their paraphrases.",
    "Table 1a tries other averages, and other uses of the paraphrases. Without those, SMOTE at 181% makes the two \
     classes as large as each other, which suggests that the paper left them out. Every average then gives much the same.",
];

pub fn reproduce(seeds: u64, resources: &Resources) -> Result<Report> {
    let taxonomy = TAXONOMY.open(resources)?;
    let open = |names: &[&str]| examples(names, &taxonomy, resources);
    let (pooled, paraphrases) = open(&["assin-ptpt-train", "assin-ptpt-dev"])?;
    let tests = [open(&["assin-ptpt-test"])?.0, open(&["assin-ptbr-test"])?.0];

    let progress = Progress::counting("Cross-validating", Some(PUBLISHED.len()));
    let row = |(added, published): (&str, [f64; 3])| {
        let pooled = only(added, &pooled);
        let tests = tests.each_ref().map(|test| only(added, test));
        let weighted = |tallies: Vec<ClassCounts>| means(&tallies, ClassCounts::weighted);
        let mut figures = vec![published.map(|value| Some(value.into())).into()];
        for oversampling in [Oversampling::BeforeSplitting(SMOTE), Oversampling::InEachFold(SMOTE)]
        {
            figures.push(weighted(tallies(seeds, |seed| {
                ClassCounts::cross_validated(&pooled, oversampling, seed)
            })));
        }
        figures.extend(tests.map(|test| {
            weighted(tallies(seeds, |seed| ClassCounts::of(&pooled, SMOTE, &test, seed)))
        }));
        progress.advance(1);
        let name =
            if added == "none" { "lexical".to_owned() } else { format!("lexical + {added}") };
        Row { corpus: "ASSIN".to_owned(), name, figures, not_run: None }
    };
    let table = Table {
        number: "1".to_owned(),
        title: "Lexical and WordNet features".to_owned(),
        measures: MEASURES.into(),
        rows: PUBLISHED.map(row).into(),
    };
    drop(progress);
    let (lexical, published) = PUBLISHED[0];
    let readings =
        readings::table(&only(lexical, &pooled), &only(lexical, &paraphrases), published, seeds);
    let notes = NOTES.map(str::to_owned).into_iter().chain([
        readings::finding(&readings.rows),
        format!("Ours are means over {seeds} seed(s)."),
    ]);
    let sources = &["published", "paper", "leak-free", "test-pt", "test-br"];
    Ok(Report { notes: notes.collect(), sources, tables: vec![table, readings] })
}

/// The pairs that are no paraphrases, and those that are.
fn examples(
    names: &[&str],
    taxonomy: &Taxonomy,
    resources: &Resources,
) -> Result<(Vec<LabelledValues>, Vec<LabelledValues>)> {
    let files = Labelled::open_all(names, Task::Entailment, &ReadOptions::default(), resources)?;
    let pairs = files.iter().flat_map(|file| file.pairs.iter().zip(&file.records));
    let examples = Vec::from_iter(pairs).into_par_iter().filter_map(|((pair, gold), record)| {
        let example = LabelledValues {
            values: features(pair, taxonomy)?,
            is_entailed: *gold == Label::Entailment,
        };
        Some(match record.field("entailment").as_deref() {
            Some("Paraphrase") => Either::Right(example),
            _ => Either::Left(example),
        })
    });
    Ok(examples.collect())
}

/// With the lexical features, and those that are `added`.
fn only(added: &str, examples: &[LabelledValues]) -> Vec<LabelledValues> {
    let reduced = |example: &LabelledValues| {
        let values = example.values.iter().zip(&FEATURES);
        let kept = values.filter(|(_, f)| f.is_lexical() || [f.name, "all"].contains(&added));
        LabelledValues { values: kept.map(|(&value, _)| value).collect(), ..*example }
    };
    examples.iter().map(reduced).collect()
}

fn tallies(seeds: u64, tally: impl Fn(u64) -> ClassCounts + Sync + Send) -> Vec<ClassCounts> {
    (0..seeds).into_par_iter().map(tally).collect()
}

/// Each of an `average`'s three figures, over some runs.
fn means(tallies: &[ClassCounts], average: fn(ClassCounts) -> [f64; 3]) -> Vec<Option<Figure>> {
    let runs = Vec::from_iter(tallies.iter().copied().map(average));
    let figure = |at: usize| {
        let (mean, spread) = mean_and_spread(&Vec::from_iter(runs.iter().map(|run| run[at])));
        Some(Figure { value: mean?, spread })
    };
    (0..3).map(figure).collect()
}
