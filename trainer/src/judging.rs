//! Applying methods to whole files, on every core.

use anyhow::Result;
use rayon::prelude::*;
use sequitur::{Label, Method, Metrics, Pair, Resource, Verdict, Workbench};

use crate::progress::Progress;
use crate::remarks;
use crate::scores::{Measures, Score};

/// For each method, its verdict on each of the pairs of `file`. The evidence is kept only where
/// `keeps_evidence` says so, since it is most of a verdict's size.
pub fn verdicts<G: Sync>(
    workbench: &Workbench,
    methods: &[&Method],
    file: &str,
    pairs: &[(Pair, G)],
    keeps_evidence: bool,
) -> Result<Vec<Vec<Verdict>>> {
    let progress = Progress::counting(&format!("Scoring {file}"), Some(pairs.len()));
    let judge = |(pair, _): &(Pair, G)| {
        let mut verdicts =
            workbench.judge(pair, methods).into_iter().collect::<sequitur::Result<Vec<_>>>()?;
        let is_truncated = verdicts.iter().any(Verdict::is_truncated);
        if !keeps_evidence {
            verdicts.iter_mut().for_each(|verdict| verdict.evidence = Vec::new());
        }
        progress.advance(1);
        Ok((verdicts, is_truncated))
    };
    let judged = pairs.par_iter().map(judge).collect::<sequitur::Result<Vec<_>>>()?;
    drop(progress);

    report_truncation(
        file,
        judged.iter().filter(|(_, is_truncated)| *is_truncated).count(),
        pairs.len(),
    );
    let unusable = judged
        .iter()
        .filter(|(verdicts, _)| has_unusable_reply(methods, verdicts.iter().map(Some)));
    report_unusable(file, unusable.count(), pairs.len());
    let mut by_method = vec![Vec::new(); methods.len()];
    for (verdicts, _) in judged {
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
    Ok(methods.iter().zip(verdicts(workbench, methods, file, pairs, false)?).map(score).collect())
}

/// Whether a language model, among `methods`, gave a reply that was no answer.
pub fn has_unusable_reply<'a>(
    methods: &[&Method],
    verdicts: impl Iterator<Item = Option<&'a Verdict>>,
) -> bool {
    methods.iter().zip(verdicts).any(|(method, verdict)| {
        let is_empty = |verdict: &Verdict| verdict.label.is_none() && verdict.score.is_none();
        method.needs(Resource::LanguageModel) && verdict.is_some_and(is_empty)
    })
}

pub fn report_unusable(file: &str, unusable: usize, total: usize) {
    let remark = format!("{unusable} of {total} replies were no answer, and count as abstentions.");
    remarks::print(file, (unusable > 0).then_some(remark));
}

pub fn report_truncation(file: &str, truncated: usize, total: usize) {
    if truncated > 0 {
        remarks::print(
            file,
            [format!("{truncated} of {total} pairs were truncated to what the model reads.")],
        );
    }
}
