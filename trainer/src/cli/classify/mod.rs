//! `classify`: verdicts and evidence for one pair.

mod text;

use anyhow::{Result, ensure};
use sequitur::service::VerdictLine;
use sequitur::{Pair, Task};
use store::resources::Resources;
use store::terminal::output::{self, Output};

use crate::cli::arguments::methods::{MethodArguments, Selection};
use crate::cli::arguments::reading::TextLimit;
use crate::report::warnings::{self, Foreign};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sequitur classify \"The ferry took 40 cars.\" \"It took 400 cars.\" -m roberta -m bcbi"
)]
pub struct Arguments {
    /// The premises, which are joined, and last the hypothesis. One text alone is judged for acceptability
    #[arg(required = true, value_name = "TEXT")]
    texts: Vec<String>,

    /// Finds the words that each encoder's verdict rests on, and prints every method's evidence
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    selection: MethodArguments,

    #[command(flatten)]
    limit: TextLimit,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let likeliest = if arguments.texts.len() == 1 { Task::Acceptability } else { Task::Entailment };
    let Selection { methods, spec, models } = arguments.selection.choose(likeliest, resources)?;
    let languages = models.languages(&methods);
    let (hypothesis, premises) = arguments.texts.split_last().expect("a text is required");
    let pair = if premises.is_empty() {
        ensure!(
            spec.reads_single_texts,
            "Give a premise and a hypothesis. One text alone is for grammar, cnn, bilstm, or a --model that was trained on single texts."
        );
        Pair::single(hypothesis, arguments.limit.max_chars)
    } else {
        Pair::with_limit(premises.join(" "), hypothesis, arguments.limit.max_chars)
    };
    let is_brief =
        output == Output::Text && !arguments.explain && !arguments.selection.has_methods();
    let explained = if arguments.explain { methods.len() } else { usize::from(is_brief) };
    let outcomes = match &pair {
        Ok(_) => models
            .service(&methods, resources)?
            .judge(std::slice::from_ref(&pair), &methods, explained, &())?
            .remove(0),
        Err(error) => vec![Err(error.clone()); methods.len()],
    };
    for (place, (method, outcome)) in methods.iter().zip(&outcomes).enumerate() {
        let text = match (output, &pair, outcome) {
            (Output::Json, ..) => {
                output::json_line(&VerdictLine::new("1", method, outcome))?;
                None
            }
            (_, Ok(_), Ok(verdict)) if is_brief && place > 0 => text::line(method, verdict),
            (_, Ok(pair), Ok(verdict)) if is_brief => Some(text::headline(method, verdict, pair)),
            (_, Ok(pair), Ok(verdict)) => Some(text::describe(method, verdict, pair)),
            _ => None,
        };
        text.iter().try_for_each(|text| output::text_line(text))?;
    }
    warnings::print("warning", Foreign::new(&languages).add(&pair).warnings());
    Ok(outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))?)
}
