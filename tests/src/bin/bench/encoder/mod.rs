//! The shipped models beside ONNX Runtime in int8: the same weights, pairs and threads, turn about.

pub mod browser;
pub mod gpu;
pub mod native;
mod table;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use sequitur::{Model, Side};
use serde_json::{Value, json};
use tests::{Outcome, Shell, repository};

const TOKENS: [usize; 3] = [32, 64, 256];

/// A working folder with our `bundle`, and with the same model as ONNX files in `peer`.
struct Sides {
    shell: Shell,
    model: Model,
}

impl Sides {
    fn new(encoder: &str) -> Self {
        let shell = Shell::connected();
        let name = format!("shipped:{encoder}");
        shell.json(&["export", &name, "--out", "bundle"]);
        shell.json(&["export", &name, "--out", "peer", "--format", "hf"]);
        let model = Model::from_bundle(|file| fs::read(shell.path("bundle").join(file))).unwrap();
        let sides = Self { shell, model };
        let converted = Outcome::of(sides.python("to_onnx.py").arg("peer"));
        assert_eq!(converted.status, Some(0), "{}", converted.stderr);
        sides
    }

    fn python(&self, script: &str) -> Command {
        let mut python = Command::new(peers().join("bin/python"));
        python.arg(repository("tests/peers").join(script)).current_dir(self.shell.path(""));
        python
    }

    /// A pair of so many tokens, as the peer's scripts take it.
    fn sample(&self, tokens: usize) -> Value {
        let pair = self.model.sample(tokens).unwrap();
        let ids = self.model.tokenizer().encode(&pair).unwrap().ids;
        assert_eq!(ids.len(), tokens);
        let [premise, hypothesis] = Side::BOTH.map(|side| pair.text(side));
        json!({ "premise": premise, "hypothesis": hypothesis, "ids": ids })
    }
}

/// Where ONNX Runtime is installed, for Python and for the web.
fn peers() -> PathBuf {
    env::var_os("PEERS").expect("scripts/bench installs the peers").into()
}
