//! The worker that most visitors download: for a browser that has relaxed SIMD, and a model that needs no analyser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        sequitur::unstable::Kernel::try_relaxed(web::workers::now);
        web::workers::encoder::start(None);
    }
}
