//! The worker for `relations`, and the one for `svm`.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::transparent::start_comparison();
}
