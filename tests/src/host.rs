//! A plain static host for the page: under a sub-path, with no special headers, and at times faulty.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{fs, io};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use sequitur::storage::sha256;
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tokio::time::sleep;
use tower_http::services::ServeDir;

use crate::{Shell, copy_folder, fixture, repository};

const SUB_PATH: &str = "/courses/logic";
const MODEL: &str = "formats/bundle-2";

/// The site that most tests want. Copying it is much quicker than making it again.
static USUAL_SITE: LazyLock<PathBuf> = LazyLock::new(|| {
    let shell = Shell::isolated();
    let kept = repository("target/test-site");
    write_site(&shell, &fixture(MODEL), &[]);
    fs::remove_dir_all(&kept).ok();
    copy_folder(shell.path("site"), &kept);
    kept
});

/// A server on loopback, which stops when this is dropped.
pub struct Host {
    /// The page's address.
    pub url: String,
    shell: Shell,
    traffic: Arc<Mutex<Traffic>>,
    _runtime: Runtime,
}

#[derive(Default)]
struct Traffic {
    requested: Vec<String>,
    cut_next: Option<String>,
    stalled: Vec<String>,
    is_shared: bool,
}

impl Host {
    /// Serves what `site` writes with a small bundle in the form that ships.
    pub fn start() -> Self {
        let shell = Shell::isolated();
        copy_folder(&*USUAL_SITE, shell.path("site"));
        Self::serve(shell)
    }

    /// The same, with more arguments for `site`.
    pub fn with(arguments: &[&str]) -> Self {
        Self::of(&fixture(MODEL), arguments)
    }

    /// The same, with another bundle.
    pub fn of(model: &str, arguments: &[&str]) -> Self {
        let shell = Shell::isolated();
        write_site(&shell, model, arguments);
        Self::serve(shell)
    }

    fn serve(shell: Shell) -> Self {
        let traffic = Arc::default();
        let router = Router::new()
            .nest_service(SUB_PATH, ServeDir::new(shell.path("site")))
            .layer(middleware::from_fn_with_state(Arc::clone(&traffic), interfere));
        let (origin, runtime) = on_loopback(router);
        Self { url: format!("{origin}{SUB_PATH}/"), shell, traffic, _runtime: runtime }
    }

    /// Puts another site in this one's place.
    pub fn update(&self, arguments: &[&str]) {
        fs::remove_dir_all(self.path("")).unwrap();
        write_site(&self.shell, &fixture(MODEL), arguments);
    }

    /// Gives the site a bundle as the encoder of this name.
    pub fn offer(&self, encoder: &str, bundle: &str) {
        copy_folder(bundle, self.path(&format!("encoders/{encoder}")));
        let offered =
            fs::read_dir(self.path("encoders")).unwrap().map(|it| it.unwrap().file_name());
        let mut models = Vec::from_iter(offered.map(|name| name.into_string().unwrap()));
        // A site with a model of its own has no other for English.
        let first =
            if models.iter().any(|it| it == "deberta") { "roberta" } else { "custom-model" };
        models.push(first.to_owned());
        self.change_catalogue("models", json!(models));
    }

    /// Has the site say of its first model what it says of the one that ships.
    pub fn know_only_english(&self) {
        self.change_catalogue("first_knows_only_english", json!(true));
    }

    fn change_catalogue(&self, field: &str, value: Value) {
        let path = self.path("models.json");
        let old = fs::read_to_string(&path).unwrap();
        let mut catalogue: Value = old.parse().unwrap();
        catalogue[field] = value;
        let new = catalogue.to_string();
        fs::write(path, &new).unwrap();
        // The service worker keeps only what has the hash that its list gives.
        let [old, new] = [old, new].map(|text| sha256(text.as_bytes()));
        let list = fs::read_to_string(self.path("files.js")).unwrap();
        fs::write(self.path("files.js"), list.replace(&old, &new)).unwrap();
    }

    /// Lets the pages of any origin read the site.
    pub fn share(&self) {
        self.traffic.lock().unwrap().is_shared = true;
    }

    /// Every file that has been asked for.
    pub fn requested(&self) -> BTreeSet<String> {
        self.traffic.lock().unwrap().requested.iter().cloned().collect()
    }

    /// A file that is served, for a test to alter.
    pub fn path(&self, file: &str) -> PathBuf {
        self.shell.path("site").join(file)
    }

    /// Drops the connection in the middle of the next download of `file`.
    pub fn cut_next(&self, file: &str) {
        self.traffic.lock().unwrap().cut_next = Some(file.to_owned());
    }

    /// Never finishes sending `file`.
    pub fn stall(&self, file: &str) {
        self.traffic.lock().unwrap().stalled.push(file.to_owned());
    }

    /// How many times `file` has been asked for.
    pub fn requests(&self, file: &str) -> usize {
        self.traffic.lock().unwrap().requested.iter().filter(|&requested| requested == file).count()
    }
}

/// Serves `router` on a free port, until the runtime is dropped. The text is its origin.
pub fn on_loopback(router: Router) -> (String, Runtime) {
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, router).into_future());
    (origin, runtime)
}

fn write_site(shell: &Shell, model: &str, arguments: &[&str]) {
    shell.json(&[&["site", "--out", "site", "--model", model], arguments].concat());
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
        (traffic.cut_next.take_if(|cut| *cut == file).is_some(), traffic.stalled.contains(&file))
    };
    let mut response = next.run(request).await;
    if traffic.lock().unwrap().is_shared {
        response.headers_mut().insert("access-control-allow-origin", "*".parse().unwrap());
    }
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
