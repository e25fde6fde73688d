//! One chat completion over HTTP, tried again where that may help.

use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};
use serde_json::Value;
use ureq::Agent;
use ureq::http::HeaderValue;

use super::KEY_VARIABLE;
use crate::http::agent_for;

/// The first wait before a retry, where the server names none. Each next one is twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// The most of a server's complaint that is repeated.
const QUOTED_CHARS: usize = 300;

pub struct Endpoint {
    pub url: String,
    key: Option<String>,
    agent: Agent,
    retries: u8,
}

struct Failure {
    cause: String,
    /// Whether the same request may yet succeed.
    is_passing: bool,
    wait: Option<Duration>,
}

impl Endpoint {
    pub fn new(base: &str, key: Option<String>, timeout: Duration, retries: u8) -> Result<Self> {
        let agent = agent_for(base, "--llm-url", timeout)?;
        let is_sendable = key.as_deref().is_none_or(|key| HeaderValue::from_str(key).is_ok());
        ensure!(is_sendable, "{KEY_VARIABLE} has a character that no key has. Set it again.");
        let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
        Ok(Self { url: format!("{base}/chat/completions"), key, agent, retries })
    }

    /// The text of the reply to a request's `body`.
    pub fn complete(&self, body: &str) -> Result<String> {
        let mut failures = 0;
        loop {
            let Failure { cause, is_passing, wait } = match self.ask(body) {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let (url, backoff) = (&self.url, FIRST_WAIT * (1 << failures.min(7)));
            ensure!(is_passing, "{url} {cause}");
            if failures == self.retries || wait.is_some_and(|wait| wait > LONGEST_WAIT) {
                let asked =
                    wait.map(|wait| format!(" It asks for a wait of {} s.", wait.as_secs()));
                bail!(
                    "{url} {cause}{} Run again later: the replies so far are kept.",
                    asked.unwrap_or_default()
                );
            }
            thread::sleep(wait.unwrap_or_else(|| backoff.mul_f64(1.0 + fastrand::f64() / 4.0)));
            failures += 1;
        }
    }

    fn ask(&self, body: &str) -> Result<String, Failure> {
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let lost = |error| {
            let cause = match error {
                ureq::Error::Timeout(_) => {
                    "did not answer in time. --llm-timeout gives it longer.".into()
                }
                error => format!("gave no answer: {}.", self.redacted(&error.to_string())),
            };
            Failure { cause, is_passing: true, wait: None }
        };
        let mut response = request.send(body).map_err(lost)?;
        let (status, text) =
            (response.status(), response.body_mut().read_to_string().map_err(lost)?);
        let json: Value = serde_json::from_str(&text).unwrap_or_default();
        if let Some(message) = json.pointer("/choices/0/message").filter(|_| status.is_success()) {
            // A refusal has no content, and is a reply that is no answer.
            return Ok(self.redacted(message["content"].as_str().unwrap_or_default()));
        }
        let complaint = json.pointer("/error/message").and_then(Value::as_str).unwrap_or(&text);
        let complaint =
            String::from_iter(self.redacted(complaint).trim().chars().take(QUOTED_CHARS));
        let remedy = match status.as_u16() {
            200..=299 => " That is no chat completion. Check --llm-url.",
            300..=399 => " Redirects are not followed. Give the final address.",
            401 | 403 => &format!(" Check {KEY_VARIABLE}."),
            404 => " Check --llm-url, which usually ends in /v1, and --llm-model.",
            _ => "",
        };
        let wait =
            response.headers().get("Retry-After").and_then(|value| wait(value.to_str().ok()?));
        Err(Failure {
            cause: format!("answered {status}: {complaint:?}.{remedy}"),
            is_passing: matches!(status.as_u16(), 408 | 429 | 500 | 502..=504 | 529),
            wait,
        })
    }

    /// Some servers repeat a key that they refuse.
    fn redacted(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

/// `Retry-After` has seconds or a date.
fn wait(value: &str) -> Option<Duration> {
    let until = || httpdate::parse_http_date(value).ok();
    let by_date = || Some(until()?.duration_since(SystemTime::now()).unwrap_or_default());
    value
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .or_else(by_date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_has_seconds_or_a_date() {
        assert_eq!(wait("2"), Some(Duration::from_secs(2)));
        assert_eq!(wait("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert!(wait("Fri, 31 Dec 9999 23:59:59 GMT").unwrap() > LONGEST_WAIT);
        assert_eq!([wait("soon"), wait("-1")], [None; 2]);
    }
}
