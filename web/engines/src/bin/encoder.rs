//! The worker for RoBERTa.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::encoder::start();
}
