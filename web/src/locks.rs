//! Web Locks. A browser says nothing when it kills a worker, but it does free that worker's locks.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], catch)]
    fn request(name: &str, granted: &JsValue) -> Result<js_sys::Promise, JsValue>;
}

/// Takes the lock once it is free, and holds it until the promise, if any, settles. On plain http
/// there are no locks, and nothing happens.
pub fn when_free(name: &str, granted: impl FnOnce() -> Option<js_sys::Promise> + 'static) {
    request(name, &Closure::once_into_js(granted)).ok();
}
