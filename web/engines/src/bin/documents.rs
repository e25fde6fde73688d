//! The worker that reads PDF and the files of office programs.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::documents::start(|bytes| Ok(serde_json::json!(sequitur_import::import(bytes)?)));
}
