//! The worker for an encoder. Its name says which: none for the page's first.

use futures::StreamExt;
use futures::future::try_join;
use sequitur::methods::both_ways;
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::service::CheckJob;
use sequitur::{Idf, Language, Message, Model, Pair, Side, Verdict};
use serde_json::{Value, json};

use super::engine::Engine;
use super::fetch::revalidated;
use super::{bundle, jobs, listen, now, reply, report, run, scope, site};
use crate::protocol::{
    Answer, EQUIVALENCE, EncoderRequest, EngineChoice, HELPER, OWN_MODEL, Post, Question, Report,
    Request, Status, Verdicts,
};

/// Gives a model the analyser of these bytes.
pub type Equip = fn(Model, &[u8]) -> sequitur::Result<Model>;

/// Starts the worker. Only one that can `equip` a model runs those that are asked questions.
pub fn start(equip: Option<Equip>) {
    run(async move {
        let name = scope().name();
        let catalogue = site::catalogue().await?;
        let id = ModelId::named(&name).unwrap_or(if name == OWN_MODEL {
            ModelId::Custom
        } else {
            catalogue.first()
        });
        let open = async {
            Ok(match name.as_str() {
                OWN_MODEL => {
                    let mut posts = listen::<Post<EncoderRequest>>(Status::WantsFiles);
                    let (_, files) = posts.next().await.ok_or("No files came.")?;
                    bundle::of_files(&files).await?
                }
                HELPER => bundle::of_cache().await?,
                _ if id == catalogue.first() => bundle::of_site(bundle::FIRST).await?,
                _ => bundle::of_site(&format!("encoders/{name}")).await?,
            })
        };
        // Only one that answers the page's questions in English has to tell other languages.
        let counts = async {
            let is_english = name.is_empty()
                || id.info().language == Some(Language::English)
                    && name == id.name()
                    && !ModelId::FOR_LABELS.contains(&id);
            Ok::<_, Message>(if is_english {
                Some(Idf::from_bytes(&revalidated("idf.txt").await?)?)
            } else {
                None
            })
        };
        let (model, idf) = try_join(open, counts).await?;
        let model = match equip.filter(|_| model.needs_analyser()) {
            Some(equip) => equip(model, &revalidated("analyser.bin").await?)?,
            None => model,
        };
        let mut encoder = Encoder {
            id,
            model,
            choice: EngineChoice::Cpu,
            engine: Engine::Cpu(None),
            check: None,
        };
        let mut messages = listen(Status::Ready);
        while let Some((message, _)) = messages.next().await {
            match message {
                Post::Question(question) => {
                    let is_barred = |pair: &Pair| {
                        idf.as_ref().is_some_and(|idf| catalogue.bars(id, Reading::Pair(pair), idf))
                    };
                    report(&Report::Answer(Box::new(encoder.answer(question, is_barred).await?)));
                }
                Post::Job((request, choice)) => {
                    encoder.choose(choice).await;
                    reply(
                        jobs::run(request, &mut encoder.check, &encoder.model, &mut encoder.engine)
                            .await,
                    );
                }
                Post::Request(request) => reply(encoder.run(request).await),
                Post::Bundle => {}
            }
        }
        Ok(())
    });
}

struct Encoder {
    id: ModelId,
    model: Model,
    choice: EngineChoice,
    engine: Engine,
    check: Option<CheckJob>,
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
        verdicts.map(|verdict| Ok(verdict?.given_by(self.id.name()))).collect()
    }

    async fn answer(
        &mut self,
        question: Question,
        is_barred: impl Fn(&Pair) -> bool,
    ) -> sequitur::Result<Answer> {
        self.choose(question.engine).await;
        let start = now();
        let pair = question.pair()?;
        let foreign = is_barred(&pair).then(|| Language::UNNAMED.to_owned());
        let mut pairs = vec![pair.clone()];
        if question.asks_both_ways {
            pairs.push(Pair::new(pair.text(Side::Hypothesis), pair.text(Side::Premise))?);
        }
        let objection = foreign.as_ref().map(|_| Catalogue::ONLY_ENGLISH);
        let guesses = match objection.or(self.id.objection_to(&pair)) {
            Some(cause) => vec![Verdict::abstained(cause).given_by(self.id.name()); pairs.len()],
            None => self.classify(&pairs).await.into_iter().collect::<sequitur::Result<_>>()?,
        };
        let mut verdicts: Verdicts = vec![(self.id.method().to_owned(), guesses[0].clone())];
        verdicts.extend(guesses.try_into().map(|both| (EQUIVALENCE.to_owned(), both_ways(both))));
        let engine = Some(self.engine.in_use());
        Ok(Answer {
            question,
            verdicts,
            milliseconds: now() - start,
            engine,
            description: None,
            foreign,
        })
    }

    async fn run(&mut self, request: EncoderRequest) -> Result<Value, Message> {
        let pair = |[premise, hypothesis]: [String; 2]| Pair::new(premise, hypothesis);
        Ok(match request {
            _ if ModelId::FOR_LABELS.contains(&self.id) => {
                return Err("That model is only for labelling.".into());
            }
            Request::Guess(texts) => {
                let pairs = Vec::from_iter(texts.into_iter().map(pair));
                let sound = Vec::from_iter(pairs.iter().flatten().cloned());
                let mut verdicts = self.classify(&sound).await.into_iter();
                let guess = |pair: sequitur::Result<_>| {
                    let verdict = pair.and_then(|_| verdicts.next().expect("each pair has one"));
                    verdict.map_err(Message::from)
                };
                json!(Vec::from_iter(pairs.into_iter().map(guess)))
            }
            Request::Time { tokens, pairs } => {
                json!(self.engine.time(&self.model, tokens, pairs).await?)
            }
            Request::Inspect { texts, head } => json!(self.model.inspect(&pair(texts)?, head)?),
            Request::Classify(_) | Request::Corpus(_) | Request::Edit(_) => {
                return Err("That is for the analyser's worker.".into());
            }
        })
    }
}
