//! What the page keeps in `localStorage` and `sessionStorage`. Each key ends in the version of its values.

use leptos::prelude::window;
use web_sys::Storage;

use super::history;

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

/// In `sessionStorage`: the entries of the history, and whether a model is loading.
const TAB: &str = "sequitur.tab.v1";
/// There too: the parts of the state, and their files.
const WORK: &str = "sequitur.work.v1";

pub const CHECK_BOXES: [&str; 2] = ["sources", "answer"];
pub const LABEL_BOXES: [&str; 2] = ["choices", "texts"];

/// What this tab has kept under a `name`.
pub fn left_in_tab(name: &str) -> Option<String> {
    tab_storage()?.get_item(&tab_key(TAB, name)).ok()?
}

pub fn leave_in_tab(name: &str, value: &str) {
    put(&tab_key(TAB, name), value);
}

pub fn work(name: &str) -> Option<String> {
    tab_storage()?.get_item(&tab_key(WORK, name)).ok()?
}

/// Whether there was room. Where the storage is refused, a reload starts afresh, as the visitor has chosen.
pub fn keep_work(name: &str, value: &str) -> bool {
    tab_storage().is_none() || put(&tab_key(WORK, name), value)
}

pub fn forget_work(is_done_with: impl Fn(&str) -> bool) {
    forget(WORK, &is_done_with);
}

/// A tab that an earlier release has used has only the texts of a task's boxes, each under its name.
pub fn take_boxes(names: [&str; 2]) -> Option<[String; 2]> {
    let texts = names.map(|name| left_in_tab(name).unwrap_or_default());
    forget(TAB, &|name| names.contains(&name));
    Some(texts).filter(|texts| !texts.concat().is_empty())
}

/// Where the storage is full, the other entries of the history make room.
fn put(key: &str, value: &str) -> bool {
    let put = || tab_storage().is_some_and(|storage| storage.set_item(key, value).is_ok());
    put() || {
        let present = history::entry();
        forget(TAB, &|name| name != present && name.parse::<u64>().is_ok());
        put()
    }
}

fn forget(kind: &str, is_done_with: &dyn Fn(&str) -> bool) {
    let Some(storage) = tab_storage() else { return };
    let prefix = tab_key(kind, "");
    for key in Vec::from_iter((0..).map_while(|index| storage.key(index).ok()?)) {
        if key.strip_prefix(&prefix).is_some_and(is_done_with) {
            _ = storage.remove_item(&key);
        }
    }
}

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// Several sites may share an origin.
fn tab_key(kind: &str, name: &str) -> String {
    format!("{}{kind} {name}", window().location().pathname().unwrap_or_default())
}
