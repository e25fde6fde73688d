//! The page's routes. They serve one folder and some files from the cache, and take nothing in.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use store::resources::Resources;
use tower_http::compression::predicate::{NotForContentType, Predicate};
use tower_http::compression::{CompressionLayer, DefaultPredicate};
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_header::SetResponseHeaderLayer;

use super::on_demand::{ENCODERS_FOLDER, OnDemand};

/// The files of the folder `site`, and those that are made on demand.
pub fn router(site: &std::path::Path, resources: &Resources) -> Result<Router> {
    // Weights gain too little from compression to be worth it.
    let is_compressed =
        DefaultPredicate::new().and(NotForContentType::const_new("application/octet-stream"));
    let on_demand = OnDemand::new(site, resources)?;
    let mut router = Router::new();
    for file in on_demand.tables() {
        let name = file.to_owned();
        let table = |State(site): State<Arc<OnDemand>>, it| send(move || site.table(&name), it);
        router = router.route(&format!("/{file}"), get(table));
    }
    Ok(router
        .route(&format!("/{ENCODERS_FOLDER}/{{encoder}}/{{file}}"), get(encoder_file))
        .with_state(Arc::new(on_demand))
        .fallback_service(ServeDir::new(site))
        .layer(CompressionLayer::new().compress_when(is_compressed))
        // The next `serve` on this port may have another model or a newer page.
        .layer(SetResponseHeaderLayer::overriding(
            CACHE_CONTROL,
            HeaderValue::from_static("no-cache"),
        )))
}

async fn encoder_file(
    State(encoders): State<Arc<OnDemand>>,
    Path((encoder, file)): Path<(String, String)>,
    request: Request,
) -> Response {
    send(move || encoders.path(&encoder, &file), request).await
}

/// The file at the path that `make` gives, which can take minutes.
async fn send(
    make: impl FnOnce() -> Result<Option<PathBuf>> + Send + 'static,
    request: Request,
) -> Response {
    let response = async {
        let path = tokio::task::spawn_blocking(make).await??;
        anyhow::Ok(match path {
            Some(path) => ServeFile::new(path).try_call(request).await?.into_response(),
            None => StatusCode::NOT_FOUND.into_response(),
        })
    };
    response.await.unwrap_or_else(|error| {
        eprintln!("warning: A visitor asked for a file that cannot be had. {error:#}");
        StatusCode::SERVICE_UNAVAILABLE.into_response()
    })
}
