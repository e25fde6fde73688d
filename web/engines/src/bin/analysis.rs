//! The worker for the methods that need the analyser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::transparent::start_analysis();
}
