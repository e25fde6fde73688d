//! The two workers for entailment that need no model.

use std::sync::Arc;

use futures::StreamExt;
use futures::future::try_join4;
use sequitur::language::PairDescription;
use sequitur::models::Catalogue;
use sequitur::{Analyser, Language, Message, Method, Pair, Parameters, Side, WordNet, Workbench};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use web_sys::File;

use super::answering::{answer, bare_workbench, of};
use super::fetch::{contents, revalidated};
use super::{listen, now, reply, run, scope, site};
use crate::protocol::session::CorpusSession;
use crate::protocol::turning::Variants;
use crate::protocol::{FILES, PlainPost, Post, Request, Status, WorkerKind};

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
        while let Some((PlainPost::Question(question), _)) = messages.next().await {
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
        let [parameters, analyser, wordnet] =
            ["parameters.json", "analyser.bin", "wordnet.bin"].map(revalidated);
        let ((site, idf), parameters, analyser, wordnet) =
            try_join4(site::load(), parameters, analyser, wordnet).await?;
        let analyser = Arc::new(Analyser::from_bytes(&analyser)?);
        let workbench = Workbench::new(idf)
            .with_parameters(Parameters::from_bytes_lazily(&parameters)?)
            .with_analyser(analyser.clone())
            .with_wordnet(WordNet::from_bytes(&wordnet)?);
        let read = |pair: &Pair| {
            let is_short = Side::BOTH.iter().all(|&side| pair.text(side).len() <= LONGEST_SHOWN);
            (
                is_short.then(|| PairDescription::new(pair, &analyser)),
                workbench.other_language(Language::English, pair),
            )
        };
        let mut messages = listen(Status::Ready);
        let mut session = CorpusSession::new(&site);
        while let Some((message, files)) = messages.next().await {
            match message {
                Post::Question(question) => {
                    answer(question, &of(WorkerKind::Analysis, Method::usual()), &workbench, read)?
                }
                Post::Bundle | Post::Job(IgnoredAny) => {}
                Post::Request(request) => reply(
                    run_request(request, &files, &site, &workbench, &analyser, &mut session).await,
                ),
            }
        }
        Ok(())
    });
}

async fn run_request(
    request: Request,
    files: &[File],
    site: &Catalogue,
    workbench: &Workbench,
    analyser: &Analyser,
    session: &mut CorpusSession,
) -> Result<Value, Message> {
    match request {
        Request::Classify(classifying) => Ok(json!(classifying.step(workbench, site)?)),
        Request::Edit((texts, marks)) => Ok(json!(Variants::of(&texts, &marks, analyser))),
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
