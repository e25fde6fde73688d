//! Sums that give a figure of a claim which its sources do not have as it stands.
//!
//! A model cannot add, and a search for sums cannot tell what a claim means. So the search finds a sum that has the claimed
//! result, and names each operand. The model reads that beside the passage, and judges whether it is the sum that was meant.
//! A figure that is neither given nor worked out passes only if the model is sure of it.

mod figures;
mod operations;
mod units;

use std::collections::BTreeMap;

use figures::{Decimals, Figure, Kind, figures};
use operations::{Derivation, Operation, derivations};
use units::Unit;

use super::index::Index;
use super::matching::Matches;
use super::query::Query;
use super::source_index::Entry;
use super::terms::{TermKind, terms, words};
use crate::document::Kind as Shape;

/// How many of the closest statements with figures lend theirs, and how many of those are combined freely.
const MOST_STATEMENTS: usize = 10;
const MOST_OPERANDS: usize = 16;
/// The figures of one claim that are worked out.
const MOST_SUMS: usize = 2;
/// The words around a figure in prose that name it.
const BEFORE: usize = 2;
const AFTER: usize = 1;
/// Up to this, a figure is as likely to number a step or a passage.
const HIGHEST_ORDINAL: f64 = 3.0;
const TOTALS: [&str; 4] = ["total", "sum", "gesamt", "all"];

#[derive(Debug, Clone)]
pub struct Sum {
    /// As in "50 + 63 = 113".
    pub text: String,
    /// The same for a model, with what each operand is of.
    pub(super) labelled: String,
    /// Those that have its operands, in order.
    pub entries: Vec<usize>,
}

impl Sum {
    /// Whether it is read beside these entries.
    pub(super) fn bears_on(&self, entries: &[usize]) -> bool {
        self.entries.is_empty() || self.entries.iter().any(|entry| entries.contains(entry))
    }
}

/// Some `entries` as a model reads them, with those of the `sums` that bear on them.
pub(super) fn premise(index: &Index, entries: &[usize], sums: &[Sum]) -> String {
    let sums = sums.iter().filter(|sum| sum.bears_on(entries) && !entries.is_empty());
    sums.fold(index.text(entries), |text, sum| format!("{text} {}.", sum.labelled))
}

/// Whether a `claim` has a figure, in digits or with a unit, that is not among what is `known`, in any form.
pub(super) fn has_loose_figure(claim: &str, known: &str) -> bool {
    let decimals = Decimals::of([claim, known]);
    let parts = known.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
    let given = figures(known, decimals);
    let values = Vec::from_iter(given.iter().map(|it| it.value).chain(parts));
    let is_loose = |figure: &Figure| {
        let is_same = |value: f64| (value.abs() - figure.value.abs()).abs() <= figure.step / 100.0;
        if figure.value.abs() <= HIGHEST_ORDINAL {
            // Nearly any text has such a number, so only its unit tells.
            figure.unit.is_some()
                && !given.iter().any(|it| it.unit == figure.unit && is_same(it.value))
        } else {
            let is_measured =
                figure.unit.is_some() || claim[figure.bytes.clone()].contains(char::is_numeric);
            is_measured && !values.iter().copied().any(is_same)
        }
    };
    figures(claim, decimals).iter().any(is_loose)
}

/// A figure that a sum may use.
struct Operand<'a> {
    figure: Figure,
    text: &'a str,
    /// `None` if it is from the question or the claim.
    entry: Option<usize>,
    column: Option<&'a str>,
    /// The units that it may be a rate of, as in "$20 an hour".
    per: Vec<Unit>,
    /// Its row and column, or the words around it.
    label: String,
    /// How much of the claim its statement and its label have, from 0 to 2.
    relevance: f32,
    /// A claim cannot vouch for its own figures. It can only say how many of a thing it speaks of.
    is_only_count: bool,
}

impl Operand<'_> {
    fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.text, other.text)
    }
}

/// Those that a `text` names with no figure.
fn bare_units(text: &str) -> Vec<Unit> {
    let figures = figures(text, Decimals::default());
    let bare =
        words(text).filter(|word| !figures.iter().any(|it| it.bytes.contains(&word.bytes.start)));
    bare.filter_map(|word| Unit::named(word.word)).collect()
}

/// Whether all are of one statement, or of one column.
fn are_lined_up(operands: &[&Operand<'_>]) -> bool {
    let first = operands[0];
    operands.iter().all(|it| it.entry == first.entry)
        || operands.iter().all(|it| it.column.is_some() && it.column == first.column)
}

/// What the operands of one claim are read and weighed by.
struct Reader<'a> {
    matches: &'a Matches<'a>,
    decimals: Decimals,
    /// The keys of the terms of the claim and its question.
    keys: Vec<String>,
}

