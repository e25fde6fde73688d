//! How a message crosses between the page and a worker, and how the page learns that the worker is gone.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], catch)]
    fn request(name: &str, granted: &JsValue) -> Result<js_sys::Promise, JsValue>;
}

/// A browser says nothing when it kills a worker, but it does free that worker's Web Locks.
///
/// Takes the lock once it is free, and holds it until the promise, if any, settles. On plain http
/// there are no locks, and nothing happens.
pub fn when_free(name: &str, granted: impl FnOnce() -> Option<js_sys::Promise> + 'static) {
    request(name, &Closure::once_into_js(granted)).ok();
}

pub fn encode(message: &impl Serialize) -> JsValue {
    serde_json::to_string(message).expect("messages are plain data").into()
}

/// `None` for a message that is not ours, or is from another release's script.
pub fn decode<T: DeserializeOwned>(message: &JsValue) -> Option<T> {
    serde_json::from_str(&message.as_string()?).ok()
}
