//! How a worker with a workbench answers a question.

use sequitur::language::PairDescription;
use sequitur::{Idf, Message, Method, Pair, Parameters, Workbench};

use super::fetch::revalidated;
use super::{now, report};
use crate::protocol::{Answer, Question, Report, WorkerKind};

/// With the parameters, and no word counts.
pub async fn bare_workbench() -> Result<Workbench, Message> {
    let parameters = Parameters::from_bytes_lazily(&revalidated("parameters.json").await?)?;
    Ok(Workbench::new(Idf::empty()).with_parameters(parameters))
}

pub fn of(kind: WorkerKind, methods: &[Method]) -> Vec<&Method> {
    methods.iter().filter(|method| WorkerKind::of(method.profile()) == kind).collect()
}

/// `read` gives the analysis to show, and the name of a foreign language.
pub fn answer(
    question: Question,
    methods: &[&Method],
    workbench: &Workbench,
    read: impl Fn(&Pair) -> (Option<PairDescription>, Option<&'static str>),
) -> Result<(), Message> {
    let start = now();
    let pair = question.pair()?;
    let named = |(method, verdict): (&&Method, sequitur::Result<_>)| {
        Ok((method.name().to_owned(), verdict?))
    };
    let verdicts = methods
        .iter()
        .zip(workbench.judge(&pair, methods))
        .map(named)
        .collect::<sequitur::Result<_>>()?;
    let (description, foreign) = read(&pair);
    let milliseconds = now() - start;
    report(&Report::Answer(Box::new(Answer {
        question,
        verdicts,
        milliseconds,
        engine: None,
        description,
        foreign: foreign.map(str::to_owned),
    })));
    Ok(())
}
