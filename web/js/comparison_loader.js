// Starts the worker for similarity, or the one for Portuguese.

importScripts("comparison.js");
wasm_bindgen({ module_or_path: "comparison_bg.wasm" }).catch(reportError);
