//! Loads a bundle once, and classifies from several threads.
//!
//! ```text
//! sequitur export static/roberta --out bundle
//! cargo run -p sequitur --example threads -- bundle
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs, thread};

use sequitur::{Model, Pair};

const PREMISE: &str = "The night ferry carried 40 cars across the strait.";
const HYPOTHESES: [&str; 3] =
    ["A boat carried cars.", "The ferry was empty.", "The ferry was late."];

fn main() -> Result<(), Box<dyn Error>> {
    let bundle = PathBuf::from(env::args_os().nth(1).ok_or("Name a bundle's folder.")?);
    let model = &Model::from_bundle(|file| fs::read(bundle.join(file)))?;

    let verdicts = thread::scope(|scope| {
        let classify =
            |hypothesis| scope.spawn(move || model.classify(&Pair::new(PREMISE, hypothesis)?));
        HYPOTHESES.map(classify).map(|thread| thread.join().expect("classifying does not panic"))
    });
    for (hypothesis, verdict) in HYPOTHESES.iter().zip(verdicts) {
        println!("{hypothesis} {:?}", verdict?.label);
    }
    Ok(())
}
