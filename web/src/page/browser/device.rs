//! What `start.js` knows of the device.

use sequitur::models::ModelId;
use wasm_bindgen::prelude::*;

use super::catalogue;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isMetered)]
    pub fn is_metered() -> bool;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isSmall)]
    pub fn is_small() -> bool;
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = isStored)]
    async fn is_folder_stored(folder: &str) -> JsValue;
}

/// Whether the browser has every file of a model.
pub async fn is_stored(model: ModelId) -> bool {
    let folder = if model == catalogue::first() {
        "model".to_owned()
    } else {
        format!("encoders/{}", model.name())
    };
    is_folder_stored(&folder).await.is_truthy()
}
