//! The worker for RoBERTa.

use futures::StreamExt;
use sequitur::{Model, Pair};
use serde_json::{Value, json};

use super::engine::Engine;
use super::{Failure, bundle, listen, now, reply, report, run, scope};
use crate::messages::{
    Answer, EngineChoice, Errand, HELPER, OWN_MODEL, Report, Request, Status, Verdicts,
};

/// Starts the worker.
pub fn start() {
    run(async {
        let (model, is_kept) = match scope().name().as_str() {
            OWN_MODEL => {
                let (_, files) =
                    listen::<Request>(Status::WantsFiles).next().await.ok_or("No files came.")?;
                (bundle::of_files(&files).await?, false)
            }
            HELPER => (bundle::of_cache().await?, true),
            _ => bundle::of_site().await?,
        };
        let mut encoder = Encoder { model, is_kept, engine: Engine::Cpu(None) };
        let (mut requests, mut choice) = (listen(Status::Ready), EngineChoice::Cpu);
        while let Some((request, _)) = requests.next().await {
            match request {
                Request::Question(question) => {
                    if question.engine != choice {
                        choice = question.engine;
                        encoder.engine = Engine::open(&encoder.model, choice).await;
                    }
                    let start = now();
                    let verdicts = encoder.judge(question.pair()?).await?;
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
    model: Model,
    is_kept: bool,
    engine: Engine,
}

impl Encoder {
    async fn judge(&mut self, pair: Pair) -> sequitur::Result<Verdicts> {
        let verdict = self.engine.classify(&self.model, &[pair]).await.remove(0)?;
        Ok(vec![("roberta".to_owned(), verdict)])
    }

    async fn run(&mut self, errand: Errand) -> Result<Value, Failure> {
        let pair = |[premise, hypothesis]: [String; 2]| Pair::new(premise, hypothesis);
        Ok(match errand {
            Errand::Judge { texts, .. } => json!(self.judge(pair(texts)?).await?),
            Errand::Guess(texts) => {
                let pairs = Vec::from_iter(texts.into_iter().map(pair));
                let sound = Vec::from_iter(pairs.iter().flatten().cloned());
                let mut verdicts = self.engine.classify(&self.model, &sound).await.into_iter();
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
