//! The routes of `serve --api`. Nothing here logs what a request holds.

mod access;
mod hugging_face;
mod openapi;
mod queue;

use std::sync::Arc;
use std::time::Duration;

pub use access::Access;
use anyhow::Result;
use axum::Router;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use queue::Queue;
use sequitur::Message;
use sequitur::models::ModelId;
use sequitur::service::{self, BadRequest, Cancellation, ErrorFields};
use serde_json::{Value, json};
use store::documents::{Documents, Reach};
use store::host::Service;
use store::models::{self, Models};
use store::resources::Resources;

use crate::data::documents::documents;

/// In bytes.
const LARGEST_BODY: usize = 8_000_000;
/// In one request.
const MOST_TEXTS: usize = 1000;
/// How long a body may take to arrive.
const PATIENCE: Duration = Duration::from_secs(30);

struct Api {
    service: Service,
    /// It reads only what a request has in itself, and keeps none of that.
    documents: Documents,
    access: Access,
    queue: Queue,
}

/// Why a request gets no answer.
struct Refusal(StatusCode, Message);

impl Refusal {
    fn new(status: StatusCode, message: impl Into<Message>) -> Self {
        Self(status, message.into())
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        let unavailable = |error| Self::new(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}"));
        error.downcast::<BadRequest>().map_or_else(unavailable, Self::from)
    }
}

impl From<BadRequest> for Refusal {
    fn from(BadRequest(message): BadRequest) -> Self {
        Self(StatusCode::BAD_REQUEST, message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let advice = match self.0 {
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, "1")),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            _ => None,
        };
        let mut response = (self.0, as_json(json!(ErrorFields::from(self.1)))).into_response();
        response
            .headers_mut()
            .extend(advice.map(|(name, it)| (name, HeaderValue::from_static(it))));
        response
    }
}

/// For every method of the task that `models` are for, which is entailment unless they say otherwise.
pub fn service(models: &[String], resources: &Resources) -> Result<Service> {
    let mut models = Models::open(models)?;
    let spec = models.spec(resources)?.unwrap_or_default();
    let mut methods = spec.methods();
    let further = [ModelId::Deberta, ModelId::Large, ModelId::Multilingual].map(ModelId::name);
    methods.extend(further.into_iter().filter(|_| spec.is_usual()).map(models::method));
    models.service(&methods, resources)
}

/// The routes, with the `page` at every other address.
pub fn router(service: Service, access: Access, page: Router) -> Result<Router> {
    let documents = documents(Reach::Under(Vec::new()), None)?;
    let api = Arc::new(Api { service, documents, access, queue: Queue::new() });
    Ok(Router::new()
        .route("/health", get(async || as_json(json!({ "status": "ok" }))))
        .route("/openapi.json", get(async || as_json(openapi::description())))
        .route("/v1/{kind}", post(own))
        .route("/models/{method}", post(|api, Path(name), it| for_client(api, Some(name), it)))
        .route("/", post(|api, it| for_client(api, None, it)).fallback_service(page.clone()))
        .fallback_service(page)
        .layer(middleware::from_fn_with_state(api.clone(), only_for_own_site))
        .with_state(api))
}

fn as_json(body: impl ToString) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

async fn only_for_own_site(
    api: State<Arc<Api>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    api.access.check_site(request.headers())?;
    Ok(next.run(request).await)
}

async fn own(
    State(api): State<Arc<Api>>,
    Path(kind): Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    if !service::Request::JOBS.contains(&kind.as_str()) {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "See /openapi.json for the routes."));
    }
    let work =
        move |Api { service, documents, .. }: &Api, body: &[u8], cancellation: &Cancellation| {
            let request = service::Request::parse(&kind, body)?;
            check_count(request.size())?;
            Ok(json!(service.answer(request, documents, cancellation)?))
        };
    submit(api, request, work).await
}

async fn for_client(
    State(api): State<Arc<Api>>,
    method: Option<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let agent = request.headers().get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
    let shape = hugging_face::Shape::read_by(agent.unwrap_or_default());
    let work = move |Api { service, .. }: &Api, body: &[u8], cancellation: &Cancellation| {
        let request = hugging_face::Request::parse(body)?;
        check_count(request.size())?;
        Ok(request.answer(service, service.method(method.as_deref())?, shape, cancellation)?)
    };
    submit(api, request, work).await
}

fn check_count(texts: usize) -> Result<(), Refusal> {
    let message = format!("A request may have {MOST_TEXTS} pairs, rows or texts. Send several.");
    if texts > MOST_TEXTS {
        Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message))
    } else {
        Ok(())
    }
}

/// A request has its place in the queue before its body is read, which bounds the memory of all together.
async fn submit(
    api: Arc<Api>,
    request: Request,
    work: impl FnOnce(&Api, &[u8], &Cancellation) -> Result<Value, Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    api.access.check_key(request.headers())?;
    let full = || Refusal::new(StatusCode::TOO_MANY_REQUESTS, "The queue is full. Try again.");
    let place = api.queue.join().ok_or_else(full)?;
    let body = read(request).await?;
    let outcome = place.run(move |cancellation| work(&api, &body, cancellation)).await;
    let failed = || Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "The work on it failed.");
    Ok(as_json(outcome.ok_or_else(failed)??))
}

async fn read(request: Request) -> Result<Bytes, Refusal> {
    let message = format!("The body is over the limit of {LARGEST_BODY} bytes.");
    let too_large = Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message);
    let length = request.headers().get(header::CONTENT_LENGTH);
    if length.and_then(|it| it.to_str().ok()?.parse::<u64>().ok()) > Some(LARGEST_BODY as u64) {
        return Err(too_large);
    }
    match tokio::time::timeout(PATIENCE, to_bytes(request.into_body(), LARGEST_BODY)).await {
        Ok(body) => body.map_err(|_| too_large),
        Err(_) => {
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "The body did not arrive in time."))
        }
    }
}
