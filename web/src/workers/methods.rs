//! The worker for every method that needs no model.

use futures::StreamExt;
use sequitur::{Idf, Method, Parameters, Workbench};

use super::{Failure, fetch, now, questions, report, run};
use crate::messages::{Answer, Report};

/// Starts the worker.
pub fn start() {
    run(answer_questions());
}

async fn answer_questions() -> Result<(), Failure> {
    let (idf, parameters) =
        futures::future::try_join(fetch::small("idf.txt"), fetch::small("parameters.json")).await?;
    let workbench = Workbench::new(Idf::from_bytes(&idf)?, Parameters::from_bytes(&parameters)?);
    let methods: Vec<_> = Method::all().iter().filter(|method| !method.needs_model()).collect();

    let mut questions = questions();
    while let Some(question) = questions.next().await {
        let start = now();
        let verdicts = (methods.iter().zip(workbench.judge(&question.pair()?, &methods)))
            .map(|(method, verdict)| Ok((method.name().to_owned(), verdict?)))
            .collect::<sequitur::Result<_>>()?;
        report(&Report::Answer(Answer {
            question,
            verdicts,
            milliseconds: now() - start,
            engine: None,
        }));
    }
    Ok(())
}
