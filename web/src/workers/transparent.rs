//! The two workers for the methods that need no model.

use std::sync::Arc;

use futures::StreamExt;
use futures::future::{try_join, try_join3};
use sequitur::{Analyser, Idf, Pair, Parameters, Side, WordNet, Workbench};

use super::fetch::revalidated;
use super::{Failure, now, questions, report, run};
use crate::messages::{Answer, Reading, Report, Station};

/// The most bytes of a text whose analysis is shown word by word.
const LONGEST_SHOWN: usize = 3000;

/// Starts the worker for the rules that need no parse.
pub fn start_rules() {
    run(async { answer_questions(Station::Rules, workbench().await?, |_| None).await });
}

/// Starts the worker for the methods that need the analyser.
pub fn start_analysis() {
    run(async {
        let (workbench, analyser, wordnet) =
            try_join3(workbench(), revalidated("analyser.bin"), revalidated("wordnet.bin")).await?;
        let analyser = Arc::new(Analyser::from_bytes(&analyser)?);
        let workbench =
            workbench.with_analyser(analyser.clone()).with_wordnet(WordNet::from_bytes(&wordnet)?);
        answer_questions(Station::Analysis, workbench, |pair| reading(&analyser, pair)).await
    });
}

async fn workbench() -> Result<Workbench, Failure> {
    let (idf, parameters) =
        try_join(revalidated("idf.txt"), revalidated("parameters.json")).await?;
    Ok(Workbench::new(Idf::from_bytes(&idf)?).with_parameters(Parameters::from_bytes(&parameters)?))
}

async fn answer_questions(
    station: Station,
    workbench: Workbench,
    read: impl Fn(&Pair) -> Option<Reading>,
) -> Result<(), Failure> {
    let (methods, mut questions) = (station.methods(), questions());
    while let Some(question) = questions.next().await {
        let (start, pair) = (now(), question.pair()?);
        let verdicts = (methods.iter().zip(workbench.judge(&pair, &methods)))
            .map(|(method, verdict)| Ok((method.name().to_owned(), verdict?)))
            .collect::<sequitur::Result<_>>()?;
        let reading = read(&pair);
        report(&Report::Answer(Answer {
            question,
            verdicts,
            milliseconds: now() - start,
            engine: None,
            reading,
        }));
    }
    Ok(())
}

fn reading(analyser: &Analyser, pair: &Pair) -> Option<Reading> {
    let [premise, hypothesis] = Side::BOTH.map(|side| pair.text(side));
    if premise.len().max(hypothesis.len()) > LONGEST_SHOWN {
        return None;
    }
    Some(Reading {
        conllu: [premise, hypothesis].map(|text| analyser.conllu(text)),
        polar_question: analyser.ask(hypothesis).unwrap_or_else(|error| error.to_string()),
    })
}
