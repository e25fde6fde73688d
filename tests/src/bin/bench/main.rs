//! Times Sequitur beside its peers, in one run. `scripts/bench` runs it.

mod accuracy;
mod analysis;
mod api;
mod checking;
mod encoder;
mod labels;
mod page;
mod prover;
mod quality;
mod reasons;
mod training;
mod uses;

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let parts: [(&str, fn()); 18] = [
        ("native", encoder::native::run),
        ("browser", encoder::browser::run),
        ("gpu", encoder::gpu::run),
        ("analysis", analysis::run),
        ("transparent", analysis::transparent),
        ("prover", prover::run),
        ("page", page::run),
        ("training", training::run),
        ("uses", uses::run),
        ("api", api::run),
        ("quality", quality::run),
        ("labels", labels::few),
        ("examples", labels::many),
        ("checking", checking::written),
        ("answers", checking::public),
        ("spans", checking::spans),
        ("reasons", reasons::run),
        ("accuracy", accuracy::run),
    ];
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run();
        }
    }
}

/// Prints the median and the quartiles of times in milliseconds, and returns the median.
fn report(name: &str, times: &[f64]) -> f64 {
    let [low, median, high] = quartiles(times);
    println!("  {name:<26} {median:>5.0} ({low:.0} to {high:.0})");
    median
}

fn quartiles(samples: &[f64]) -> [f64; 3] {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| sorted[sorted.len() * quarter / 4])
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = std::time::Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
