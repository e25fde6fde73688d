// Starts the worker for the methods that need a parse.

importScripts(`${self.site ?? ""}analysis.js`);
wasm_bindgen({ module_or_path: `${self.site ?? ""}analysis_bg.wasm` }).catch(reportError);
