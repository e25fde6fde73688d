//! The worker for the transparent methods.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::methods::start();
}
