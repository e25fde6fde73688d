//! The file of `--examples`: any labelled texts, or a sheet that `label` wrote and a person corrected.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use sequitur::corpus::spreadsheet::{RUNNER_UP_COLUMN, cell_text};
use sequitur::uses::label::{Estimate, Example, LabelCells, Labeller, Origin};
use sequitur::{ReadOptions, Record};
use store::terminal::output::counted;

use crate::data::input::Input;
use crate::report::warnings;

/// From so many examples to a label on, one that has a single example may be a slip.
const MANY: usize = 5;

pub struct Examples {
    name: String,
    pub all: Vec<Example>,
    /// Whether a text may have several labels.
    pub is_multiple: bool,
    /// The rows that have no label or no text.
    left_out: usize,
    /// The labels that a sheet has only weighed.
    runners_up: BTreeSet<String>,
}

impl Examples {
    /// The user's `options` are for the file that is to be labelled, and hold for this one as far as they fit it.
    pub fn read(name: &str, options: &ReadOptions, is_multiple: bool) -> Result<Self> {
        ensure!(!name.ends_with(Labeller::FILE), "{name} is a labeller. Give it with --model.");
        let mut input = Input::at(name)?;
        input.keep()?;
        let mut options = options.clone();
        options.has_texts = true;
        options.no_header = false;
        options.id = None;
        let mut read = Self::of(&input, &options, is_multiple);
        for forget in
            [|it: &mut ReadOptions| it.sheet.take(), |it: &mut ReadOptions| it.sentence.take()]
        {
            if read.is_err() && forget(&mut options).is_some() {
                read = Self::of(&input, &options, is_multiple);
            }
        }
        read.with_context(|| format!("Cannot learn from {name}"))
    }

    fn of(input: &Input, options: &ReadOptions, is_multiple: bool) -> Result<Self> {
        let mut examples = Self {
            name: input.name.clone(),
            all: Vec::new(),
            is_multiple,
            left_out: 0,
            runners_up: BTreeSet::new(),
        };
        let mut reader = input.reader(options)?;
        for record in reader.by_ref() {
            let record = record?;
            let cells = label_cells(&record, options)?;
            examples.is_multiple |= cells.is_multiple;
            examples.runners_up.extend(
                record.field(RUNNER_UP_COLUMN).filter(|it| !it.is_empty()).map(String::from),
            );
            let example =
                record.single_text().ok().and_then(|it| cells.example(it, examples.is_multiple));
            match example.and_then(|example| with_meanings(example, options)) {
                Some(example) => examples.all.push(example),
                None => examples.left_out += 1,
            }
            let limit = Labeller::MOST_EXAMPLES;
            ensure!(
                examples.all.len() <= limit,
                "It has over {limit} examples, which is the limit."
            );
        }
        ensure!(
            !examples.all.is_empty(),
            "No row has both a text and a label. Name the column of labels with --label."
        );
        input.remark(reader.columns_taken().as_ref(), reader.notes());
        Ok(examples)
    }

    /// Tells the user what a `labeller` has learnt from them, and what to expect of it.
    pub fn report(&self, labeller: &Labeller, estimate: Option<Estimate>) {
        let count = |is: fn(&Example) -> bool| self.all.iter().filter(|it| is(it)).count();
        let unchanged = count(|it| it.origin == Origin::Unchanged);
        let reviewed = count(Example::is_reviewed);
        let mut learnt = format!(
            "Learnt {} from {}.",
            counted(labeller.choices().len(), "label"),
            counted(self.all.len(), "example")
        );
        if reviewed > 0 {
            learnt += &format!(
                " You corrected or confirmed {reviewed}, which count for more than the rest."
            );
        } else if unchanged > 0 {
            learnt += " No row was corrected, so they teach little.";
        }
        let left_out = (self.left_out > 0).then(|| {
            format!("Left out, for lack of a label or a text: {}.", counted(self.left_out, "row"))
        });
        let expected = estimate.map_or(
            "To say what accuracy to expect, it needs 20 examples that are not all corrections, and no saved labeller.".to_owned(),
            |estimate| {
                let [low, high] = estimate.interval().map(|it| 100.0 * it);
                let condition = if unchanged > 0 { ", allowing for errors in the rows that you left alone" } else { "" };
                format!(
                    "Expect an accuracy of about {:.0}% ({low:.0} to {high:.0}) on texts like these{condition}.",
                    100.0 * estimate.accuracy
                )
            },
        );
        let remarks = [
            Some(learnt),
            left_out,
            self.lost_labels(labeller),
            self.lone_labels(labeller),
            Some(expected),
        ];
        warnings::print(&self.name, remarks.into_iter().flatten());
    }

    fn lost_labels(&self, labeller: &Labeller) -> Option<String> {
        let lost = self.runners_up.iter().filter(|name| labeller.index(name).is_none());
        let lost = Vec::from_iter(lost.map(|name| format!("{name:?}"))).join(", ");
        (!lost.is_empty()).then(|| format!("No row has these labels, so no text will get them unless --choices adds them: {lost}."))
    }

    fn lone_labels(&self, labeller: &Labeller) -> Option<String> {
        let choices = labeller.choices();
        let mut counts = vec![0; choices.len()];
        let labels = self.all.iter().flat_map(|example| &example.labels);
        labels.filter_map(|name| labeller.index(name)).for_each(|at| counts[at] += 1);
        let lone = choices.iter().zip(counts).filter(|&(_, count)| count == 1);
        let lone = Vec::from_iter(lone.map(|(choice, _)| format!("{:?}", choice.name)));
        (!lone.is_empty() && self.all.len() >= MANY * choices.len()).then(|| {
            format!(
                "Only one row has each of these labels, so look for a slip: {}.",
                lone.join(", ")
            )
        })
    }
}

/// Of two columns, the one that has no text has the label, whatever its name.
fn label_cells(record: &Record, options: &ReadOptions) -> sequitur::Result<LabelCells> {
    let mut others = record.cells().filter(|(_, cell)| cell_text(cell).trim() != record.hypothesis);
    let other = others.next().filter(|_| record.cells().count() == 2);
    let other = other.map(|(name, _)| name).filter(|name| !name.eq_ignore_ascii_case("id"));
    LabelCells::of(record, options.label.as_deref().or(other.filter(|name| !name.is_empty())))
}

/// With its labels as `--labels` explains them. It is none if that says to skip it.
fn with_meanings(mut example: Example, options: &ReadOptions) -> Option<Example> {
    for label in &mut example.labels {
        if let Some((_, meaning)) = options.labels.iter().find(|(value, _)| value == label) {
            *label = meaning.as_ref()?.name().to_owned();
        }
    }
    Some(example)
}
