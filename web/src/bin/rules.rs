//! The worker for the rules that need no parse.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::workers::transparent::start_rules();
}
