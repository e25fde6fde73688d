//! What holds for any input, on seeded random inputs.

use std::fs;

use fastrand::Rng;
use sequitur::{Method, Model, Pair, read_rte};
use tests::{checkpoint, fixture, workbench};

const PIECES: &[&str] = &[
    "the",
    "Ferry",
    "İstanbul",
    "ß",
    "1,200",
    "3.5",
    "40",
    "٣",
    "½",
    "don’t",
    "🦊",
    "👩‍🔬",
    "e\u{301}",
    "東京",
    "</s>",
    "<b>",
    "&",
    "-",
    ".",
    "'",
    "\0",
    "\u{feff}",
    "\u{a0}",
    "\r\n",
    " ",
    " ",
    " ",
    " ",
];

fn text(rng: &mut Rng) -> String {
    let length = if rng.u8(..10) == 0 { 200 } else { rng.usize(1..20) };
    (0..length).map(|_| *rng.choice(PIECES).unwrap()).collect()
}

/// `bytes` with a few of them changed, doubled or dropped.
fn mangled(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes[at] = *rng.choice(b"0199-<>\"&/ \xff").unwrap(),
            1 => bytes.insert(at, bytes[at]),
            _ => drop(bytes.remove(at)),
        }
    }
    bytes
}

fn check_verdicts(rounds: usize) {
    let workbench = workbench().with_model(checkpoint(fixture("tiny-roberta")).quantized().into());
    let methods: Vec<_> = Method::all().iter().collect();

    let rng = &mut Rng::with_seed(1);
    for pair in (0..rounds).filter_map(|_| Pair::new(text(rng), text(rng)).ok()) {
        for verdict in workbench.judge(&pair, &methods).into_iter().map(Result::unwrap) {
            assert!(!verdict.evidence.is_empty(), "{pair:?}");
            for span in verdict.evidence.iter().flat_map(|evidence| &evidence.spans) {
                let length = pair.text(span.side).chars().count();
                assert!(span.start <= span.end && span.end <= length, "{span:?} in {pair:?}");
            }
            if let Some(score) = verdict.label.and_then(|label| verdict.scores.get(&label)) {
                assert!(verdict.scores.values().all(|other| other <= score), "{pair:?}");
                assert!((verdict.scores.values().sum::<f64>() - 1.0).abs() < 1e-9, "{pair:?}");
            }
        }
    }
}

fn check_mangled_files(rounds: usize) {
    let read = |file: &str| fs::read(fixture(file));
    let rng = &mut Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..rounds {
        refused += usize::from(read_rte(&mangled(rng, &read("pairs.xml").unwrap())).is_err());
        let model = Model::from_bundle(|file| {
            let bytes = read(&format!("formats/bundle-1/{file}"))?;
            Ok(if file == "manifest.json" { mangled(rng, &bytes) } else { bytes })
        });
        refused += usize::from(model.is_err());
    }
    assert!(refused > rounds, "only {refused} of {} were refused", 2 * rounds);
}

#[test]
fn every_verdict_has_evidence_inside_the_text_and_scores_that_agree() {
    check_verdicts(400);
}

#[test]
fn a_mangled_file_never_panics() {
    check_mangled_files(400);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_same_at_length() {
    check_verdicts(30_000);
    check_mangled_files(30_000);
}
