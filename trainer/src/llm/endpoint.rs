//! One chat completion over HTTP, tried again where that may help.

use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::Value;
use store::http::{Failure, agent_for};
use ureq::Agent;
use ureq::http::HeaderValue;

use super::KEY_VARIABLE;

/// The most of a server's complaint that is repeated.
const QUOTED_CHARS: usize = 300;

pub struct Endpoint {
    pub url: String,
    key: Option<String>,
    agent: Agent,
    retries: u8,
}

pub enum Response {
    Reply {
        text: String,
        /// Whether it ran out of tokens.
        is_cut: bool,
    },
    /// The server will not take this request, for this reason, and may take another.
    Refusal(String),
}

impl Endpoint {
    pub fn new(address: &str, key: Option<String>, timeout: Duration, retries: u8) -> Result<Self> {
        let agent = agent_for(address, "--llm-url", timeout)?;
        let is_sendable = key.as_deref().is_none_or(|key| HeaderValue::from_str(key).is_ok());
        ensure!(is_sendable, "{KEY_VARIABLE} has a character that no key has. Set it again.");
        let (base, query) = address.split_at(address.find('?').unwrap_or(address.len()));
        let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
        Ok(Self { url: format!("{base}/chat/completions{query}"), key, agent, retries })
    }

    /// The address without its query, which may hold a secret.
    pub fn shown_url(&self) -> &str {
        self.url.split_once('?').map_or(&self.url, |(url, _)| url)
    }

    pub fn complete(&self, body: &str) -> Result<Response> {
        let mut failures = 0;
        loop {
            let failure = match self.ask(body) {
                Ok(response) => return Ok(response),
                Err(failure) => failure,
            };
            let message = format!("{} {}", self.shown_url(), failure.cause);
            ensure!(failure.is_passing, message);
            let Some(wait) = failure.wait(failures).filter(|_| failures < self.retries) else {
                let asked = failure
                    .asked_wait
                    .map(|wait| format!(" It asks for a wait of {} s.", wait.as_secs()));
                bail!(
                    "{message}{} Run again later: the replies so far are kept.",
                    asked.unwrap_or_default()
                );
            };
            thread::sleep(wait);
            failures += 1;
        }
    }

    fn ask(&self, body: &str) -> Result<Response, Failure> {
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
            // Azure's addresses have a version, and it takes keys under a name of its own.
            if self.url.contains("api-version=") {
                request = request.header("api-key", key);
            }
        }
        let lost = |error| {
            Failure::passing(match error {
                ureq::Error::Timeout(_) => {
                    anyhow!("did not answer in time. --llm-timeout gives it longer.")
                }
                error => anyhow!("gave no answer: {}.", self.redacted(&error.to_string())),
            })
        };
        let mut response = request.send(body).map_err(lost)?;
        let status = response.status();
        let text = response.body_mut().read_to_string().map_err(lost)?;
        let json: Value = serde_json::from_str(&text).unwrap_or_default();
        if let Some(message) = json.pointer("/choices/0/message").filter(|_| status.is_success()) {
            let is_cut = json["choices"][0]["finish_reason"] == "length";
            return Ok(Response::Reply { text: self.redacted(&content(message)), is_cut });
        }
        let complaint = json.pointer("/error/message").and_then(Value::as_str).unwrap_or(&text);
        let complaint =
            String::from_iter(self.redacted(complaint).trim().chars().take(QUOTED_CHARS));
        let cause = format!("answered {status}: {complaint:?}.");
        let remedy = match status.as_u16() {
            200..=299 => " That is no chat completion. Check --llm-url.",
            300..=399 => " Redirects are not followed. Give the final address.",
            400 | 413 | 422 => return Ok(Response::Refusal(cause)),
            401 | 403 => &format!(" Check {KEY_VARIABLE}."),
            404 => " Check --llm-url, which usually ends in /v1, and --llm-model.",
            _ => "",
        };
        Err(Failure::of(&response, anyhow!("{cause}{remedy}")))
    }

    /// Some servers repeat a key that they refuse.
    fn redacted(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

/// A model that declines has none, and some that think have it in parts.
fn content(message: &Value) -> String {
    match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        text => text.as_str().unwrap_or_default().to_owned(),
    }
}
