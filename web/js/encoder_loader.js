// Starts an encoder's worker. It is built twice, since a browser without relaxed SIMD refuses a module
// that has any. Only the plain build has the analyser, which a visitor's own model may need.

// A module of one function, which applies `i8x16.relaxed_swizzle` to its argument.
const PROBE = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 6, 1, 96, 1, 123, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 11, 1, 9, 0, 32, 0, 32, 0, 253, 128, 2, 11],
);
const isRelaxed = WebAssembly.validate(PROBE) && self.name !== "own-model";
const engine = (self.site ?? "") + (isRelaxed ? "encoder_relaxed" : "encoder");
importScripts(`${engine}.js`);
wasm_bindgen({ module_or_path: `${engine}_bg.wasm` }).catch(reportError);
