//! Checking and labelling, in an encoder's worker.

use sequitur::service::CheckJob;
use sequitur::uses::label::Logits;
use sequitur::{Message, Model, message};
use serde_json::{Value, json};

use super::engine::Engine;
use crate::protocol::JobRequest;

/// `check` is the one that is under way.
pub async fn run(
    request: JobRequest,
    check: &mut Option<CheckJob>,
    model: &Model,
    engine: &mut Engine,
) -> Result<Value, Message> {
    let no_check = message!("no-such-check", "No such check is under way.");
    Ok(match request {
        JobRequest::BeginCheck(input) => {
            *check = Some(CheckJob::new(input, model, check.take())?);
            Value::Null
        }
        JobRequest::Sentence(index) => {
            let read =
                async |pair: &_| engine.classify(model, std::slice::from_ref(pair)).await.remove(0);
            let check = check.as_ref().ok_or(no_check.clone())?;
            json!(check.judge_by(model, index, read).await.ok_or(no_check)??)
        }
        JobRequest::Vectors(texts) => {
            let vectors = texts.iter().map(|text| model.sentence_vector(text));
            json!(vectors.collect::<sequitur::Result<Vec<_>>>()?)
        }
        JobRequest::Logits(pairs) => {
            let mut all = Vec::new();
            for texts in &pairs {
                all.push(
                    Logits::read(model, texts, async |pair| engine.logits(model, pair).await)
                        .await?,
                );
            }
            json!(all)
        }
        JobRequest::File(_) => return Err("That is for the worker that reads files.".into()),
    })
}
