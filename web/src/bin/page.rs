//! The page's views, and the worker for the rules that need no parse. They are one module so that
//! the first verdict takes one download.

fn main() {
    #[cfg(target_arch = "wasm32")]
    match web_sys::window() {
        Some(_) => web::page::start(|| Box::pin(async { later::parts().await.ok() })),
        None => web::workers::transparent::start_rules(),
    }
}

/// The cut is marked here and not in the library, where every worker would link what it exports.
#[cfg(target_arch = "wasm32")]
mod later {
    use wasm_split_helpers::{SplitLoaderError, wasm_split};
    use web::page::parts::{Draw, draw};

    #[wasm_split(page_parts, fallible)]
    pub fn parts() -> Result<Draw, SplitLoaderError> {
        Ok(draw)
    }
}