impl<'a> Reader<'a> {
    fn in_prose(&self, text: &'a str, entry: Option<usize>) -> Vec<Operand<'a>> {
        let words =
            Vec::from_iter(terms(text).into_iter().filter(|it| it.kind != TermKind::Number));
        let per = bare_units(text);
        let operand = |figure: Figure| {
            let at = words.partition_point(|word| word.bytes.start < figure.bytes.start);
            let after = words[at..].iter().filter(|word| word.bytes.start >= figure.bytes.end);
            let around = words[at.saturating_sub(BEFORE)..at].iter().chain(after.take(AFTER));
            let label = Vec::from_iter(around.map(|word| word.word)).join(" ");
            Operand { per: per.clone(), ..self.operand(text, figure, entry, label) }
        };
        figures(text, self.decimals).into_iter().map(operand).collect()
    }

    fn in_entry(&self, entry: usize) -> Vec<Operand<'a>> {
        let statement = &self.matches.index.entries[entry].statement;
        if ![Shape::Row, Shape::Fields].contains(&statement.kind) {
            return self.in_prose(&statement.text, Some(entry));
        }
        let cells =
            statement.text.split("; ").map(|cell| cell.split_once(": ").unwrap_or(("", cell)));
        let row = cells.clone().next().map_or("", |(_, value)| value);
        let in_cell = |(column, value): (&'a str, &'a str)| {
            // In a column of amounts, 1800 is one too.
            let as_amount = |it: Figure| {
                if it.kind == Kind::Year && it.bytes.len() == value.len() {
                    Figure { kind: Kind::Amount, ..it }
                } else {
                    it
                }
            };
            figures(value, self.decimals).into_iter().map(as_amount).map(move |figure| Operand {
                column: Some(column),
                per: [row, column, value].map(bare_units).concat(),
                ..self.operand(value, figure, Some(entry), format!("{row} {column}"))
            })
        };
        cells.flat_map(in_cell).collect()
    }

    fn operand(
        &self,
        text: &'a str,
        figure: Figure,
        entry: Option<usize>,
        label: String,
    ) -> Operand<'a> {
        let own = terms(&label);
        let named = own.iter().filter(|term| self.keys.contains(&term.key)).count();
        let closeness = entry.map_or(0.5, |entry| self.matches.closeness(&[entry]));
        let relevance = closeness + named as f32 / own.len().max(1) as f32;
        let text = &text[figure.bytes.clone()];
        Operand {
            figure,
            text,
            entry,
            column: None,
            per: Vec::new(),
            label,
            relevance,
            is_only_count: false,
        }
    }

    /// Whether the claim or its question has a word of a `column`'s name.
    fn names(&self, column: Option<&str>) -> bool {
        terms(column.unwrap_or_default()).iter().any(|term| self.keys.contains(&term.key))
    }

    /// The whole table or list that an `entry` is in, or else it alone.
    fn run_of(&self, entry: usize) -> Vec<usize> {
        let entries = &self.matches.index.entries;
        let Entry { source, statement, .. } = &entries[entry];
        let is_beside = |&other: &usize| {
            let other = &entries[other];
            (other.source, other.statement.kind) == (*source, statement.kind)
                && [Shape::Row, Shape::Fields, Shape::Item].contains(&statement.kind)
        };
        let start = (0..entry).rev().take_while(is_beside).last().unwrap_or(entry);
        let end = (entry + 1..entries.len()).take_while(is_beside).last().unwrap_or(entry);
        (start..=end).collect()
    }
}

