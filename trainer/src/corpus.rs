//! A file of pairs, named by its path, by `-` for standard input, or by a known name.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sequitur::unstable::sha256;
use sequitur::{Label, Pair, Record, read_rte};

use crate::folder;
use crate::resources::Resources;

pub const DEV_SETS: [&str; 3] = ["rte1-dev", "rte2-dev", "rte3-dev"];
pub const TEST_SETS: [&str; 3] = ["rte1-test", "rte2-test", "rte3-test"];

pub struct Corpus {
    /// As the user gave it.
    pub name: String,
    pub sha256: String,
    pub records: Vec<Record>,
}

impl Corpus {
    pub fn open(name: &str, resources: &Resources) -> Result<Self> {
        let bytes = read(name, resources)?;
        let records = read_rte(&bytes).with_context(|| format!("Cannot read {name} as RTE XML"))?;
        Ok(Self { name: name.to_owned(), sha256: sha256(&bytes), records })
    }

    pub fn open_all(names: &[impl AsRef<str>], resources: &Resources) -> Result<Vec<Self>> {
        names.iter().map(|name| Self::open(name.as_ref(), resources)).collect()
    }

    /// Every pair with its gold label. To skip one would bend a figure, so a bad one is an error.
    pub fn labelled(&self) -> Result<Vec<(Pair, Label)>> {
        let labelled = |record: &Record| {
            let advice =
                "It has no label. Give it entailment=\"YES\" or \"NO\"; predict needs none.";
            anyhow::Ok((record.pair()?, record.gold.clone().context(advice)?))
        };
        let located =
            |record| labelled(record).with_context(|| format!("{}, pair {}", self.name, record.id));
        self.records.iter().map(located).collect()
    }
}

fn read(name: &str, resources: &Resources) -> Result<Vec<u8>> {
    let path = Path::new(name);
    let known = [DEV_SETS, TEST_SETS].concat();
    if name == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).context("Cannot read standard input")?;
        Ok(bytes)
    } else if path.exists() {
        folder::read(path)
    } else if known.contains(&name) {
        resources.file("rte", &format!("{}.xml", name.replace('-', "_")))
    } else {
        bail!("There is no file {name}. Give a path, or one of {}.", known.join(", "))
    }
}
