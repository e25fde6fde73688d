//! When a check fails. That is no failure of the program, and has a status of its own.

use std::fmt;

use sequitur::uses::check::{CheckedAnswer, Summary};
use store::terminal::output::{counted, printable};

#[derive(clap::Args)]
pub struct Gate {
    /// End with status 3 if a sentence is contradicted or unsupported, or if an answer has none that could be judged
    #[arg(long)]
    strict: bool,

    /// End with status 3 if the faithfulness is under this, which is from 0 to 1
    #[arg(long, value_name = "X", value_parser = share)]
    fail_under: Option<f64>,
}

/// A sentence for each reason.
#[derive(Debug)]
pub struct Faults(Vec<String>);

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

impl std::error::Error for Faults {}

impl Gate {
    pub fn is_set(&self) -> bool {
        self.strict || self.fail_under.is_some()
    }

    /// `failure` lists any rows that could not be checked. A faithfulness that is too low comes before it.
    pub fn pass(
        &self,
        answers: &[CheckedAnswer],
        failure: Option<anyhow::Error>,
    ) -> anyhow::Result<()> {
        let summary = Summary::of(answers);
        let counts = [
            (summary.contradicted + summary.unsupported, "The sources do not support", "sentence"),
            (
                answers.iter().filter(|it| it.verdict().is_none()).count(),
                "Nothing was judged in",
                "answer",
            ),
        ];
        let counts = counts.into_iter().filter(|&(count, ..)| self.strict && count > 0);
        let mut reasons = Vec::from_iter(
            counts.map(|(count, what, unit)| format!("{what} {}.", counted(count, unit))),
        );
        if let Some(least) = self.fail_under.filter(|&least| !summary.reaches(least)) {
            reasons.push(match summary.faithfulness {
                // Rounded down, so that it never reads as the figure that it is under.
                Some(found) => format!(
                    "The faithfulness is {:.3}, which is under {least}.",
                    (found * 1e3).floor() / 1e3
                ),
                None => "No answer claims anything, so there is no faithfulness.".to_owned(),
            });
        }
        match failure {
            Some(failure) if self.fail_under.is_none_or(|least| summary.reaches(least)) => {
                return Err(failure);
            }
            Some(failure) => eprintln!("error: {}", printable(&failure.to_string())),
            None => {}
        }
        if reasons.is_empty() { Ok(()) } else { Err(Faults(reasons).into()) }
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0 to 1, as in 0.9")
}
