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
    panic::set_hook(Box::new(move |panic| {
        if !gpu_kernels::is_in_trial() {
            _ = noted.set(panic.to_string());
        }
    }));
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

/// How wgpu and cubecl say that a buffer does not fit, in lower case and as one word. They also
/// speak of memory where a shader is at fault.
const LACK_OF_MEMORY: [&str; 7] = [
    "outofmemory",
    "outofdevicememory",
    "notenoughmemory",
    "can'tallocate",
    "buffertoobig",
    "maximumbuffersize",
    "bindingsize",
];

fn advice(cause: &str) -> anyhow::Error {
    let letters = cause.to_lowercase().replace([' ', '_', '-'], "");
    let advice = match LACK_OF_MEMORY.iter().any(|sign| letters.contains(sign)) {
        true => {
            "It has too little memory for this. Give a smaller --micro-batch, which leaves the result \
             as it is. Failing that, lower --max-tokens, or use --tuning adapters or --device cpu."
        }
        false => "Check the graphics driver, or use --device cpu.",
    };
    anyhow!("The GPU failed: {cause:.600}\n{advice}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// They are one test, since the hook for panics is the whole process's.
    #[test]
    fn a_panic_on_wgpu_becomes_advice_with_its_cause_unless_a_kernel_was_only_tried() {
        let cases = [
            ("wgpu error: Out of Memory", true),
            ("can't allocate buffer of size: 9000000000", true),
            ("Buffer binding 1 range 200 exceeds `max_*_buffer_binding_size` limit 100", true),
            ("Parent device is lost", false),
            ("This algorithm needs 65536 shared memory bytes", false),
            ("Illegal memory access in an allocated buffer", false),
        ];
        for (cause, is_of_memory) in cases {
            let message = on_wgpu::<()>(|| panic!("{cause}")).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            assert_eq!(message.contains("--micro-batch"), is_of_memory, "{message}");
        }
        let tried = on_wgpu(|| Ok(gpu_kernels::trial::<()>(|| panic!("the shader is refused"))));
        assert_eq!(tried.unwrap(), None);
    }
}
