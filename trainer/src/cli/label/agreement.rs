//! How the labels that were given agree with those that a file has.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use sequitur::corpus::spreadsheet::LABEL_COLUMNS;
use sequitur::uses::label::{LabelCells, Labeller, Labelling};
use sequitur::{ReadOptions, Record};
use store::terminal::output::laid_out;

use crate::report::warnings;

/// A matrix of more choices would not fit a screen, so its largest errors are listed.
const WIDEST_MATRIX: usize = 12;
const MOST_LISTED: usize = 15;

/// The indices of some choices.
type Choices = BTreeSet<usize>;

pub struct Agreement<'a> {
    labeller: &'a Labeller,
    options: &'a ReadOptions,
    /// Whether the file must have any column that the user named.
    is_strict: bool,
    /// For each text with a gold, that and what it was given.
    texts: Vec<[Choices; 2]>,
    /// The golds that are no choice, and the first of them.
    strangers: usize,
    first_stranger: Option<String>,
}

impl<'a> Agreement<'a> {
    pub fn new(labeller: &'a Labeller, options: &'a ReadOptions, is_strict: bool) -> Self {
        Self { labeller, options, is_strict, texts: Vec::new(), strangers: 0, first_stranger: None }
    }

    pub fn add(&mut self, record: &Record, labelling: &Labelling) -> sequitur::Result<()> {
        let cell = match record.category(self.options.label.as_deref()) {
            Ok(Some(cell)) => cell,
            Err(error) if self.is_strict && self.options.label.is_some() => return Err(error),
            // A column that the user did not ask about is no reason to stop.
            _ => return Ok(()),
        };
        // In a sheet that this command wrote, a label that nobody has touched is no answer.
        let cells = LabelCells::of(record, self.options.label.as_deref())?;
        let is_ours = record.field(LABEL_COLUMNS[2]).is_none();
        if is_ours && !cells.is_reviewed && cells.suggested.as_deref() == Some(&cell) {
            return Ok(());
        }
        let choice = |value: &str| {
            let meaning = self.options.labels.iter().find(|(given, _)| given == value);
            let name = meaning.map_or(Some(value), |(_, label)| Some(label.as_ref()?.name()))?;
            self.labeller.index(name)
        };
        let several = cell
            .split([';', ',', '|'])
            .map(|value| choice(value.trim_matches([' ', '"', '[', ']'])));
        let several = several.collect::<Option<Choices>>().filter(|_| self.labeller.is_multiple());
        match choice(&cell).map(|only| [only].into()).or(several) {
            Some(gold) => self.texts.push([gold, labelling.chosen.iter().copied().collect()]),
            None => {
                self.strangers += 1;
                self.first_stranger.get_or_insert_with(|| cell.chars().take(40).collect());
            }
        }
        Ok(())
    }

    pub fn print(&self, file: &str, to_stdout: bool) -> io::Result<()> {
        let remark = |first| {
            format!(
                "{} texts have a label that is none of the choices, such as {first:?}, and are not scored. --labels can map it.",
                self.strangers
            )
        };
        warnings::print(file, self.first_stranger.as_ref().map(remark));
        if self.texts.is_empty() {
            return Ok(());
        }
        let right = self.texts.iter().filter(|[gold, given]| gold == given).count();
        let all = self.texts.len();
        let table = match self.labeller.choices().len() {
            _ if self.labeller.is_multiple() => self.by_choice(),
            ..=WIDEST_MATRIX => self.matrix(),
            _ => self.commonest_errors(),
        };
        let text = format!(
            "\nThe accuracy is {:.3}: {right} of {all} texts.\n\n{table}",
            right as f64 / all as f64
        );
        if to_stdout { writeln!(io::stdout(), "{text}") } else { writeln!(io::stderr(), "{text}") }
    }

    fn name(&self, choice: Option<usize>) -> String {
        choice.map_or("none fits", |at| &self.labeller.choices()[at].name).to_owned()
    }

    /// How many texts have each gold and each label.
    fn counts(&self) -> BTreeMap<[Option<usize>; 2], usize> {
        let mut counts = BTreeMap::new();
        for both in &self.texts {
            *counts.entry(both.each_ref().map(|it| it.first().copied())).or_default() += 1;
        }
        counts
    }

    fn matrix(&self) -> String {
        let counts = self.counts();
        let golds = (0..self.labeller.choices().len()).map(Some);
        let labels = golds.clone().chain([None]);
        let row = |gold| {
            let cells =
                labels.clone().map(|label| counts.get(&[gold, label]).unwrap_or(&0).to_string());
            [self.name(gold)].into_iter().chain(cells).collect()
        };
        laid_out(
            ["gold \\ label".to_owned()].into_iter().chain(labels.clone().map(|it| self.name(it))),
            golds.map(row),
        )
    }

    fn commonest_errors(&self) -> String {
        let mut errors =
            Vec::from_iter(self.counts().into_iter().filter(|([gold, label], _)| gold != label));
        errors.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let row = |([gold, label], count): ([_; 2], usize)| {
            vec![self.name(gold), self.name(label), count.to_string()]
        };
        laid_out(
            ["gold", "most often taken for", "texts"].map(str::to_owned).into_iter(),
            errors.into_iter().take(MOST_LISTED).map(row),
        )
    }

    fn by_choice(&self) -> String {
        let row = |at: usize| {
            let count = |has: [bool; 2]| {
                self.texts
                    .iter()
                    .filter(|both| both.each_ref().map(|it| it.contains(&at)) == has)
                    .count()
            };
            let counts = [[true, true], [true, false], [false, true], [false, false]].map(count);
            [self.name(Some(at))].into_iter().chain(counts.map(|count| count.to_string())).collect()
        };
        let header = ["choice", "rightly given", "missed", "wrongly given", "rightly not"];
        laid_out(header.map(str::to_owned).into_iter(), (0..self.labeller.choices().len()).map(row))
    }
}
