//! `check --pairs`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use sequitur::service::Files;
use sequitur::uses::check::{Answer, Comparison, Report};
use sequitur::{Record, Task};
use store::cache::Journal;
use store::models::TaskSpec;
use store::terminal::output::Output;
use store::terminal::progress::{Progress, Uncounted};

use super::rows::Rows;
use super::{Findings, Run};
use crate::data::input::Input;
use crate::data::writing::summary::FileSummary;
use crate::report::warnings::Failures;

/// Answers checked side by side before they are printed.
const CHUNK: usize = 8;

impl Run<'_> {
    pub(super) fn check_log(&self, name: &str) -> Result<Findings> {
        let arguments = self.arguments;
        let is_streamed = arguments.destination.takes_standard_output();
        ensure!(
            !(is_streamed && arguments.summary),
            "--summary prints no rows. Name a file for them with --out."
        );
        let destination = arguments.destination.open_if_named(&self.inputs)?;
        let (records, columns) = self.read(name)?;
        let by = arguments.by.as_deref();
        let answers = Answer::all_of(&records, by)?;
        let earlier = arguments.baseline.as_deref().map(|name| {
            let earlier =
                Vec::from_iter(self.read(name)?.0.iter().map(|record| Answer::of(record, by)));
            anyhow::Ok(Comparison::counterparts(&answers, &earlier)?)
        });
        let earlier = earlier.transpose()?.unwrap_or_default();
        let sources = (!arguments.against.is_empty()).then(|| self.sources()).transpose()?;

        let service = arguments.encoder.open(self.resources)?;
        let journal = Journal::open(self.resources.cache(), || {
            writeln!(io::stderr(), "\rGoing on with the verdicts of a run that was stopped.").ok();
        });
        let mut batch = service.batch(None).resuming_from(&journal);
        if let Some(sources) = sources {
            batch = batch.against(sources.in_place_of(&records), self.documents.cache());
        }
        let progress = Progress::counting("Checking", Some(answers.len() + earlier.len()));
        let mut rows = destination.as_ref().map(|it| Rows::open(it, &columns)).transpose()?;
        let mut failures = Failures::default();
        let mut checked = Vec::new();
        for (answers, records) in answers.chunks(CHUNK).zip(records.chunks(CHUNK)) {
            let outcomes = batch.check(answers, &Uncounted(&progress))?;
            for ((answer, record), outcome) in answers.iter().zip(records).zip(outcomes) {
                let error = outcome.as_ref().err().cloned();
                error.iter().for_each(|error| failures.add(&answer.id, error));
                if !is_streamed && (rows.is_none() || self.output == Output::Json) {
                    progress.aside(|| self.print_sentences(answer, batch.sources(), &outcome))?;
                }
                let answer = answer.checked(outcome);
                rows.iter_mut().try_for_each(|rows| {
                    progress.aside(|| rows.add(record, &answer, error.as_ref()))
                })?;
                checked.push(answer);
            }
            progress.advance(answers.len());
        }
        let mut before = Vec::new();
        for answers in earlier.chunks(CHUNK) {
            let outcomes = batch.check(answers, &Uncounted(&progress))?;
            before.extend(
                answers.iter().zip(outcomes).map(|(answer, outcome)| answer.checked(outcome)),
            );
            progress.advance(answers.len());
        }
        drop(progress);

        rows.map_or(Ok(()), Rows::finish)?;
        destination.map_or(Ok(()), |it| it.commit(failures.count < answers.len()))?;
        journal.finish();
        let comparison = arguments.baseline.as_ref().map(|_| Comparison::new(&checked, &before));
        Ok((Report { comparison, ..batch.report(checked) }, failures.check(answers.len()).err()))
    }

    fn read(&self, name: &str) -> Result<(Vec<Record>, FileSummary)> {
        let mut options = self.documents.options.clone();
        options.question.clone_from(&self.arguments.question);
        options.has_sources_apart = !self.arguments.against.is_empty();
        let mut input = Input::find(name, self.resources)?;
        input.keep()?;
        let spec = TaskSpec { reads_single_texts: true, ..Task::Entailment.into() };
        let summary = FileSummary::of(&input, &options, &spec)?;
        let records = input.reader(&options)?.collect::<sequitur::Result<_>>();
        Ok((records.with_context(|| input.failure())?, summary))
    }
}
