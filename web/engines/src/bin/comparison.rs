//! The workers of the page's other tasks.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::comparison::start();
}
