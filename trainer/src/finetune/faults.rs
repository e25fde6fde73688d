//! What can stop or spoil a run, and what to tell the user of it.

use std::collections::BTreeSet;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use sequitur::eval::Outcomes;
use sequitur::{Gold, Verdict};

/// The one failure that resuming would only repeat.
#[derive(Debug)]
pub struct Diverged {
    pub step: usize,
}

impl fmt::Display for Diverged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The loss or its gradient is not a finite number at step {}. Train again with a lower \
             --rate, a longer --warm-up, or --clip 1.",
            self.step
        )
    }
}

/// A warning, if pairs whose gold differs all get the same answer.
pub fn collapse(judged: &[(&Gold, &Verdict)]) -> Option<String> {
    let scored = || judged.iter().filter_map(|(gold, verdict)| gold.score().zip(verdict.score));
    let range = |scores: Vec<f64>| {
        Some(scores.iter().copied().reduce(f64::max)? - scores.into_iter().reduce(f64::min)?)
    };
    let (golds, given) = scored().unzip();
    let answer = if let (Some(golds), Some(given)) = (range(golds), range(given)) {
        (given < golds / 100.0).then(|| "nearly the same score".to_owned())?
    } else {
        let outcomes =
            Outcomes::new(judged.iter().filter_map(|&(gold, v)| Some((gold.label()?, v))));
        let golds = BTreeSet::from_iter(outcomes.0.iter().map(|outcome| &outcome.gold));
        let given = BTreeSet::from_iter(outcomes.0.iter().flat_map(|outcome| &outcome.predicted));
        format!("the label {}", given.first().filter(|_| given.len() == 1 && golds.len() > 1)?)
    };
    Some(format!(
        "The model has collapsed: it gives every pair {answer}. Train again with a lower --rate, a \
         longer --warm-up, more --epochs, another --seed, or --class-weights balanced."
    ))
}

/// Does `work` on wgpu, whose failures come as panics, some of them on other threads.
pub(super) fn on_wgpu<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let first_panic = Arc::new(OnceLock::new());
    let usual_hook = panic::take_hook();
    let noted = first_panic.clone();
    panic::set_hook(Box::new(move |panic| _ = noted.set(panic.to_string())));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);

    let is_of_device = |error: &anyhow::Error| {
        error.is::<burn::tensor::TensorReadError>()
            || error.is::<burn::tensor::ExecutionError>()
            || error.is::<cubecl::server::ServerError>()
    };
    match (outcome, first_panic.get()) {
        (Ok(Err(error)), None) if is_of_device(&error) => Err(advice(&format!("{error:#}"))),
        (Ok(outcome), None) => outcome,
        (_, cause) => Err(advice(cause.map_or("it gave no reason", String::as_str))),
    }
}

fn advice(cause: &str) -> anyhow::Error {
    let signs = ["memory", "alloc", "too big", "toobig", "maximum buffer", "binding size"];
    if signs.iter().any(|sign| cause.to_lowercase().contains(sign)) {
        return anyhow!(
            "The GPU has too little memory for this. Give a smaller --micro-batch, which leaves the \
             result as it is. Failing that, lower --max-tokens, or use --tuning adapters or --device cpu."
        );
    }
    anyhow!("The GPU failed: {cause:.600}\nCheck the graphics driver, or use --device cpu.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_wgpu_becomes_advice() {
        let message = |cause: &str| on_wgpu::<()>(|| panic!("{cause}")).unwrap_err().to_string();
        assert!(message("wgpu error: Out of Memory").contains("--micro-batch"));
        assert!(message("Parent device is lost").contains("device is lost"));
    }
}
