//! The page's web server. It serves a list of files from memory and some encoders from the cache,
//! and takes nothing in.

use std::collections::HashMap;
use std::io::{self, Read};
use std::net::TcpListener;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::read::GzEncoder;
use sequitur::unstable::sha256;

use crate::folder::Files;
use crate::site::{ENCODERS_FOLDER, OnDemand};

const BINARY: &str = "application/octet-stream";

/// By path. All clients share the one copy.
type Site = Arc<HashMap<String, Served>>;

struct Served {
    kind: &'static str,
    tag: String,
    contents: Bytes,
    /// Weights gain too little to be worth it.
    compressed: Option<Bytes>,
}

impl Served {
    fn new(path: &str, contents: Vec<u8>) -> io::Result<Self> {
        let kind = mime_guess::from_path(path).first_raw().unwrap_or(BINARY);
        let compress = || {
            let mut bytes = Vec::new();
            GzEncoder::new(&contents[..], Compression::default())
                .read_to_end(&mut bytes)
                .map(|_| bytes.into())
        };
        let compressed = (kind != BINARY).then(compress).transpose()?;
        Ok(Self {
            kind,
            tag: format!("W/\"{}\"", sha256(&contents)),
            contents: contents.into(),
            compressed,
        })
    }
}

/// Serves `files` until it is stopped.
pub fn serve(listener: TcpListener, files: Files, encoders: OnDemand) -> Result<()> {
    let served =
        |(path, contents): (String, _)| Served::new(&path, contents).map(|file| (path, file));
    let site: Site = Arc::new(files.into_iter().map(served).collect::<io::Result<_>>()?);
    let router = Router::new().route("/", get(file)).route("/{*path}", get(file)).with_state(site);
    let further = get(encoder_file).with_state(Arc::new(encoders));
    let router = router.route(&format!("/{ENCODERS_FOLDER}/{{encoder}}/{{file}}"), further);

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?)
    })
}

async fn encoder_file(
    State(encoders): State<Arc<OnDemand>>,
    Path((encoder, file)): Path<(String, String)>,
) -> Response {
    let contents = tokio::task::spawn_blocking(move || encoders.file(&encoder, &file)).await;
    match contents.unwrap_or_else(|error| Err(error.into())) {
        Ok(Some(contents)) => ([(CACHE_CONTROL, "no-cache")], contents).into_response(),
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(error) => {
            eprintln!("warning: A visitor asked for an encoder that cannot be had. {error:#}");
            StatusCode::SERVICE_UNAVAILABLE.into_response()
        }
    }
}

async fn file(
    State(site): State<Site>,
    path: Option<Path<String>>,
    request: HeaderMap,
) -> Response {
    let path = path.as_ref().map_or("index.html", |path| path.as_str());
    let Some(Served { kind, tag, contents, compressed }) = site.get(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let header = |name| request.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    // The next `serve` on this port may have another model or a newer page.
    let headers = [
        (CONTENT_TYPE, *kind),
        (ETAG, tag),
        (CACHE_CONTROL, "no-cache"),
        (VARY, "accept-encoding"),
    ];
    if header(IF_NONE_MATCH) == tag {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    let takes_gzip = header(ACCEPT_ENCODING).split(',').any(|coding| coding.trim() == "gzip");
    match compressed.clone().filter(|_| takes_gzip) {
        Some(compressed) => (headers, [(CONTENT_ENCODING, "gzip")], compressed).into_response(),
        None => (headers, contents.clone()).into_response(),
    }
}
