//! A plain static host for the page: under a sub-path, with no special headers, and at times faulty.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::time::sleep;
use tower_http::services::ServeDir;

use crate::{copy_folder, fixture, repository, tables};

const SUB_PATH: &str = "/courses/logic";

/// A server on loopback, which stops when this is dropped.
pub struct Host {
    /// The page's address.
    pub url: String,
    folder: TempDir,
    traffic: Arc<Mutex<Traffic>>,
    _runtime: Runtime,
}

#[derive(Default)]
struct Traffic {
    requested: Vec<String>,
    cut_next: Option<String>,
    stalled: Option<String>,
}

impl Host {
    /// Serves a copy of the built page, with the bundle of the first format version.
    pub fn start() -> Self {
        let (folder, runtime) = (TempDir::new().unwrap(), Runtime::new().unwrap());
        copy_folder(repository("target/site"), &folder);
        copy_folder(tables(), &folder);
        copy_folder(fixture("formats/bundle-1"), folder.path().join("model"));

        let traffic = Arc::default();
        let router = Router::new()
            .nest_service(SUB_PATH, ServeDir::new(&folder))
            .layer(middleware::from_fn_with_state(Arc::clone(&traffic), interfere));
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}{SUB_PATH}/", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, router).into_future());
        Self { url, folder, traffic, _runtime: runtime }
    }

    /// A file that is served, for a test to alter.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Drops the connection in the middle of the next download of `file`.
    pub fn cut_next(&self, file: &str) {
        self.traffic.lock().unwrap().cut_next = Some(file.to_owned());
    }

    /// Never finishes sending `file`.
    pub fn stall(&self, file: &str) {
        self.traffic.lock().unwrap().stalled = Some(file.to_owned());
    }

    /// How many times `file` has been asked for.
    pub fn requests(&self, file: &str) -> usize {
        self.traffic.lock().unwrap().requested.iter().filter(|&requested| requested == file).count()
    }
}

async fn interfere(
    State(traffic): State<Arc<Mutex<Traffic>>>,
    request: Request,
    next: Next,
) -> Response {
    let file = request.uri().path().trim_start_matches(SUB_PATH).trim_start_matches('/').to_owned();
    let (is_cut, is_stalled) = {
        let mut traffic = traffic.lock().unwrap();
        traffic.requested.push(file.clone());
        (traffic.cut_next.take_if(|cut| *cut == file).is_some(), traffic.stalled == Some(file))
    };
    let response = next.run(request).await;
    if is_cut {
        // The pause lets the start go out. A browser that has had nothing asks again by itself.
        let start = stream::iter([Ok(Bytes::from("a start"))]);
        let cut =
            stream::once(sleep(Duration::from_millis(500))).map(|()| Err(io::Error::other("cut")));
        response.map(|_| Body::from_stream(start.chain(cut)))
    } else if is_stalled {
        response.map(|_| Body::from_stream(stream::pending::<io::Result<Bytes>>()))
    } else {
        response
    }
}
