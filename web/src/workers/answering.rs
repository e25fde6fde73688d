//! How a worker with a workbench answers a question.

use sequitur::unstable::Reading;
use sequitur::{Idf, Method, Pair, Parameters, Workbench};

use super::fetch::revalidated;
use super::{Failure, now, report};
use crate::messages::{Answer, Question, Report, Station, Verdicts};

/// With the parameters, and no word counts.
pub async fn bare_workbench(
    read: fn(&[u8]) -> sequitur::Result<Parameters>,
) -> Result<Workbench, Failure> {
    let parameters = read(&revalidated("parameters.json").await?)?;
    Ok(Workbench::new(Idf::empty()).with_parameters(parameters))
}

pub fn of(station: Station, methods: &[Method]) -> Vec<&Method> {
    methods.iter().filter(|method| Station::of(method) == station).collect()
}

/// `read` gives the analysis to show, and the name of a foreign language.
pub fn answer(
    question: Question,
    methods: &[&Method],
    workbench: &Workbench,
    read: impl Fn(&Pair) -> (Option<Reading>, Option<&'static str>),
) -> Result<(), Failure> {
    let (start, pair) = (now(), question.pair()?);
    let (verdicts, (reading, foreign)) = (judge(&pair, methods, workbench)?, read(&pair));
    let milliseconds = now() - start;
    report(&Report::Answer(Box::new(Answer {
        question,
        verdicts,
        milliseconds,
        engine: None,
        reading,
        foreign: foreign.map(str::to_owned),
    })));
    Ok(())
}

pub fn judge(
    pair: &Pair,
    methods: &[&Method],
    workbench: &Workbench,
) -> sequitur::Result<Verdicts> {
    let verdicts = methods.iter().zip(workbench.judge(pair, methods));
    verdicts.map(|(method, verdict)| Ok((method.name().to_owned(), verdict?))).collect()
}
