//! The page's views.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::page::start();
}
