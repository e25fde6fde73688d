//! Training data that is drawn from several files and generators, each by its weight.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use fastrand::Rng;
use sequitur::storage::sha256;
use sequitur::{Gold, Side};
use store::corpora::GENERATED;

use super::generated::{Generator, is_of_document};
use super::labelled::Labelled;

/// Sources with their weights.
pub struct Mix {
    files: Vec<(String, f64)>,
    generators: Vec<(Generator, f64)>,
}

impl FromStr for Mix {
    type Err = anyhow::Error;

    /// As in `a.csv=3,b.csv=1,generated:unrelated=0.5`.
    fn from_str(text: &str) -> Result<Self> {
        let mut mix = Self { files: Vec::new(), generators: Vec::new() };
        for entry in text.split(',') {
            let (name, weight) = entry.rsplit_once('=').unwrap_or((entry, "1"));
            let weight = weight.trim().parse().ok().filter(|weight| (0.0..=1e9).contains(weight));
            let weight = weight.with_context(|| format!("give {name} a weight of 0 or more"))?;
            match name.trim().strip_prefix(GENERATED) {
                Some(generator) => mix.generators.push((generator_named(generator)?, weight)),
                None => mix.files.push((name.trim().to_owned(), weight)),
            }
        }
        ensure!(mix.total_weight() > 0.0, "give some source a weight above 0");
        mix.generators.sort_by_key(|&(generator, _)| generator);
        Ok(mix)
    }
}

impl Mix {
    pub fn files(&self) -> Vec<String> {
        self.files.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Each source's share of `total` pairs, or of as many as the `files` have. A file that is too
    /// short for its share is repeated. One of weight 0 only gives the generators their texts.
    /// What is used of each file goes through `complete`, which gives every pair a gold.
    pub fn draw<G: Clone>(
        &self,
        files: Vec<Labelled<G>>,
        total: Option<usize>,
        seed: u32,
        mut complete: impl FnMut(Labelled<G>) -> Result<Labelled<Gold>>,
    ) -> Result<Vec<Labelled<Gold>>> {
        let total = total.unwrap_or_else(|| files.iter().map(|file| file.pairs.len()).sum());
        ensure!(total > 0, "This mix has no file. Say how many pairs to make, with --draw.");
        let share = |weight: f64| (total as f64 * weight / self.total_weight()).round() as usize;
        let mut rng = Rng::with_seed(seed.into());

        let mut corpus = Vec::new();
        let mut documents = Vec::new();
        let mut drawn = Vec::new();
        for (mut file, &(_, weight)) in files.into_iter().zip(&self.files) {
            let mut order = Vec::from_iter(0..file.pairs.len());
            rng.fork().shuffle(&mut order);
            let count = if weight > 0.0 { share(weight) } else { order.len() };
            let used = || order.iter().cycle().take(count);
            file.pairs = used().map(|&index| file.pairs[index].clone()).collect();
            file.records = used().map(|&index| file.records[index].clone()).collect();
            let mut file = complete(file)?;
            for case in file
                .pairs
                .iter()
                .filter_map(|(pair, gold)| Some((pair.clone(), gold.label()?.clone())))
            {
                let is_document = weight == 0.0 && is_of_document(&case);
                if is_document { &mut documents } else { &mut corpus }.push(case);
            }
            if weight == 0.0 {
                file.pairs.clear();
                file.records.clear();
            }
            drawn.push(file);
        }
        for &(generator, weight) in &self.generators {
            let name = format!("{GENERATED}{generator}");
            let pairs = generator.generate(share(weight), &corpus, &documents, &mut rng.fork());
            let pairs = pairs.with_context(|| format!("Cannot use {name}"))?;
            if generator.has_templates() {
                corpus.extend(pairs.clone());
            }
            let texts = pairs.iter().flat_map(|(pair, _)| Side::BOTH.map(|side| pair.text(side)));
            drawn.push(Labelled {
                name,
                sha256: sha256(Vec::from_iter(texts).join("\n").as_bytes()),
                credit: None,
                pairs: pairs.into_iter().map(|(pair, label)| (pair, Gold::Label(label))).collect(),
                records: Vec::new(),
            });
        }
        ensure!(drawn.iter().any(|file| !file.pairs.is_empty()), "The mix is empty. Raise --draw.");
        Ok(drawn)
    }

    fn total_weight(&self) -> f64 {
        let of_files: f64 = self.files.iter().map(|(_, weight)| weight).sum();
        of_files + self.generators.iter().map(|(_, weight)| weight).sum::<f64>()
    }
}

fn generator_named(name: &str) -> Result<Generator> {
    Generator::from_str(name, true).map_err(|_| {
        let known = Vec::from_iter(Generator::value_variants().iter().map(Generator::to_string));
        anyhow!("there is no generator {name:?}; they are {}", known.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use sequitur::ReadOptions;

    use super::*;
    use crate::data::input::Input;

    fn file(word: &str, rows: usize) -> Labelled<Gold> {
        let rows = String::from_iter((0..rows).map(|row| format!("{word}{row},{word},neutral\n")));
        let text = format!("premise,hypothesis,label\n{rows}");
        Labelled::open(&Input::known(word, text.into_bytes()), &ReadOptions::default()).unwrap()
    }

    #[test]
    fn each_source_gives_its_share_whatever_its_size() {
        let mix: Mix = "long=1, short=2, spare=0, generated:unrelated=1".parse().unwrap();
        let files = vec![file("long", 100), file("short", 4), file("spare", 5)];
        let drawn = mix.draw(files, Some(40), 0, Ok).unwrap();
        let sizes = Vec::from_iter(drawn.iter().map(|file| (file.name.as_str(), file.pairs.len())));
        assert_eq!(sizes, [("long", 10), ("short", 20), ("spare", 0), ("generated:unrelated", 10)]);
    }

    #[test]
    fn a_wrong_mix_is_named() {
        let cases = [("a=-1", "0 or more"), ("a=0", "above 0"), ("generated:odd=1", "quantities")];
        for (text, expected) in cases {
            let message = text.parse::<Mix>().err().unwrap().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
