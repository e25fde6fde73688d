//! Where the tests' files are.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use sequitur::encoder::{Architecture, Checkpoint, Pretrained, Tensors};
use sequitur::{Corpus, Pair, ReadOptions, Record};
use serde::Deserialize;
use serde_json::Value;

/// The folders of small random classifiers, one of each family.
pub const TINY_MODELS: [&str; 4] =
    ["tiny-roberta", "tiny-bert", "tiny-xlm-roberta", "tiny-deberta-v2"];

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// A path under `tests/fixtures`, as a command takes it.
pub fn fixture(path: &str) -> String {
    format!("{}/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Says that this test is skipped for want of something, even where the harness hides what a test prints.
pub fn skip(wanted: &str) {
    let test = thread::current().name().unwrap_or_default().to_owned();
    io::stderr().write_all(format!("\nSKIPPED {test}: it needs {wanted}.\n").as_bytes()).unwrap();
}

/// The value of a variable without which this test is skipped.
pub fn needed(variable: &str) -> Option<OsString> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.ok_or_else(|| skip(variable)).ok()
}

/// The folder of corpora, for a test that needs it.
pub fn data() -> Option<PathBuf> {
    Some(repository("").join(needed("SEQUITUR_DATA")?))
}

/// Whether there is one, for a test that does more with it.
pub fn has_data() -> bool {
    env::var_os("SEQUITUR_DATA").is_some_and(|path| !path.is_empty())
}

/// The records of a file in the folder of corpora, if there is one.
pub fn records(file: &str) -> Option<Vec<Record>> {
    Some(
        Corpus::read(File::open(data()?.join(file)).unwrap(), &ReadOptions::default())
            .unwrap()
            .records,
    )
}

/// Reads a Hugging Face folder.
pub fn checkpoint(folder: impl AsRef<Path>) -> Checkpoint {
    let read = |file: &str| sequitur::Result::Ok(fs::read(folder.as_ref().join(file)).unwrap());
    Pretrained::read(read, true).unwrap().with_own_head().unwrap()
}

/// The tiny RoBERTa's tokenizer and labels, with seeded weights that are wide enough to be compact.
pub fn made_up_checkpoint() -> Checkpoint {
    let tiny = |file: &str| fs::read(fixture(&format!("tiny-roberta/{file}"))).unwrap();
    let mut config: Value = serde_json::from_slice(&tiny("config.json")).unwrap();
    for (field, size) in
        [("hidden_size", 256), ("intermediate_size", 384), ("num_attention_heads", 4)]
    {
        config[field] = size.into();
    }
    let architecture: Architecture = serde_json::from_value(config.clone()).unwrap();
    let mut tensors = Tensors::default();
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, shape) in architecture.tensors(3) {
        let mean = f32::from(name.ends_with("LayerNorm.weight"));
        let values = (0..shape.iter().product()).map(|_| mean + 0.2 * (rng.f32() - rng.f32()));
        tensors.insert(name, &shape, values.collect());
    }
    let read = |file: &str| match file {
        "config.json" => sequitur::Result::Ok(config.to_string().into_bytes()),
        "tokenizer.json" => Ok(tiny(file)),
        _ => Ok(tensors.write_for_pytorch()),
    };
    Pretrained::read(read, true).unwrap().with_own_head().unwrap()
}

/// A pair, and what `transformers` made of it with the tiny model.
#[derive(Deserialize)]
pub struct Case {
    /// The first text.
    pub premise: String,
    /// The second text.
    pub hypothesis: String,
    /// The tokens, after truncation.
    pub ids: Vec<u32>,
    /// For neutral, contradiction and entailment.
    pub logits: Vec<f32>,
}

impl Case {
    /// The two texts.
    pub fn pair(&self) -> Pair {
        Pair::new(&self.premise, &self.hypothesis).unwrap()
    }
}

/// The pairs of `pairs.xml`, then one with odd characters and three that are too long.
pub fn cases() -> Vec<Case> {
    cases_of("tiny-roberta")
}

/// The same, for any of [`TINY_MODELS`].
pub fn cases_of(model: &str) -> Vec<Case> {
    let lines = fs::read_to_string(fixture(&format!("{model}/reference.jsonl"))).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Copies a folder with all that is under it.
pub fn copy_folder(from: impl AsRef<Path>, to: impl AsRef<Path>) {
    fs::create_dir_all(&to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.as_ref().join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(entry.path(), copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// The id of each message in one of the page's Fluent files, and the variables that it uses.
pub fn fluent_messages(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    let text = fs::read_to_string(repository(&format!("web/locales/{name}.ftl"))).unwrap();
    let name = |rest: &str| rest.split(' ').next().unwrap().to_owned();
    let entries = text.replace("\n ", " ");
    let entries = entries
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" = "));
    entries.map(|(id, text)| (id.to_owned(), text.split('$').skip(1).map(name).collect())).collect()
}
