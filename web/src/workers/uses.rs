//! Checking and labelling, in an encoder's worker.

use sequitur::Model;
use sequitur::uses::check::{Checker, Claim};
use serde_json::{Value, json};

use super::Failure;
use super::engine::Engine;
use crate::protocol::uses::UseRequest;

/// The check that is under way.
#[derive(Default)]
pub struct Uses(Option<(Checker, Vec<Claim>)>);

impl Uses {
    pub async fn run(
        &mut self,
        request: UseRequest,
        model: &Model,
        engine: &mut Engine,
    ) -> Result<Value, Failure> {
        let wants_json = matches!(request, UseRequest::LabelAsJson { .. });
        Ok(match request {
            UseRequest::Check { answer, sources } => {
                self.0 = None;
                let claims = Claim::all_in(&answer)?;
                let (_, claims) = self.0.insert((Checker::new(model, &sources)?, claims));
                json!(Vec::from_iter(claims.iter().map(Claim::unjudged)))
            }
            UseRequest::Sentence(index) => {
                let found = self
                    .0
                    .as_ref()
                    .and_then(|(checker, claims)| Some((checker, claims.get(index)?)));
                let (checker, claim) = found.ok_or("No such check is under way.")?;
                let read = async |pair: &_| {
                    engine.classify(model, std::slice::from_ref(pair)).await.remove(0)
                };
                json!(checker.judge_by(model, claim, read).await?)
            }
            UseRequest::Label { text, question } | UseRequest::LabelAsJson { text, question } => {
                let labeller = question.labeller()?;
                let labelling = labeller
                    .label_by(model, &text, async |pair| engine.logits(model, pair).await)
                    .await?;
                if wants_json { labeller.json(&labelling).into() } else { json!(labelling) }
            }
        })
    }
}
