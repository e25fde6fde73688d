//! Gets a model's reply, and learns on the way how that model wants to be asked.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use sequitur::Error;
use sequitur::methods::{IsAnswer, Message};
use serde_json::json;

use super::cache::Cache;
use super::endpoint::{Endpoint, Response};
use super::gate::Gate;

/// Enough for an answer, and too few to pay for an explanation after it.
const TOKENS_TO_ANSWER: u32 = 32;
const TOKENS_TO_THINK: u32 = 8192;
/// So many refusals before any reply are not the pairs' fault.
const MOST_FIRST_REFUSALS: usize = 10;

pub struct Client {
    pub endpoint: Endpoint,
    pub cache: Cache,
    pub gate: Gate,
    pub model: String,
    /// The user's limit, which is never raised.
    pub max_tokens: Option<u32>,
    pub is_offline: bool,
    pub learnt: Mutex<Learnt>,
}

#[derive(Default)]
pub struct Learnt {
    dialect: Dialect,
    has_replied: bool,
    refusals: usize,
}

/// How a request differs from the plain one.
#[derive(Clone, Copy, Default, PartialEq)]
struct Dialect {
    thinks: bool,
    refuses_max_tokens: bool,
    refuses_temperature: bool,
}

impl Client {
    /// Whatever its dialect, a reply is kept under the plain request.
    pub fn reply(&self, messages: &[Message], is_answer: IsAnswer<'_>) -> sequitur::Result<String> {
        let fatal = |error: anyhow::Error| Error::LanguageModel(format!("{error:#}"));
        let plain = self.body(messages, Dialect::default());
        let is_whole = |reply: &String| is_answer(reply) || !is_unfinished_thought(reply);
        let cached = self.cache.get(&self.endpoint.url, &plain);
        if let Some(reply) = cached.filter(|reply| self.is_offline || is_whole(reply)) {
            self.learnt().has_replied = true;
            return Ok(reply);
        }
        match self.gate.pass(|| self.ask(messages, is_answer)).map_err(fatal)? {
            Response::Refusal(cause) => {
                Err(Error::Refused(format!("{} {cause}", self.endpoint.shown_url())))
            }
            Response::Reply { text, is_cut: true } if !is_answer(&text) => {
                Err(Error::Refused(format!(
                    "The reply was cut off at {} tokens, before an answer. --llm-max-tokens allows more.",
                    self.max_tokens.unwrap_or(TOKENS_TO_THINK)
                )))
            }
            Response::Reply { text, .. } => {
                self.cache.put(&self.endpoint.url, &plain, &text).map_err(fatal)?;
                Ok(text)
            }
        }
    }

    fn ask(&self, messages: &[Message], is_answer: IsAnswer<'_>) -> Result<Response> {
        ensure!(!self.is_offline, "A reply is not in the cache. Run once without --offline.");
        let mut dialect = self.learnt().dialect;
        let response = loop {
            let response = self.endpoint.complete(&self.body(messages, dialect))?;
            let mut next = dialect.after(&response, is_answer);
            next.thinks &= self.max_tokens.is_none();
            if std::mem::replace(&mut dialect, next) == next {
                break response;
            }
        };
        let mut learnt = self.learnt();
        match &response {
            Response::Reply { text, .. } => {
                learnt.has_replied = true;
                // One that merely rambles gets no more tokens for the next pair.
                let thinks = learnt.dialect.thinks || dialect.thinks && is_answer(text);
                learnt.dialect = Dialect { thinks, ..dialect };
            }
            Response::Refusal(cause) => {
                learnt.refusals += 1;
                ensure!(
                    learnt.has_replied || learnt.refusals < MOST_FIRST_REFUSALS,
                    "{} {cause} It has refused every request. Check --llm-model.",
                    self.endpoint.shown_url()
                );
            }
        }
        Ok(response)
    }

    fn body(&self, messages: &[Message], dialect: Dialect) -> String {
        let mut body = json!({ "model": self.model, "messages": messages });
        if !dialect.refuses_temperature {
            body["temperature"] = 0.into();
        }
        let limit = if dialect.refuses_max_tokens { "max_completion_tokens" } else { "max_tokens" };
        let tokens = if dialect.thinks { TOKENS_TO_THINK } else { TOKENS_TO_ANSWER };
        body[limit] = self.max_tokens.unwrap_or(tokens).into();
        body.to_string()
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Dialect {
    /// The one to try next, which is the same if the response teaches nothing.
    fn after(mut self, response: &Response, is_answer: IsAnswer<'_>) -> Self {
        match response {
            Response::Reply { text, is_cut } => {
                self.thinks |= !is_answer(text)
                    && (*is_cut || text.contains("<think>") && is_unfinished_thought(text));
            }
            Response::Refusal(cause) => {
                let names_limit = cause.contains("max_tokens");
                self.thinks |= names_limit && cause.contains("limit was reached");
                self.refuses_max_tokens |= cause.contains("max_completion_tokens")
                    || names_limit && cause.to_lowercase().contains("support");
                self.refuses_temperature |= cause.contains("temperature");
            }
        }
        self
    }
}

/// What a model that thinks has said when its tokens run out.
fn is_unfinished_thought(reply: &str) -> bool {
    reply.trim().is_empty() || reply.contains("<think>") && !reply.contains("</think>")
}
