//! A file's labelled pairs, to train on or to measure against.

use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use sequitur::{Corpus, Label, Pair, ReadOptions, Record};
use sha2::{Digest, Sha256};

use crate::input::Input;
use crate::remarks::{self, Ids};
use crate::resources::Resources;

pub struct Labelled {
    /// As the user gave it.
    pub name: String,
    pub sha256: String,
    pub pairs: Vec<(Pair, Label)>,
    /// The record behind each pair.
    pub records: Vec<Record>,
}

impl Labelled {
    pub fn open_all(
        names: &[impl AsRef<str>],
        options: &ReadOptions,
        resources: &Resources,
    ) -> Result<Vec<Self>> {
        names
            .iter()
            .map(|name| Self::open(&Input::find(name.as_ref(), resources)?, options))
            .collect()
    }

    /// Rows without a label are counted and left out. To leave out a broken one would bend a
    /// figure, so that is an error.
    fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let (name, mut bytes) =
            (&input.name, Hashing { inner: input.bytes()?, hash: Sha256::new() });
        let corpus = Corpus::read(&mut bytes, options).with_context(|| input.failure())?;
        remarks::print(name, &corpus.notes);
        Ids::from_iter(corpus.records.iter().map(|record| &record.id)).warn(name);

        let (total, mut pairs, mut records) = (corpus.records.len(), Vec::new(), Vec::new());
        for record in corpus.records {
            match (record.gold.clone(), record.pair()) {
                (Some(gold), _) if !gold.is_of_entailment() => {
                    bail!("{name} {}", other_task(&gold))
                }
                (Some(gold), Ok(pair)) => pairs.push((pair, gold)),
                (Some(_), Err(error)) | (None, Err(error @ sequitur::Error::Corpus { .. })) => {
                    return Err(error).with_context(|| format!("{name}, pair {}", record.id));
                }
                (None, _) => continue,
            }
            records.push(record);
        }
        ensure!(
            !pairs.is_empty(),
            "{name} has no labels. Name their column with --label; predict needs none."
        );
        if pairs.len() < total {
            remarks::print(
                name,
                [format!(
                    "{} of {total} pairs have no agreed label, and are left out.",
                    total - pairs.len()
                )],
            );
        }
        Ok(Self {
            name: name.clone(),
            sha256: format!("{:x}", bytes.hash.finalize()),
            pairs,
            records,
        })
    }
}

fn other_task(gold: &Label) -> &'static str {
    match gold {
        Label::Paraphrase | Label::NotParaphrase => {
            "is labelled for paraphrase, and the methods judge entailment. To measure them on it even so, \
             map its labels, as in --labels 1=entailment,0=not_entailment."
        }
        _ => "has single sentences, and the methods judge pairs.",
    }
}

/// Hashes what passes through it.
struct Hashing<R> {
    inner: R,
    hash: Sha256,
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&length| self.hash.update(&buffer[..length]))
    }
}
