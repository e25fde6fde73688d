//! What the page keeps in `localStorage` and `sessionStorage`. Each key ends in the version of its values.

use leptos::prelude::window;
use web_sys::Storage;

pub const ENGINE: &str = "sequitur.engine.v1";
pub const THEME: &str = "sequitur.theme.v1";
pub const PAIRS: &str = "sequitur.pairs.v1";
/// It is set once the visitor has agreed to the download, and the page has outlived that.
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

/// What this tab has kept under a `name`.
pub fn left_in_tab(name: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(&(tab_prefix() + name)).ok()?
}

/// Where the store is full, the tab's other values make room. Where it is refused, a reload starts afresh.
pub fn leave_in_tab(name: &str, value: &str) {
    let Ok(Some(storage)) = window().session_storage() else { return };
    let prefix = tab_prefix();
    let put = || storage.set_item(&format!("{prefix}{name}"), value);
    if put().is_err() {
        let keys = Vec::from_iter((0..).map_while(|index| storage.key(index).ok()?));
        for key in keys.iter().filter(|key| key.starts_with(&prefix)) {
            _ = storage.remove_item(key);
        }
        _ = put();
    }
}

/// Several sites may share an origin.
fn tab_prefix() -> String {
    format!("{}sequitur.tab.v1 ", window().location().pathname().unwrap_or_default())
}
