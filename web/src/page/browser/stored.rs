//! What the page keeps in `localStorage`. Each key ends in the version of its values.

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
