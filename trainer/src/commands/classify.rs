//! `classify`: verdicts and evidence for one pair.

use anyhow::{Result, ensure};
use sequitur::{Evidence, Method, Pair, Side, Verdict};

use crate::cli::MethodArguments;
use crate::models::Models;
use crate::output::{self, Output, VerdictLine};
use crate::reading::TextLimit;
use crate::resources::Resources;

/// The most code points of one side's marked words that a line shows.
const QUOTE_LIMIT: usize = 240;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sequitur classify \"The ferry took 40 cars.\" \"It took 400 cars.\" -m roberta -m bcbi"
)]
pub struct Arguments {
    /// The premises, which are joined, and last the hypothesis. A model of single texts takes one
    #[arg(required = true, value_name = "TEXT")]
    texts: Vec<String>,

    #[command(flatten)]
    judges: MethodArguments,

    #[command(flatten)]
    limit: TextLimit,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let mut models = Models::open(&arguments.judges.models.names)?;
    let (methods, subject) = arguments.judges.choose(&mut models, resources)?;
    let (hypothesis, premises) = arguments.texts.split_last().expect("a text is required");
    let pair = if premises.is_empty() {
        ensure!(
            subject.reads_single_texts,
            "Give a premise and a hypothesis. One text alone takes a --model that was trained on single texts."
        );
        Pair::single(hypothesis, arguments.limit.max_chars)
    } else {
        Pair::with_limit(premises.join(" "), hypothesis, arguments.limit.max_chars)
    };
    let outcomes = match &pair {
        Ok(pair) => models.workbench(&methods, resources)?.judge(pair, &methods),
        Err(error) => vec![Err(error.clone()); methods.len()],
    };
    for (method, outcome) in methods.iter().zip(&outcomes) {
        match (output, &pair, outcome) {
            (Output::Json, ..) => output::json_line(&VerdictLine::new("1", method, outcome))?,
            (Output::Text, Ok(pair), Ok(verdict)) => {
                output::text_line(&describe(method, verdict, pair))?
            }
            (Output::Text, ..) => {}
        }
    }
    Ok(outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))?)
}

fn describe(method: &Method, verdict: &Verdict, pair: &Pair) -> String {
    let mut lines = vec![format!("{}: {}", method.name(), output::summary(verdict))];
    for evidence in &verdict.evidence {
        let stage = evidence.stage.as_ref().map(|stage| format!("{stage}: ")).unwrap_or_default();
        let weight = evidence.weight.map(|weight| format!("{weight:+.2}  ")).unwrap_or_default();
        lines.push(format!("  {stage}{weight}{}", evidence.note));
        lines.extend(Side::BOTH.into_iter().filter_map(|side| quote(evidence, side, pair)));
    }
    lines.join("\n")
}

fn quote(evidence: &Evidence, side: Side, pair: &Pair) -> Option<String> {
    let spans = evidence.spans.iter().filter(|span| span.side == side);
    let words: Vec<_> = spans.take(QUOTE_LIMIT).map(|span| span.text(pair)).collect();
    let mut quote = words.join(" · ").replace('\n', " ");
    if let Some((end, _)) = quote.char_indices().nth(QUOTE_LIMIT) {
        quote.replace_range(end.., "…");
    }
    (!quote.is_empty()).then(|| format!("    {side}: {quote}"))
}
