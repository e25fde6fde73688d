//! The page's views, and the worker for the rules that need no parse. They are one module so that
//! the first verdict takes one download.

fn main() {
    #[cfg(target_arch = "wasm32")]
    match web_sys::window() {
        Some(_) => web::page::start(),
        None => web::workers::transparent::start_rules(),
    }
}
