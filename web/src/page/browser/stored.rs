//! What the page keeps in `localStorage` and `sessionStorage`. Each key ends in the version of its values.

use js_sys::Reflect;
use leptos::prelude::window;
use web_sys::Storage;

pub const ENGINE: &str = "sequitur.engine.v1";
pub const THEME: &str = "sequitur.theme.v1";
pub const PAIRS: &str = "sequitur.pairs.v1";
/// `wanted` once the visitor has agreed to the download, and `loading` while the model loads.
pub const MODEL: &str = "sequitur.model.v1";

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Whether it was kept. Where storage is refused or full, a choice lasts for this visit.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// What this tab had, if the page was reloaded or gone back to.
pub fn left_in_tab() -> Option<String> {
    let navigation = window().performance()?.get_entries_by_type("navigation").get(0);
    let kind = Reflect::get(&navigation, &"type".into()).ok()?.as_string()?;
    let storage = window().session_storage().ok()?.filter(|_| kind != "navigate")?;
    storage.get_item(&tab_key()).ok()?
}

pub fn leave_in_tab(value: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        // Where it is refused or full, a reload starts afresh.
        _ = storage.set_item(&tab_key(), value);
    }
}

/// Several sites may share an origin.
fn tab_key() -> String {
    format!("{}sequitur.tab.v1", window().location().pathname().unwrap_or_default())
}