impl Matches<'_> {
    /// The likeliest for each figure of the claim that the closest statements lack, where there is one.
    pub(super) fn sums(&self, query: &Query<'_>) -> Vec<Sum> {
        if figures(query.claim, Decimals::default()).iter().all(|it| it.kind == Kind::Year) {
            return Vec::new();
        }
        let question = query.question;
        let text = |entry: usize| &*self.index.entries[entry].statement.text;
        let has_figures = |&entry: &usize| !figures(text(entry), Decimals::default()).is_empty();
        let ranked = self.ranked(self.entries()).into_iter();
        let closest = Vec::from_iter(ranked.filter(has_figures).take(MOST_STATEMENTS));
        let texts = closest.iter().map(|&entry| text(entry)).chain([query.claim, question]);
        let keys = [query.claim, question].into_iter().flat_map(terms).map(|term| term.key);
        let reader = Reader { matches: self, decimals: Decimals::of(texts), keys: keys.collect() };

        let mut runs = Vec::<Vec<usize>>::new();
        for entry in &closest {
            if !runs.iter().any(|run| run.contains(entry)) {
                runs.push(reader.run_of(*entry));
            }
        }
        let read =
            |run: &Vec<usize>| Vec::from_iter(run.iter().flat_map(|&it| reader.in_entry(it)));
        let runs = Vec::from_iter(runs.iter().map(read));
        let asked = reader.in_prose(question, None);
        let is_close = |it: &&Operand<'_>| it.entry.is_some_and(|entry| closest.contains(&entry));
        let mut given = Vec::from_iter(runs.iter().flatten().filter(is_close).chain(&asked));
        given.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));

        let claimed = reader.in_prose(query.claim, None).into_iter();
        let claimed = Vec::from_iter(claimed.map(|it| Operand { is_only_count: true, ..it }));
        let groups = Vec::from_iter(runs.iter().flat_map(|run| groups(run, &closest)));
        // A claim about the goats is not borne out by a sum of the sheep.
        let names_column = given.iter().any(|it| reader.names(it.column));
        let is_apt = |it: &Derivation<'_>| {
            !names_column
                || it.operands.iter().any(|it| it.column.is_none() || reader.names(it.column))
        };
        let sum = |target: &Operand<'_>| {
            let is_count = |it: &&Operand<'_>| {
                let is_priced = it.figure.unit.is_some_and(|unit| {
                    unit.is_money() || it.figure.dimension() == target.figure.dimension()
                });
                !it.is(target) && it.figure.kind == Kind::Amount && !is_priced
            };
            let counts = claimed.iter().filter(is_count);
            let pool = Vec::from_iter(given.iter().copied().take(MOST_OPERANDS).chain(counts));
            let all = derivations(&target.figure, &pool, &groups).into_iter().rev().filter(is_apt);
            all.max_by(|a, b| a.likelihood().total_cmp(&b.likelihood())).map(|it| it.sum(target))
        };
        let is_new = |Operand { figure, text, .. }: &&Operand<'_>| {
            let is_same = |Operand { figure: other, .. }: &&Operand<'_>| {
                (other.kind, other.value) == (figure.kind, figure.value)
            };
            // "All three" counts things, and nearly any figures would give it.
            let is_count = figure.unit.is_none() && text.starts_with(char::is_alphabetic);
            figure.kind != Kind::Year
                && figure.value.abs() > 1.0
                && !is_count
                && !given.iter().any(is_same)
        };
        claimed.iter().filter(is_new).filter_map(sum).take(MOST_SUMS).collect()
    }
}

/// The figures of one sort in each column of a `run`, less a last row that is their total; and in each of the `closest` statements.
fn groups<'a>(run: &'a [Operand<'a>], closest: &[usize]) -> Vec<Vec<&'a Operand<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for operand in run {
        let own = operand.entry.filter(|entry| closest.contains(entry)).map(Err);
        for place in [Ok(operand.column)].into_iter().chain(own) {
            let key = (place, operand.figure.kind, operand.figure.dimension());
            groups.entry(key).or_default().push(operand);
        }
    }
    let is_total = |group: &[&Operand<'_>]| {
        let total: f64 = group.iter().map(|it| it.figure.value).sum();
        group.last().is_some_and(|last| {
            let label = last.label.to_lowercase();
            let is_named =
                label.split(' ').any(|word| TOTALS.iter().any(|it| word.starts_with(it)));
            is_named && (2.0 * last.figure.value - total).abs() < 1e-6
        })
    };
    let without_total = |(_, mut group): (_, Vec<_>)| {
        group.truncate(group.len() - usize::from(is_total(&group)));
        group
    };
    groups.into_iter().map(without_total).filter(|group| group.len() > 1).collect()
}

impl Derivation<'_> {
    /// Higher for one whose operands the claim names and which belong together, and for a simpler one.
    fn likelihood(&self) -> f32 {
        let relevance =
            self.operands.iter().map(|it| it.relevance).sum::<f32>() / self.operands.len() as f32;
        let points = [
            (self.operation == Operation::Conversion, 0.5),
            (are_lined_up(&self.operands), 0.3),
            (self.is_of_group, 0.2),
            (self.operands.len() > 2 && !self.is_of_group, -0.3),
            (self.operation == Operation::Quotient, -0.2),
            (self.is_rounded, -0.4),
        ];
        relevance + points.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<f32>()
    }

    fn sum(&self, target: &Operand<'_>) -> Sum {
        let written = |operand: fn(&Operand<'_>) -> String| {
            let operands = Vec::from_iter(self.operands.iter().copied().map(operand));
            let sign = if self.is_rounded { '≈' } else { '=' };
            format!("{} {sign} {}", self.operation.written(&operands), target.text)
        };
        let mut entries = Vec::from_iter(self.operands.iter().filter_map(|it| it.entry));
        entries.sort_unstable();
        entries.dedup();
        let labelled = |it: &Operand<'_>| match it.label.trim() {
            "" => it.text.to_owned(),
            label => format!("{} ({label})", it.text),
        };
        Sum { text: written(|it| it.text.to_owned()), labelled: written(labelled), entries }
    }
}

#[cfg(test)]
mod tests;
