// Starts the worker that reads PDF and the files of office programs.

importScripts("documents.js");
wasm_bindgen({ module_or_path: "documents_bg.wasm" }).catch(reportError);
