//! The files that the state names, in memory and, for a reload, in the tab's storage.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;

use super::stored;
use crate::state::Attachment;

/// In bytes. No browser gives a tab room for more.
const LARGEST_KEPT: f64 = 5_000_000.0;

thread_local! {
    static FILES: RefCell<Vec<(u32, File)>> = RefCell::default();
}

fn key(part: &str, number: u32) -> String {
    format!("{part} file {number}")
}

/// `on_kept` is told whether the tab had room for it. The `part`'s other files go, but for those `in_use`.
pub fn add(
    part: &'static str,
    file: File,
    in_use: &[u32],
    on_kept: impl FnOnce(bool) + 'static,
) -> Attachment {
    let number = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    let attachment = Attachment { name: file.name(), number };
    FILES.with_borrow_mut(|files| files.push((number, file.clone())));
    let is_used = |name: &str| in_use.iter().any(|&number| key(part, number) == name);
    stored::forget_work(|name| name.starts_with(&format!("{part} file ")) && !is_used(name));
    spawn_local(async move {
        let bytes = match file.size() <= LARGEST_KEPT {
            true => JsFuture::from(file.array_buffer()).await.ok(),
            false => None,
        };
        // The storage takes only text, so each byte is one character.
        let text = bytes.map(|bytes| {
            String::from_iter(Uint8Array::new(&bytes).to_vec().into_iter().map(char::from))
        });
        on_kept(text.is_some_and(|text| stored::keep_work(&key(part, number), &text)));
    });
    attachment
}

pub fn get(part: &str, Attachment { name, number }: &Attachment) -> Option<File> {
    let held = FILES.with_borrow(|files| files.iter().find(|(own, _)| own == number).cloned());
    held.map(|(_, file)| file).or_else(|| {
        let bytes = Vec::from_iter(stored::work(&key(part, *number))?.chars().map(|it| it as u8));
        File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])), name).ok()
    })
}
