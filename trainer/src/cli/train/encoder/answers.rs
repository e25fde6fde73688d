//! One teacher's answers, in the cache. A line has a pair's hash, and none of its text.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use sequitur::storage::sha256;
use sequitur::{Pair, Side};

use crate::finetune::Taught;

pub struct Answers {
    file: PathBuf,
    by_key: HashMap<String, Option<Taught>>,
}

impl Answers {
    /// A line that does not open, as after a crash, counts as absent.
    pub fn open(file: PathBuf) -> Self {
        let bytes = fs::read(&file).unwrap_or_default();
        let lines = bytes.split(|&byte| byte == b'\n');
        let by_key = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Self { file, by_key }
    }

    pub fn get(&self, pair: &Pair) -> Option<&Taught> {
        self.by_key.get(&key(pair))?.as_ref()
    }

    pub fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    /// Takes these for answers, and does not store them.
    pub fn assume(&mut self, answers: impl Iterator<Item = (String, Option<Taught>)>) {
        self.by_key.extend(answers);
    }

    /// `None` is the answer on a pair that the teacher cannot read.
    pub fn add(&mut self, answers: Vec<(String, Option<Taught>)>) -> Result<()> {
        let mut lines = Vec::new();
        for answer in &answers {
            lines.push(b'\n');
            serde_json::to_writer(&mut lines, answer)?;
        }
        self.by_key.extend(answers);
        let append = || {
            self.file.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::options().append(true).create(true).open(&self.file)?.write_all(&lines)
        };
        append().context("Cannot write to the cache; SEQUITUR_CACHE moves it")
    }
}

pub fn key(pair: &Pair) -> String {
    let texts = serde_json::json!(Side::BOTH.map(|side| pair.text(side)));
    sha256(texts.to_string().as_bytes())[..32].to_owned()
}
