//! Every target, on its seeds and on seeded random changes to them.

use std::panic::catch_unwind;

use fastrand::Rng;
use fuzz::TARGETS;

const PIECES: &[&str] = &[
    "İ", "ß", "1,200", "3.5", "0", "9", "-", "٣", "½", "n’t", "🦊", "👩‍🔬", "e\u{301}", "東京",
    "</s>", "<", ">", "&", ".", "'", "\"", ",", ";", "\t", "\0", "\u{feff}", "\u{a0}", "\r\n",
    "\n", " ", " and ", " that ", "{", "[",
];

/// `bytes` with a few stretches changed, doubled, dropped or added.
fn mangled(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let stretch = start..bytes.len().min(start + rng.usize(..12));
        let replacement = match rng.u8(..5) {
            0 => vec![rng.u8(..)],
            1 => bytes[stretch.clone()].repeat(2),
            2 => Vec::new(),
            _ => rng.choice(PIECES).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(stretch, replacement);
    }
    bytes
}

#[test]
fn every_seed_is_accepted_and_no_change_to_one_panics() {
    for target in &TARGETS {
        let rng = &mut Rng::with_seed(1);
        let seeds = (target.seeds)();
        assert!(seeds.iter().all(|seed| (target.check)(seed)), "{}", target.name);
        for _ in 0..400 {
            let seed = rng.choice(&seeds).unwrap();
            let input = mangled(rng, seed);
            let outcome = catch_unwind(|| (target.check)(&input));
            assert!(outcome.is_ok(), "{} on {}", target.name, input.escape_ascii());
        }
    }
}
