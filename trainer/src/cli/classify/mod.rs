//! `classify`: verdicts and evidence for one pair.

mod text;

use anyhow::{Result, ensure};
use sequitur::{Pair, Task};

use crate::data::options::TextLimit;
use crate::judging::selection::{MethodArguments, Selection};
use crate::report::output::{self, Output, VerdictLine};
use crate::report::warnings::{self, Foreign};
use crate::store::models::with_encoders;
use crate::store::resources::Resources;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sequitur classify \"The ferry took 40 cars.\" \"It took 400 cars.\" -m roberta -m bcbi"
)]
pub struct Arguments {
    /// The premises, which are joined, and last the hypothesis. One text alone is judged for acceptability
    #[arg(required = true, value_name = "TEXT")]
    texts: Vec<String>,

    #[command(flatten)]
    selection: MethodArguments,

    #[command(flatten)]
    limit: TextLimit,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let likeliest = if arguments.texts.len() == 1 { Task::Acceptability } else { Task::Entailment };
    let Selection { methods, subject, models } =
        arguments.selection.choose(likeliest, resources)?;
    let languages = models.languages(&methods);
    let (hypothesis, premises) = arguments.texts.split_last().expect("a text is required");
    let pair = if premises.is_empty() {
        ensure!(
            subject.reads_single_texts,
            "Give a premise and a hypothesis. One text alone is for grammar, cnn, bilstm, or a --model that was trained on single texts."
        );
        Pair::single(hypothesis, arguments.limit.max_chars)
    } else {
        Pair::with_limit(premises.join(" "), hypothesis, arguments.limit.max_chars)
    };
    let outcomes = match &pair {
        Ok(pair) => {
            let workbench = models.workbench(&methods, resources)?;
            with_encoders(workbench, &methods, [pair], resources)?.judge(pair, &methods)
        }
        Err(error) => vec![Err(error.clone()); methods.len()],
    };
    for (method, outcome) in methods.iter().zip(&outcomes) {
        match (output, &pair, outcome) {
            (Output::Json, ..) => output::json_line(&VerdictLine::new("1", method, outcome))?,
            (Output::Text, Ok(pair), Ok(verdict)) => {
                output::text_line(&text::describe(method, verdict, pair))?
            }
            (Output::Text, ..) => {}
        }
    }
    warnings::print("warning", Foreign::new(&languages).add(&pair).warnings());
    Ok(outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))?)
}
