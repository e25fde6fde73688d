//! Getting the site's own files, and those that the visitor chooses. No address here depends on what the visitor types.

use futures::StreamExt;
use gloo_net::http::Request;
use js_sys::{Reflect, Uint8Array};
use sequitur::{Message, message};
use wasm_bindgen::{JsCast, JsValue};
use wasm_streams::ReadableStream;
use web_sys::{AbortSignal, File, RequestCache};

/// A file, from the browser's HTTP cache if the server says that it is current.
pub async fn revalidated(path: &str) -> Result<Vec<u8>, Message> {
    fetch(path, RequestCache::NoCache, None, Vec::new(), |_| {}).await
}

/// The same, unless it takes more than some `milliseconds`.
pub async fn within(milliseconds: u32, path: &str) -> Result<Vec<u8>, Message> {
    let end = AbortSignal::timeout_with_u32(milliseconds);
    fetch(path, RequestCache::NoCache, Some(&end), Vec::new(), |_| {}).await
}

/// A file of about `size` bytes that the caller will cache itself. `progress` is given the bytes so far.
pub async fn uncached(
    path: &str,
    size: usize,
    progress: impl Fn(usize),
) -> Result<Vec<u8>, Message> {
    // wasm never gives memory back, so a vector that grew by doubling would cost twice its size for good.
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(size)
        .map_err(|_| message!("no-memory", "There is no memory for {file}.", file = path))?;
    fetch(path, RequestCache::NoStore, None, bytes, progress).await
}

pub async fn contents(file: &File) -> Result<Vec<u8>, Message> {
    let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
    let buffer = buffer.map_err(|_| {
        message!(
            "file-has-changed",
            "It has changed since you chose it, or is a folder. Choose the file again."
        )
    })?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// The whole address of one of the site's files.
pub fn address(path: &str) -> String {
    let property = |of: &JsValue, name: &str| Reflect::get(of, &name.into()).unwrap_or_default();
    // A worker that another origin's page has started from a blob is told where the site is.
    let site = property(&js_sys::global(), "site").as_string();
    let own =
        site.or_else(|| property(&property(&js_sys::global(), "location"), "href").as_string());
    let own = own.unwrap_or_default();
    format!("{}/{path}", own.rsplit_once('/').map_or("", |(folder, _)| folder))
}

async fn fetch(
    path: &str,
    cache: RequestCache,
    end: Option<&AbortSignal>,
    mut bytes: Vec<u8>,
    progress: impl Fn(usize),
) -> Result<Vec<u8>, Message> {
    let cut = || {
        message!(
            "download-cut-off",
            "The download of {file} was cut off. Check the connection, and try again.",
            file = path
        )
    };
    let response = Request::get(&address(path))
        .cache(cache)
        .abort_signal(end)
        .send()
        .await
        .map_err(|_| cut())?;
    let Some(body) = response.body().filter(|_| response.ok()) else {
        let status = response.status();
        let remedy = if status >= 500 {
            message!("try-again-later", "Try again later.")
        } else {
            message!("file-missing-on-site", "Put that file beside the page.")
        };
        return Err(message!(
            "server-answered",
            "The server answered {status} for {file}. {remedy}",
            status,
            file = path,
            remedy
        ));
    };
    let mut chunks = ReadableStream::from_raw(body.unchecked_into()).into_stream();
    while let Some(chunk) = chunks.next().await {
        bytes.append(&mut chunk.map_err(|_| cut())?.unchecked_into::<Uint8Array>().to_vec());
        progress(bytes.len());
    }
    Ok(bytes)
}

/// One of the files that `sequitur export` wrote, among those that the visitor chose.
pub async fn exported(files: &[File], name: &str) -> Result<Vec<u8>, Message> {
    let missing = || {
        message!(
            "file-not-chosen",
            "{name} is not among the files. Choose all that “sequitur export” wrote.",
            name
        )
    };
    contents(files.iter().find(|file| file.name() == name).ok_or_else(missing)?).await
}
