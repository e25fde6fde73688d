//! The two workers for entailment that need no model.

use std::sync::Arc;

use futures::StreamExt;
use futures::future::try_join4;
use sequitur::unstable::{Reading, combine};
use sequitur::{Analyser, Idf, Language, Method, Pair, Parameters, Side, WordNet, Workbench};
use serde_json::{Value, json};
use web_sys::File;

use super::answering::{answer, bare_workbench, judge, of};
use super::desk::Desk;
use super::fetch::{contents, revalidated};
use super::{Failure, listen, reply, run};
use crate::messages::{BEST, Errand, PlainRequest, ROBERTA, Request, Station, Status};

/// The most bytes of a text whose analysis is shown word by word.
const LONGEST_SHOWN: usize = 3000;

/// Starts the worker for the rules that need no parse. They need no word counts either, and are
/// the first to answer, so it does not wait for those.
pub fn start_rules() {
    run(async {
        let workbench = bare_workbench(Parameters::for_light_rules).await?;
        let mut requests = listen(Status::Ready);
        while let Some((PlainRequest::Question(question), _)) = requests.next().await {
            answer(question, &of(Station::Rules, Method::light()), &workbench, |_| (None, None))?;
        }
        Ok(())
    });
}

/// Starts the worker for the methods that need the analyser.
pub fn start_analysis() {
    run(async {
        let [idf, parameters, analyser, wordnet] =
            ["idf.txt", "parameters.json", "analyser.bin", "wordnet.bin"].map(revalidated);
        let (idf, parameters, analyser, wordnet) =
            try_join4(idf, parameters, analyser, wordnet).await?;
        let analyser = Arc::new(Analyser::from_bytes(&analyser)?);
        let workbench = Workbench::new(Idf::from_bytes(&idf)?)
            .with_parameters(Parameters::from_bytes(&parameters)?)
            .with_analyser(analyser.clone())
            .with_wordnet(WordNet::from_bytes(&wordnet)?);
        let read = |pair: &Pair| {
            let is_short = Side::BOTH.iter().all(|&side| pair.text(side).len() <= LONGEST_SHOWN);
            (is_short.then(|| Reading::new(pair, &analyser)), Language::English.other_in(pair))
        };
        let (mut requests, mut desk) = (listen(Status::Ready), Desk::default());
        while let Some((request, files)) = requests.next().await {
            match request {
                Request::Question(question) => {
                    answer(question, &of(Station::Analysis, Method::usual()), &workbench, read)?
                }
                Request::Bundle => {}
                Request::Errand(errand) => {
                    reply(run_errand(errand, &files, &workbench, &mut desk).await)
                }
            }
        }
        Ok(())
    });
}

async fn run_errand(
    errand: Errand,
    files: &[File],
    workbench: &Workbench,
    desk: &mut Desk,
) -> Result<Value, Failure> {
    match errand {
        Errand::Judge { texts: [premise, hypothesis], guess } => {
            let methods = [Station::Analysis, Station::Rules]
                .map(|station| of(station, Method::usual()))
                .concat();
            let mut verdicts = judge(&Pair::new(premise, hypothesis)?, &methods, workbench)?;
            if let Some(guess) = guess {
                let proof = verdicts
                    .iter()
                    .find(|(name, _)| name == "prover")
                    .map(|(_, proof)| proof.clone());
                verdicts.splice(
                    ..0,
                    [
                        (BEST.to_owned(), combine(proof, ROBERTA, guess.clone())),
                        (ROBERTA.to_owned(), guess),
                    ],
                );
            }
            Ok(json!(verdicts))
        }
        Errand::Desk(errand) => {
            let file = match files.first() {
                Some(file) => contents(file).await?,
                None => Vec::new(),
            };
            desk.run(errand, &file, workbench)
        }
        _ => Err("That is for the model's worker.".into()),
    }
}
