//! `eval --task check`: how well checks find the answers that their sources do not support.

use std::io::Write;

use anyhow::Result;
use sequitur::uses::check::{Answer, CheckedSentence, Claim, ReportWords, report};
use sequitur::{Gold, Label, Method, ReadOptions, Record, Task};
use serde::Serialize;
use store::files::Draft;
use store::host::reading_service;
use store::models::method;
use store::resources::Resources;
use store::terminal::output::{Output, Table, figure};
use store::terminal::progress::{Progress, Uncounted};

use super::Arguments;
use super::groups::Groups;
use crate::data::input::Input;
use crate::data::labelled::Labelled;
use crate::report::warnings::Failures;

/// Answers checked side by side.
const CHUNK: usize = 32;

/// A line of `--json`. Precision, recall and F1 are those of finding an answer faulty.
#[derive(Serialize)]
struct Scores<'a> {
    file: &'a str,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    n: usize,
    accuracy: Option<f64>,
    balanced_accuracy: Option<f64>,
    precision: Option<f64>,
    recall: Option<f64>,
    f1: Option<f64>,
}

pub fn run(
    arguments: &Arguments,
    draft: Option<Draft>,
    resources: &Resources,
    output: Output,
) -> Result<()> {
    let options = arguments.reading.options_for_check();
    let files = arguments
        .files
        .iter()
        .map(|name| open(name, &options, resources))
        .collect::<Result<Vec<_>>>()?;
    let named = arguments.selection.named_methods();
    let model_sets = arguments.selection.model_sets()?;
    let best = [method("best")];
    let methods: &[&'static Method] = if named.is_empty() { &best } else { named };
    let mut lines = Vec::new();
    let mut misjudged = Vec::new();
    for (&method, models) in
        methods.iter().flat_map(|it| model_sets.iter().map(move |all| (it, all)))
    {
        let service = reading_service(method.name(), models, resources)?;
        let batch = service.batch(None);
        let mut batch = if draft.is_some() { batch } else { batch.for_labels() };
        for (file, _) in &files {
            let groups =
                arguments.by.as_deref().map(|column| Groups::new(file, column)).transpose()?;
            let progress =
                Progress::counting(&format!("Checking {}", file.name), Some(file.pairs.len()));
            let mut checked = Vec::new();
            for records in file.records.chunks(CHUNK) {
                let answers = Vec::from_iter(records.iter().map(|record| Answer::of(record, None)));
                for sentences in batch.check(&answers, &Uncounted(&progress))? {
                    checked.push(sentences?);
                }
                progress.advance(records.len());
            }
            let faults =
                Vec::from_iter(file.pairs.iter().zip(&checked).map(|((_, gold), sentences)| {
                    [*gold != Label::Entailment, sentences.iter().any(CheckedSentence::is_faulty)]
                }));
            let model = models.first().map(String::as_str);
            let scores = |group, faults: &[_]| Scores {
                file: &file.name,
                model,
                group,
                ..Scores::of(method, faults)
            };
            lines.push(scores(None, &faults));
            for (value, members) in groups.into_iter().flat_map(|groups| groups.members) {
                lines.push(scores(
                    Some(value),
                    &Vec::from_iter(members.iter().map(|&at| faults[at])),
                ));
            }
            for ((record, sentences), [is_faulty, is_found]) in
                file.records.iter().zip(checked).zip(faults)
            {
                let gold = if is_faulty { "faulty" } else { "supported" };
                let name = format!(
                    "{}, pair {}, is {gold}, and {} says",
                    file.name,
                    record.id,
                    model.unwrap_or(method.name())
                );
                misjudged.extend((is_faulty != is_found).then_some((name, sentences)));
            }
        }
    }
    if let Some(draft) = draft {
        let words = ReportWords {
            title: "The answers that were misjudged".to_owned(),
            ..ReportWords::default()
        };
        draft.file().write_all(report(&misjudged, &words).as_bytes())?;
        draft.commit()?;
    }
    output.print_table(&lines, &table(&lines))?;
    files.iter().try_for_each(|(file, failures)| failures.check(file.pairs.len() + failures.count))
}

fn open(name: &str, options: &ReadOptions, resources: &Resources) -> Result<(Labelled, Failures)> {
    let (mut file, mut failures) =
        Labelled::<Gold>::open_with_failures(&Input::find(name, resources)?, options)?;
    file.check_is_of(Task::Entailment)?;
    // An answer that has no words fails alone.
    let is_checkable = |(_, record): &(_, Record)| {
        let claims =
            Claim::all_in_reply(record.question.as_deref().unwrap_or_default(), &record.hypothesis);
        claims.inspect_err(|error| failures.add(&record.id, error)).is_ok()
    };
    (file.pairs, file.records) =
        file.pairs.into_iter().zip(file.records).filter(is_checkable).unzip();
    Ok((file.labels(), failures))
}

impl Scores<'_> {
    /// For each answer, whether it is faulty and whether it was found so.
    fn of(method: &Method, faults: &[[bool; 2]]) -> Self {
        let count = |both: [bool; 2]| faults.iter().filter(|&&one| one == both).count() as f64;
        let [found, missed, alarms, passed] =
            [[true, true], [true, false], [false, true], [false, false]].map(count);
        let share = |part: f64, rest: f64| (part + rest > 0.0).then(|| part / (part + rest));
        let recall = share(found, missed);
        Self {
            file: "",
            method: method.name(),
            model: None,
            group: None,
            n: faults.len(),
            accuracy: share(found + passed, missed + alarms),
            balanced_accuracy: recall.zip(share(passed, alarms)).map(|(a, b)| (a + b) / 2.0),
            precision: share(found, alarms),
            recall,
            f1: share(2.0 * found, missed + alarms),
        }
    }
}

fn table(lines: &[Scores<'_>]) -> Table {
    let row = |it: &Scores<'_>| {
        let file = it.group.as_ref().map_or(it.file.to_owned(), |group| format!("  {group}"));
        let figures =
            [it.balanced_accuracy, it.f1, it.precision, it.recall, it.accuracy].map(figure);
        [file, it.model.unwrap_or(it.method).to_owned(), it.n.to_string()]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let header =
        ["file", "method", "answers", "balanced accuracy", "F1", "precision", "recall", "accuracy"];
    Table::new(
        "Finding the answers with a sentence that is not supported",
        &header,
        lines.iter().map(row),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_fault_counts_as_much_as_all_that_is_sound() {
        let faults =
            [vec![[true, true], [true, false], [false, true]], vec![[false, false]; 9]].concat();
        let scores = Scores::of(method("best"), &faults);
        assert_eq!((scores.balanced_accuracy, scores.f1), (Some(0.7), Some(0.5)));
        assert_eq!(Scores::of(method("best"), &faults[2..]).balanced_accuracy, None);
    }
}
