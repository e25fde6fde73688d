//! The site's small files, which the page can do without.

use serde::de::DeserializeOwned;

/// A file that `sequitur site` makes. A site without it just lacks what it is for.
pub async fn optional_file<T: DeserializeOwned + Default>(path: &str) -> T {
    optional_text(path).await.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub async fn optional_text(path: &str) -> Option<String> {
    gloo_net::http::Request::get(path).send().await.ok()?.text().await.ok()
}
