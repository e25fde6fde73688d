//! Handing the visitor a file.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlAnchorElement, Url};

pub fn download(name: &str, text: &str) {
    download_bytes(name, text.as_bytes());
}

pub fn download_bytes(name: &str, bytes: &[u8]) {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence(&parts).unwrap_throw();
    let link: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&blob).unwrap_throw());
    link.set_download(name);
    link.click();
}
