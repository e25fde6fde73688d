//! The paper says neither how its F is averaged nor what became of the paraphrases. Here is its first
//! row under each reading of those, and of its oversampling.

use sequitur::unstable::{ClassCounts, LabelledValues, Oversampling};
use store::terminal::progress::Progress;

use super::{MEASURES, SMOTE, means, tallies};
use crate::cli::reproduce::table::{Figure, Row, Table};

/// A figure this near to the published one counts as it. The paper's own rows differ by half of that.
const TOLERANCE: f64 = 0.02;

type Average = fn(ClassCounts) -> [f64; 3];

const AVERAGES: [(&str, Average); 3] = [
    ("weighted", ClassCounts::weighted),
    ("macro", ClassCounts::macro_averaged),
    ("entailment alone", ClassCounts::of_entailment),
];

pub fn table(
    pairs: &[LabelledValues],
    paraphrases: &[LabelledValues],
    published: [f64; 3],
    seeds: u64,
) -> Table {
    let joined = |is_entailed| {
        let relabelled = paraphrases.iter().map(|it| LabelledValues { is_entailed, ..it.clone() });
        Vec::from_iter(pairs.iter().cloned().chain(relabelled))
    };
    let readings: [(&str, &[LabelledValues], &[LabelledValues]); 4] = [
        ("no paraphrases", pairs, &[]),
        ("paraphrases as none", &joined(false), &[]),
        ("paraphrases as entailments", &joined(true), &[]),
        ("three classes", pairs, paraphrases),
    ];
    let progress = Progress::counting("Trying other readings", Some(readings.len()));
    let mut rows = Vec::new();
    for (corpus, examples, third) in readings {
        let run = |oversampling| {
            tallies(seeds, |seed| {
                ClassCounts::with_third_class(examples, third, oversampling, seed)
            })
        };
        let protocols = [
            ("", [run(Oversampling::BeforeSplitting(SMOTE)), run(Oversampling::InEachFold(SMOTE))]),
            (", no SMOTE", [Vec::new(), run(Oversampling::InEachFold(0.0))]),
        ];
        for (suffix, runs) in protocols {
            rows.extend(AVERAGES.map(|(name, average)| {
                let mut figures = vec![published.map(|value| Some(value.into())).into()];
                figures.extend(runs.iter().map(|tallies| means(tallies, average)));
                let name = format!("{name}{suffix}");
                Row { corpus: corpus.to_owned(), name, figures, not_run: None }
            }));
        }
        progress.advance(1);
    }
    let title = "The lexical features, under other readings".to_owned();
    Table { number: "1a".to_owned(), title, measures: MEASURES.into(), rows }
}

/// Which of the `rows` give the published figures. Among so many, an F alone may by chance.
pub fn finding(rows: &[Row]) -> String {
    let is_near = |(ours, theirs): (&Option<Figure>, &Option<Figure>)| {
        ours.zip(*theirs).is_some_and(|(a, b)| (a.value - b.value).abs() <= TOLERANCE)
    };
    let mut whole = Vec::new();
    let mut partial = Vec::new();
    for Row { corpus, name, figures, .. } in rows {
        for (protocol, ours) in ["paper", "leak-free"].iter().zip(&figures[1..]) {
            let reading = format!("{corpus}, {name} ({protocol})");
            match Vec::from_iter(ours.iter().zip(&figures[0]).map(is_near))[..] {
                [true, true, true] => whole.push(reading),
                [_, _, true] => partial.push(reading),
                _ => {}
            }
        }
    }
    let listed = |readings: Vec<String>| match readings[..] {
        [] => "none".to_owned(),
        _ => readings.join("; "),
    };
    format!(
        "The readings in Table 1a whose precision, recall and F are all within {:.0} points of the paper's: {}. \
         Those with its F alone, which shows no cause: {}.",
        100.0 * TOLERANCE,
        listed(whole),
        listed(partial)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_f_alone_is_told_from_all_three_figures() {
        let row = |name: &str, ours: [f64; 3]| Row {
            corpus: "pairs".to_owned(),
            name: name.to_owned(),
            figures: [[0.7; 3], ours].map(|all| all.map(|it| Some(it.into())).into()).into(),
            not_run: None,
        };
        let rows =
            [row("near", [0.71; 3]), row("uneven", [0.6, 0.85, 0.7]), row("far", [0.7, 0.7, 0.6])];
        let found = finding(&rows);
        assert!(found.contains("paper's: pairs, near (paper)."), "{found}");
        assert!(found.ends_with("cause: pairs, uneven (paper)."), "{found}");
        assert_eq!(finding(&rows[2..]).matches(": none.").count(), 2);
    }
}
