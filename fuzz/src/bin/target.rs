//! Runs the target that `FUZZ_TARGET` names under libFuzzer. `scripts/fuzz` builds and starts it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<&fuzz::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
    fuzz::TARGETS.iter().find(|target| target.name == name).expect("it is one of TARGETS")
});

libfuzzer_sys::fuzz_target!(
    init: {
        // libFuzzer starts from the files of the folder that it is given.
        let corpus = std::path::PathBuf::from(std::env::args_os().nth(1).expect("a folder is given"));
        for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
            std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("the folder can be written");
        }
    },
    |bytes: &[u8]| {
        (TARGET.check)(bytes);
    }
);
