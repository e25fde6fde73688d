//! What the tools after the linker need of a wasm module.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=Cargo.toml");
    if var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        let argument = match var("CARGO_PKG_NAME").as_deref() {
            // The page is cut in two by these.
            Ok("web") => "--emit-relocs",
            // Stripping a worker of its names would also remove this, which wasm-bindgen reads.
            _ => "--keep-section=target_features",
        };
        println!("cargo::rustc-link-arg-bins={argument}");
        if var("CARGO_PKG_NAME").is_ok_and(|name| name == "engines") {
            // A file that inflates ends this worker, and not the tab.
            println!("cargo::rustc-link-arg-bin=documents=--max-memory={}", 22_888 * 65_536);
        }
    }
}
