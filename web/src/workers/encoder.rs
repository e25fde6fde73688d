//! The worker for an encoder. Its name says which: none for the page's first.

use futures::StreamExt;
use sequitur::unstable::both_ways;
use sequitur::{Model, Pair, Side, Verdict};
use serde_json::{Value, json};

use super::engine::Engine;
use super::{Failure, bundle, listen, now, reply, report, run, scope};
use crate::messages::{
    Answer, EQUIVALENCE, EngineChoice, Errand, HELPER, OWN_MODEL, ROBERTA, Report, Request, Status,
    Verdicts,
};

/// Starts the worker.
pub fn start() {
    run(async {
        let mut method = ROBERTA.to_owned();
        let (model, is_kept) = match scope().name().as_str() {
            OWN_MODEL => {
                let (_, files) =
                    listen::<Request>(Status::WantsFiles).next().await.ok_or("No files came.")?;
                (bundle::of_files(&files).await?, false)
            }
            HELPER => (bundle::of_cache().await?, true),
            "" => bundle::of_site(bundle::FIRST).await?,
            further => {
                further.clone_into(&mut method);
                bundle::of_site(&format!("encoders/{further}")).await?
            }
        };
        let mut encoder = Encoder { method, model, is_kept, engine: Engine::Cpu(None) };
        let (mut requests, mut choice) = (listen(Status::Ready), EngineChoice::Cpu);
        while let Some((request, _)) = requests.next().await {
            match request {
                Request::Question(question) => {
                    if question.engine != choice {
                        choice = question.engine;
                        encoder.engine = Engine::open(&encoder.model, choice).await;
                    }
                    let start = now();
                    let verdicts = encoder.judge(question.pair()?, question.asks_both_ways).await?;
                    let (milliseconds, engine) = (now() - start, Some(encoder.engine.in_use()));
                    let (reading, foreign) = (None, None);
                    let answer =
                        Answer { question, verdicts, milliseconds, engine, reading, foreign };
                    report(&Report::Answer(Box::new(answer)));
                }
                Request::Errand(errand) => reply(encoder.run(errand).await),
                Request::Bundle => {}
            }
        }
        Ok(())
    });
}

struct Encoder {
    method: String,
    model: Model,
    is_kept: bool,
    engine: Engine,
}

impl Encoder {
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

    async fn run(&mut self, errand: Errand) -> Result<Value, Failure> {
        let pair = |[premise, hypothesis]: [String; 2]| Pair::new(premise, hypothesis);
        Ok(match errand {
            Errand::Judge { texts, .. } => json!(self.judge(pair(texts)?, false).await?),
            Errand::Guess(texts) => {
                let pairs = Vec::from_iter(texts.into_iter().map(pair));
                let sound = Vec::from_iter(pairs.iter().flatten().cloned());
                let mut verdicts = self.classify(&sound).await.into_iter();
                let guess = |pair: sequitur::Result<_>| {
                    let verdict = pair.and_then(|_| verdicts.next().expect("each pair has one"));
                    verdict.map_err(|error| error.to_string())
                };
                json!(Vec::from_iter(pairs.into_iter().map(guess)))
            }
            Errand::Time { tokens, pairs } => {
                json!(self.engine.time(&self.model, tokens, pairs).await?)
            }
            Errand::Inspect { texts, head } => json!(self.model.inspect(&pair(texts)?, head)?),
            Errand::IsKept => json!(self.is_kept),
            Errand::Desk(_) => return Err("That is for the analyser's worker.".into()),
        })
    }
}
