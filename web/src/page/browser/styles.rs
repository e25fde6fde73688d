//! Styles that come in a wasm module. The page's policy forbids a `<style>` element, and allows this.

use js_sys::{Array, Reflect};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = CSSStyleSheet)]
    type Sheet;

    #[wasm_bindgen(constructor, js_class = CSSStyleSheet)]
    fn new() -> Sheet;

    #[wasm_bindgen(method, js_class = CSSStyleSheet, js_name = replaceSync)]
    fn replace(this: &Sheet, rules: &str);
}

/// Has these `rules` follow those of the page's own style sheet.
pub fn adopt(rules: &str) {
    let sheet = Sheet::new();
    sheet.replace(rules);
    Reflect::set(&document(), &"adoptedStyleSheets".into(), &Array::of1(&sheet)).unwrap_throw();
}
