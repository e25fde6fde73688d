//! Rows of ours beside the peer's.

pub fn heading(title: &str) {
    println!("\n{title:<44} {:>26} {:>26} {:>6}", "Sequitur", "ONNX Runtime", "ratio");
}

/// Takes each side's measure in turns, after `warm_up` turns that do not count.
pub fn in_turns<const N: usize>(
    [warm_up, turns]: [usize; 2],
    mut measure: impl FnMut(usize) -> f64,
) -> [Vec<f64>; N] {
    let mut samples = [const { Vec::new() }; N];
    for turn in 0..warm_up + turns {
        for (side, samples) in samples.iter_mut().enumerate() {
            samples.extend(Some(measure(side)).filter(|_| turn >= warm_up));
        }
    }
    samples
}

/// Prints each side's median and quartiles, and the ratio of the medians.
pub fn row(name: &str, sides: [&[f64]; 2]) {
    let [ours, peers] = sides.map(|samples| match crate::quartiles(samples) {
        [_, median, _] if samples.len() == 1 => format!("{median:.1}"),
        [low, median, high] => format!("{median:.1} ({low:.1} to {high:.1})"),
    });
    let ratio = median(sides[0]) / median(sides[1]);
    println!("  {name:<42} {ours:>26} {peers:>26} {ratio:>6.2}");
}

pub fn median(samples: &[f64]) -> f64 {
    crate::quartiles(samples)[1]
}
