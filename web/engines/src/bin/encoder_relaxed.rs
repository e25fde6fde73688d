//! The worker for RoBERTa, in a browser that has relaxed SIMD.

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        sequitur::unstable::Kernel::try_relaxed(web::workers::now);
        web::workers::encoder::start();
    }
}
