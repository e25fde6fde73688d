//! Times Sequitur beside its peers, in one run. `scripts/bench` runs it.

mod analysis;
mod encoder;
mod page;
mod prover;
mod training;

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let parts: [(&str, fn()); 5] = [
        ("encoder", encoder::run),
        ("analysis", analysis::run),
        ("prover", prover::run),
        ("page", page::run),
        ("training", training::run),
    ];
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run();
        }
    }
}

/// Prints the median and the quartiles of times in milliseconds, and returns the median.
fn report(name: &str, times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| times[times.len() * quarter / 4]);
    println!("  {name:<26} {median:>5.0} ({low:.0} to {high:.0})");
    median
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
