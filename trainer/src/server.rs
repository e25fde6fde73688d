//! The page's web server. It serves files, and takes nothing in.

use std::net::TcpListener;
use std::path::Path;

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::http::HeaderValue;
use axum::http::header::CACHE_CONTROL;
use axum::routing::get;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::folder::Files;

/// Serves `files` from memory, and whatever else is asked for from `page`, until it is stopped.
pub fn serve(listener: TcpListener, page: &Path, files: Files) -> Result<()> {
    let mut router = Router::new().fallback_service(ServeDir::new(page));
    for (path, contents) in files {
        let contents = Bytes::from(contents);
        router = router.route(&format!("/{path}"), get(move || async move { contents }));
    }
    // The next `serve` on this port may have another model or a newer page.
    let revalidate = HeaderValue::from_static("no-cache");
    let router = router.layer(SetResponseHeaderLayer::overriding(CACHE_CONTROL, revalidate));

    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?)
    })
}
