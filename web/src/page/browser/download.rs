//! Handing the visitor a file.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlAnchorElement, Url};

pub fn download(name: &str, text: &str) {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).unwrap_throw();
    let link: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&blob).unwrap_throw());
    link.set_download(name);
    link.click();
}
