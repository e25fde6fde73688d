//! A stand-in for the Hugging Face hub, on a bad connection.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::runtime::Runtime;

use crate::on_loopback;

/// A server on loopback that has one folder's files under every name and revision.
pub struct Hub {
    /// What `HF_ENDPOINT` takes.
    pub url: String,
    log: Arc<Mutex<Vec<HubRequest>>>,
    commits: Arc<Mutex<Vec<PathBuf>>>,
    _runtime: Runtime,
}

/// A request as it arrived.
#[derive(Clone, Debug)]
pub struct HubRequest {
    /// Its path, as it was sent.
    pub path: String,
    /// Its `Authorization` header.
    pub authorization: Option<String>,
    /// The first byte that it asked for.
    pub start: usize,
}

/// What goes wrong with one request for weights.
#[derive(Clone, Copy)]
pub enum Fault {
    /// It gets this status.
    Status(u16),
    /// The connection is lost after a third of the bytes.
    Cut,
    /// The server falls silent after a third of the bytes.
    Stall,
}

impl Hub {
    /// A token that is refused for every file.
    pub const STALE_TOKEN: &str = "hf_stale";

    /// The first requests for `model.safetensors` meet these `faults`.
    pub fn start(folder: impl Into<PathBuf>, faults: &[Fault]) -> Self {
        let folder = folder.into();
        let faults = faults.to_vec();
        let log = Arc::<Mutex<Vec<HubRequest>>>::default();
        let shared = log.clone();
        let commits = Arc::<Mutex<Vec<PathBuf>>>::default();
        let pushed = commits.clone();
        let answer = move |method: Method, uri: Uri, headers: HeaderMap| async move {
            let header = |name| headers.get(name).map(|value| value.to_str().unwrap().to_owned());
            let commits = pushed.lock().unwrap();
            if header("authorization").is_some_and(|token| token.ends_with(Self::STALE_TOKEN)) {
                return StatusCode::UNAUTHORIZED.into_response();
            } else if method == Method::HEAD {
                let latest = commits
                    .len()
                    .checked_sub(1)
                    .map(|number| [("x-repo-commit", format!("{number:040}"))]);
                return (latest, ()).into_response();
            }
            let revision = uri.path().rsplit('/').nth(1).unwrap().parse::<usize>().ok();
            let folder = revision
                .and_then(|number| commits.get(number))
                .or(commits.last())
                .unwrap_or(&folder);
            let start =
                header("range").map_or(0, |range| range[6..range.len() - 1].parse().unwrap());
            let mut log = shared.lock().unwrap();
            let earlier = log.iter().filter(|request| request.path == uri.path()).count();
            log.push(HubRequest {
                path: uri.path().to_owned(),
                authorization: header("authorization"),
                start,
            });
            let file = uri.path().rsplit('/').next().unwrap();
            let fault = faults.get(earlier).filter(|_| file == "model.safetensors");
            match fs::read(folder.join(file)) {
                Ok(bytes) => respond(&bytes, start, fault),
                Err(_) => StatusCode::NOT_FOUND.into_response(),
            }
        };
        let (url, runtime) = on_loopback(Router::new().fallback(answer));
        Self { url, log, commits, _runtime: runtime }
    }

    /// Makes a folder's files the latest commit. Until then it names no commits, as some mirrors do not.
    pub fn push(&self, folder: impl Into<PathBuf>) {
        self.commits.lock().unwrap().push(folder.into());
    }

    /// Every request for a file's contents so far.
    pub fn requests(&self) -> Vec<HubRequest> {
        self.log.lock().unwrap().clone()
    }
}

fn respond(bytes: &[u8], start: usize, fault: Option<&Fault>) -> Response {
    let rest = &bytes[start..];
    let third = stream::iter([rest[..rest.len() / 3].to_vec()]);
    let body = match fault {
        None => Body::from(rest.to_vec()),
        Some(Fault::Status(status)) => {
            return StatusCode::from_u16(*status).unwrap().into_response();
        }
        Some(Fault::Stall) => {
            Body::from_stream(third.chain(stream::pending()).map(Ok::<_, Infallible>))
        }
        Some(Fault::Cut) => Body::from_stream(third.map(Ok).chain(stream::once(async {
            // What was sent must have left before the connection is dropped.
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            Err(io::Error::other("cut"))
        }))),
    };
    let mut response = Response::builder().header("content-length", rest.len());
    if start > 0 {
        let range = format!("bytes {start}-{}/{}", bytes.len() - 1, bytes.len());
        response = response.status(StatusCode::PARTIAL_CONTENT).header("content-range", range);
    }
    response.body(body).unwrap()
}
