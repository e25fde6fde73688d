//! A stand-in for an OpenAI-compatible endpoint.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::routing::post;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::on_loopback;

/// A server on loopback, which stops when this is dropped.
pub struct Chat {
    /// What `--llm-url` takes.
    pub url: String,
    log: Arc<Mutex<Log>>,
    _runtime: Runtime,
}

/// A request as it arrived.
#[derive(Clone)]
pub struct Asked {
    /// Its JSON.
    pub body: Value,
    /// Its `Authorization` header.
    pub authorization: Option<String>,
    /// The query of its address.
    pub query: Option<String>,
    /// When it came.
    pub at: Instant,
    /// How many were under way then, itself included.
    pub under_way: usize,
}

/// How to answer one.
pub enum Turn {
    /// With this completion, after so many milliseconds.
    Say(&'static str, u64),
    /// With this completion, which ran out of tokens.
    Cut(&'static str),
    /// With this status, one header, and this body.
    Fail(u16, [&'static str; 2], &'static str),
}

#[derive(Default)]
struct Log {
    asked: Vec<Asked>,
    under_way: usize,
}

impl Chat {
    /// `script` is given each request's number, from 0, and its last message.
    pub fn start(script: fn(usize, &str) -> Turn) -> Self {
        let log = Arc::<Mutex<Log>>::default();
        let shared = log.clone();
        let answer = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let turn = shared.lock().unwrap().add(&uri, &headers, &body, script);
            let (status, header, body) = match turn {
                Turn::Fail(status, header, body) => (status, header, body.to_owned()),
                Turn::Cut(content) => {
                    let choice =
                        json!({ "message": { "content": content }, "finish_reason": "length" });
                    (
                        200,
                        ["content-type", "application/json"],
                        json!({ "choices": [choice] }).to_string(),
                    )
                }
                Turn::Say(content, milliseconds) => {
                    tokio::time::sleep(Duration::from_millis(milliseconds)).await;
                    let body = json!({ "choices": [{ "message": { "content": content } }] });
                    (200, ["content-type", "application/json"], body.to_string())
                }
            };
            shared.lock().unwrap().under_way -= 1;
            (StatusCode::from_u16(status).unwrap(), [(header[0], header[1])], body)
        };
        let router = Router::new().route("/v1/chat/completions", post(answer));
        let (origin, runtime) = on_loopback(router);
        Self { url: format!("{origin}/v1"), log, _runtime: runtime }
    }

    /// Every request so far.
    pub fn asked(&self) -> Vec<Asked> {
        self.log.lock().unwrap().asked.clone()
    }
}

impl Log {
    fn add(
        &mut self,
        uri: &Uri,
        headers: &HeaderMap,
        body: &str,
        script: fn(usize, &str) -> Turn,
    ) -> Turn {
        let body: Value = body.parse().unwrap();
        let last = body["messages"].as_array().unwrap().last().unwrap();
        let turn = script(self.asked.len(), last["content"].as_str().unwrap());
        let authorization = headers.get("authorization").map(|it| it.to_str().unwrap().to_owned());
        self.under_way += 1;
        self.asked.push(Asked {
            body,
            authorization,
            query: uri.query().map(str::to_owned),
            at: Instant::now(),
            under_way: self.under_way,
        });
        turn
    }
}
