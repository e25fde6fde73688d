//! The worker for an encoder. Its name says which: none for the page's first.

use futures::StreamExt;
use sequitur::methods::both_ways;
use sequitur::{Language, Model, Pair, Side, Verdict, Workbench};
use serde_json::{Value, json};

use super::engine::Engine;
use super::fetch::revalidated;
use super::uses::Uses;
use super::{Failure, bundle, listen, now, reply, report, run, scope, site};
use crate::protocol::{
    Answer, DEBERTA, EQUIVALENCE, EncoderRequest, EngineChoice, HELPER, Message, OWN_MODEL,
    ROBERTA, Report, Request, Status, Verdicts,
};

/// Gives a model the analyser of these bytes.
pub type Equip = fn(Model, &[u8]) -> sequitur::Result<Model>;

/// Starts the worker. Only one that can `equip` a model runs those that are asked questions.
pub fn start(equip: Option<Equip>) {
    run(async move {
        let mut method = ROBERTA.to_owned();
        let name = scope().name();
        let routing = match name.as_str() {
            "" | DEBERTA => {
                Some(site::load().await.map(|(site, idf)| (site, Workbench::new(idf)))?)
            }
            _ => None,
        };
        let (model, is_kept) = match name.as_str() {
            OWN_MODEL => {
                let (_, files) = listen::<Message<EncoderRequest>>(Status::WantsFiles)
                    .next()
                    .await
                    .ok_or("No files came.")?;
                (bundle::of_files(&files).await?, false)
            }
            HELPER => (bundle::of_cache().await?, true),
            "" => bundle::of_site(bundle::FIRST).await?,
            further => {
                further.clone_into(&mut method);
                bundle::of_site(&format!("encoders/{further}")).await?
            }
        };
        let model = match equip.filter(|_| model.needs_analyser()) {
            Some(equip) => equip(model, &revalidated("analyser.bin").await?)?,
            None => model,
        };
        let mut encoder = Encoder {
            method,
            model,
            is_kept,
            choice: EngineChoice::Cpu,
            engine: Engine::Cpu(None),
            uses: Uses::default(),
        };
        let mut messages = listen(Status::Ready);
        while let Some((message, _)) = messages.next().await {
            match message {
                Message::Question(question) => {
                    encoder.choose(question.engine).await;
                    let start = now();
                    let pair = question.pair()?;
                    let mut verdicts = encoder.judge(pair.clone(), question.asks_both_ways).await?;
                    let mut foreign = None;
                    if let Some((site, workbench)) = &routing {
                        for (_, verdict) in &mut verdicts {
                            *verdict = site.admitted(verdict.clone(), &pair, workbench);
                        }
                        foreign = site
                            .bars(&encoder.method, &pair, workbench)
                            .then(|| Language::UNNAMED.into());
                    }
                    let milliseconds = now() - start;
                    let engine = Some(encoder.engine.in_use());
                    let description = None;
                    let answer =
                        Answer { question, verdicts, milliseconds, engine, description, foreign };
                    report(&Report::Answer(Box::new(answer)));
                }
                Message::Request(request) => reply(encoder.run(request).await),
                Message::Bundle => {}
            }
        }
        Ok(())
    });
}

struct Encoder {
    method: String,
    model: Model,
    is_kept: bool,
    choice: EngineChoice,
    engine: Engine,
    uses: Uses,
}

impl Encoder {
    async fn choose(&mut self, choice: EngineChoice) {
        if choice != self.choice {
            self.choice = choice;
            self.engine = Engine::open(&self.model, choice).await;
        }
    }

    async fn classify(&mut self, pairs: &[Pair]) -> Vec<sequitur::Result<Verdict>> {
        let verdicts = self.engine.classify(&self.model, pairs).await.into_iter();
        verdicts.map(|verdict| Ok(verdict?.given_by(&self.method))).collect()
    }

    async fn judge(&mut self, pair: Pair, asks_both_ways: bool) -> sequitur::Result<Verdicts> {
        let reversed = Pair::new(pair.text(Side::Hypothesis), pair.text(Side::Premise));
        let verdict = self.classify(&[pair]).await.remove(0)?;
        let mut verdicts = vec![(self.method.clone(), verdict.clone())];
        if asks_both_ways {
            let backward = self.classify(&[reversed?]).await.remove(0)?;
            verdicts.push((EQUIVALENCE.to_owned(), both_ways([verdict, backward])));
        }
        Ok(verdicts)
    }

    async fn run(&mut self, request: EncoderRequest) -> Result<Value, Failure> {
        let pair = |[premise, hypothesis]: [String; 2]| Pair::new(premise, hypothesis);
        Ok(match request {
            Request::Judge { texts, .. } => json!(self.judge(pair(texts)?, false).await?),
            Request::Guess(texts) => {
                let pairs = Vec::from_iter(texts.into_iter().map(pair));
                let sound = Vec::from_iter(pairs.iter().flatten().cloned());
                let mut verdicts = self.classify(&sound).await.into_iter();
                let guess = |pair: sequitur::Result<_>| {
                    let verdict = pair.and_then(|_| verdicts.next().expect("each pair has one"));
                    verdict.map_err(|error| error.to_string())
                };
                json!(Vec::from_iter(pairs.into_iter().map(guess)))
            }
            Request::Time { tokens, pairs } => {
                json!(self.engine.time(&self.model, tokens, pairs).await?)
            }
            Request::Inspect { texts, head } => json!(self.model.inspect(&pair(texts)?, head)?),
            Request::Use(request, choice) => {
                self.choose(choice).await;
                self.uses.run(request, &self.model, &mut self.engine).await?
            }
            Request::IsKept => json!(self.is_kept),
            Request::Conjecture(_)
            | Request::Corpus(_)
            | Request::ReadTexts(_)
            | Request::Route { .. } => {
                return Err("That is for the analyser's worker.".into());
            }
        })
    }
}
