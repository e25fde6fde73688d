// Starts the worker for similarity, for Portuguese or for grammar.

importScripts("comparison.js");
wasm_bindgen({ module_or_path: "comparison_bg.wasm" }).catch(reportError);
