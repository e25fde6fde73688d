//! The two workers for entailment that need no model.

use std::sync::Arc;

use futures::StreamExt;
use futures::future::try_join4;
use sequitur::language::PairDescription;
use sequitur::{Analyser, Idf, Language, Method, Pair, Parameters, Side, WordNet, Workbench};
use serde_json::{Value, json};
use web_sys::File;

use super::answering::{answer, bare_workbench, of};
use super::fetch::{contents, revalidated};
use super::{Failure, listen, now, reply, run, scope};
use crate::protocol::session::CorpusSession;
use crate::protocol::{BEST, FILES, Message, PlainMessage, Request, Status, WorkerKind, judge};

/// The most bytes of a text whose analysis is shown word by word.
const LONGEST_SHOWN: usize = 3000;

/// How long a corpus is judged at a time, in milliseconds.
const TURN: f64 = 150.0;

/// Starts the worker for the rules that need no parse. They need no word counts either, and are
/// the first to answer, so it does not wait for those.
pub fn start_rules() {
    run(async {
        let workbench = bare_workbench().await?;
        let mut messages = listen(Status::Ready);
        while let Some((PlainMessage::Question(question), _)) = messages.next().await {
            answer(question, &Vec::from_iter(Method::word_rules()), &workbench, |_| (None, None))?;
        }
        Ok(())
    });
}

/// Starts the worker for the methods that need the analyser.
pub fn start_analysis() {
    if scope().name() == FILES {
        return super::files::start();
    }
    run(async {
        let [idf, parameters, analyser, wordnet] =
            ["idf.txt", "parameters.json", "analyser.bin", "wordnet.bin"].map(revalidated);
        let (idf, parameters, analyser, wordnet) =
            try_join4(idf, parameters, analyser, wordnet).await?;
        let analyser = Arc::new(Analyser::from_bytes(&analyser)?);
        let workbench = Workbench::new(Idf::from_bytes(&idf)?)
            .with_parameters(Parameters::from_bytes_lazily(&parameters)?)
            .with_analyser(analyser.clone())
            .with_wordnet(WordNet::from_bytes(&wordnet)?);
        let read = |pair: &Pair| {
            let is_short = Side::BOTH.iter().all(|&side| pair.text(side).len() <= LONGEST_SHOWN);
            (
                is_short.then(|| PairDescription::new(pair, &analyser)),
                Language::English.other_in(pair),
            )
        };
        let mut messages = listen(Status::Ready);
        let mut session = CorpusSession::default();
        while let Some((message, files)) = messages.next().await {
            match message {
                Message::Question(question) => {
                    answer(question, &of(WorkerKind::Analysis, Method::usual()), &workbench, read)?
                }
                Message::Bundle => {}
                Message::Request(request) => {
                    reply(run_request(request, &files, &workbench, &mut session).await)
                }
            }
        }
        Ok(())
    });
}

async fn run_request(
    request: Request,
    files: &[File],
    workbench: &Workbench,
    session: &mut CorpusSession,
) -> Result<Value, Failure> {
    match request {
        Request::Judge { texts: [premise, hypothesis], guesses, vouching } => {
            let best = Method::usual().iter().filter(|method| method.name() == BEST);
            let own =
                [WorkerKind::Analysis, WorkerKind::Rules].map(|kind| of(kind, Method::usual()));
            let methods = Vec::from_iter(best.chain(own.concat()));
            Ok(json!(judge(
                workbench,
                &Pair::new(premise, hypothesis)?,
                &methods,
                guesses,
                vouching.map(|it| *it)
            )?))
        }
        Request::Conjecture([premise, hypothesis]) => {
            Ok(json!(workbench.conjecture(&Pair::new(premise, hypothesis)?)?))
        }
        Request::Corpus(request) => {
            let file = match files.first() {
                Some(file) => contents(file).await?,
                None => Vec::new(),
            };
            let start = now();
            session.run(request, &file, workbench, &|| now() - start >= TURN)
        }
        _ => Err("That is for the model's worker.".into()),
    }
}
