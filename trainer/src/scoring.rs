//! Applying methods to whole files, on every core.

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sequitur::{Error, Label, Method, Metrics, Pair, Resource, Verdict, Workbench};
use store::scores::{Measures, Score};
use store::terminal::progress::Progress;

use crate::report::warnings;

/// For each method, its verdict on each of the pairs of `file`. The evidence is kept only where
/// `keeps_evidence` says so, since it is most of a verdict's size.
pub fn of_pairs<G: Sync>(
    workbench: &Workbench,
    methods: &[&Method],
    file: &str,
    pairs: &[(Pair, G)],
    keeps_evidence: bool,
) -> Result<Vec<Vec<Verdict>>> {
    let progress = Progress::counting(&format!("Scoring {file}"), Some(pairs.len()));
    let caveats = Mutex::new(Caveats::default());
    let judge = |(pair, _): &(Pair, G)| {
        let outcomes = workbench.judge(pair, methods);
        caveats.lock().unwrap_or_else(PoisonError::into_inner).add(methods, &outcomes);
        progress.advance(1);
        let kept = |outcome: sequitur::Result<Verdict>| match outcome {
            Ok(mut verdict) if !keeps_evidence => {
                verdict.evidence = Vec::new();
                Ok(verdict)
            }
            Err(Error::Refused(cause)) => Ok(Verdict::abstained(cause)),
            outcome => outcome,
        };
        outcomes.into_iter().map(kept).collect::<sequitur::Result<Vec<_>>>()
    };
    let judged = pairs.par_iter().map(judge).collect::<sequitur::Result<Vec<_>>>()?;
    drop(progress);

    let caveats = caveats.into_inner().unwrap_or_else(PoisonError::into_inner);
    caveats.report(file);
    if let Some(cause) = &caveats.first_refusal {
        let message = format!(
            "{} of {} pairs got no reply, and count as abstentions. {cause}",
            caveats.refused, caveats.pairs
        );
        ensure!(caveats.refused < caveats.pairs, "{file}: {message}");
        warnings::print(file, [message]);
    }
    let mut by_method = vec![Vec::new(); methods.len()];
    for verdicts in judged {
        by_method.iter_mut().zip(verdicts).for_each(|(all, verdict)| all.push(verdict));
    }
    Ok(by_method)
}

/// Each method's metrics on the pairs of `file`.
pub fn score(
    workbench: &Workbench,
    methods: &[&Method],
    file: &str,
    pairs: &[(Pair, Label)],
) -> Result<Vec<Score>> {
    let score = |(method, verdicts): (&&Method, Vec<Verdict>)| Score {
        file: file.to_owned(),
        method: method.name().to_owned(),
        measures: Measures::Labels(Metrics::new(pairs.iter().map(|(_, gold)| gold).zip(&verdicts))),
    };
    Ok(methods.iter().zip(of_pairs(workbench, methods, file, pairs, false)?).map(score).collect())
}

/// How many of a file's pairs have verdicts that the user should not take at face value.
#[derive(Default)]
pub struct Caveats {
    pairs: usize,
    truncated: usize,
    partly_read: usize,
    conflicting: usize,
    /// Those to which a language model gave a reply that was no answer.
    unanswered: usize,
    refused: usize,
    first_refusal: Option<String>,
}

impl Caveats {
    pub fn add(&mut self, methods: &[&Method], outcomes: &[sequitur::Result<Verdict>]) {
        let passages = || outcomes.iter().flatten().filter_map(Verdict::passages);
        self.pairs += 1;
        self.truncated += usize::from(outcomes.iter().flatten().any(Verdict::is_truncated));
        self.partly_read += usize::from(passages().any(|passages| passages.unread > 0));
        self.conflicting += usize::from(passages().any(|passages| passages.conflict));
        let is_remote = |(method, _): &(&&Method, _)| method.needs(Resource::LanguageModel);
        match methods.iter().zip(outcomes).find(is_remote) {
            Some((_, Ok(Verdict { label: None, score: None, .. }))) => self.unanswered += 1,
            Some((_, Err(Error::Refused(cause)))) => {
                self.refused += 1;
                self.first_refusal.get_or_insert_with(|| cause.clone());
            }
            _ => {}
        }
    }

    pub fn report(&self, file: &str) {
        let counts = [
            (self.truncated, "pairs were truncated to what the model reads"),
            (self.partly_read, "premises were only partly read, being long"),
            (
                self.conflicting,
                "premises have a conflict: one passage supports, and another contradicts",
            ),
            (self.unanswered, "replies were no answer, and count as abstentions"),
        ];
        let found = counts.into_iter().filter(|&(count, _)| count > 0);
        warnings::print(
            file,
            found.map(|(count, what)| format!("{count} of {} {what}.", self.pairs)),
        );
    }
}
