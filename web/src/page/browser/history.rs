//! The tab's history. An entry has only a name, under which the tab's own storage has its texts.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type History;
    #[wasm_bindgen(thread_local_v2, js_name = history)]
    static HISTORY: History;
    #[wasm_bindgen(method, getter)]
    fn state(this: &History) -> JsValue;
    // A browser refuses both when they come too fast.
    #[wasm_bindgen(method, catch, js_name = pushState)]
    fn push_state(this: &History, state: &str, title: &str, address: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = replaceState)]
    fn replace_state(this: &History, state: &str, title: &str) -> Result<(), JsValue>;
}

/// The name of the present entry.
pub fn entry() -> String {
    HISTORY.with(|history| {
        history.state().as_string().unwrap_or_else(|| {
            let name = new_name();
            _ = history.replace_state(&name, "");
            name
        })
    })
}

/// Begins a new entry, so that Back undoes the change that follows.
pub fn push() {
    _ = HISTORY.with(|history| history.push_state(&new_name(), "", &page_address()));
}

/// Without the fragment, which may have the texts of a link.
pub fn page_address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

fn new_name() -> String {
    js_sys::Math::random().to_bits().to_string()
}
