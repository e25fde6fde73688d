//! The worker for any encoder, in any browser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::encoder::start(Some(|model, analyser| {
        Ok(model.with_analyser(sequitur::Analyser::from_bytes(analyser)?))
    }));
}
