//! PyTorch, burn and the library compute the same function.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use burn::optim::AdamWConfig;
use burn::tensor::Device;
use rayon::prelude::*;
use sequitur::unstable::Checkpoint;
use sequitur::{Label, Model, Pair};
use serde::Deserialize;

use super::batches::{Batch, examples};
use super::layers::Loader;
use super::objective;
use super::roberta::Roberta;
use crate::commands::train::DEFAULT_ENCODER;
use crate::corpus::Labelled;
use crate::input::TEST_SETS;
use crate::models::pretrained;
use crate::resources::Resources;

const TINY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/tiny-roberta");

/// Pairs, and PyTorch's logits for them one after another.
type Reference = (Vec<Pair>, Vec<f32>);

fn resources() -> Resources {
    Resources::from_environment(false).unwrap()
}

fn tiny() -> (Checkpoint, Reference) {
    #[derive(Deserialize)]
    struct Case {
        premise: String,
        hypothesis: String,
        logits: Vec<f32>,
    }
    let lines = fs::read_to_string(Path::new(TINY).join("reference.jsonl")).unwrap();
    let (mut pairs, mut logits) = Reference::default();
    for case in lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        pairs.push(Pair::new(case.premise, case.hypothesis).unwrap());
        logits.extend(case.logits);
    }
    (pretrained(TINY, &resources()).unwrap().0, (pairs, logits))
}

/// Every `stride`th RTE test pair, if PyTorch's logits lie beside the corpora.
fn rte(stride: usize) -> Option<Reference> {
    let data = env::var_os("SEQUITUR_DATA")?;
    let file = Path::new(&data).join("../reference/nli-MiniLM2-L6-H768.as-is.json");
    let known: BTreeMap<String, BTreeMap<String, Vec<f32>>> =
        serde_json::from_slice(&fs::read(file).ok()?).unwrap();
    let (mut pairs, mut logits) = Reference::default();
    for corpus in Labelled::open_all(&TEST_SETS, &Default::default(), &resources()).unwrap() {
        for record in corpus.records.iter().step_by(stride) {
            pairs.push(record.pair().unwrap());
            logits.extend(&known[&corpus.name.replace('-', "_")][&record.id]);
        }
    }
    Some((pairs, logits))
}

fn network(checkpoint: &Checkpoint, device: &Device) -> Roberta {
    Roberta::new(Loader { checkpoint, device, rank: 4, rng: &mut fastrand::Rng::with_seed(0) })
}

/// The pairs in one padded batch, all labelled as entailments.
fn batch(pairs: &[Pair], checkpoint: &Checkpoint, device: &Device) -> Batch {
    let labelled: Vec<_> = pairs.iter().map(|pair| (pair.clone(), Label::Entailment)).collect();
    let examples = examples("test", &labelled, checkpoint).unwrap();
    Batch::new(&Vec::from_iter(&examples), checkpoint, device)
}

fn in_burn(checkpoint: &Checkpoint, pairs: &[Pair]) -> Vec<f32> {
    let device = Device::flex();
    let network = network(checkpoint, &device);
    let logits =
        |pairs| network.logits(&batch(pairs, checkpoint, &device)).try_into_vec_as::<f32>();
    pairs.chunks(4).flat_map(|pairs| logits(pairs).unwrap()).collect()
}

fn in_library(checkpoint: Checkpoint, pairs: &[Pair]) -> Vec<f32> {
    let model = Model::from(checkpoint);
    pairs.par_iter().flat_map(|pair| model.logits(pair).unwrap()).collect()
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

fn check_default_encoder(stride: usize) {
    let Some((pairs, expected)) = rte(stride) else {
        return eprintln!("Skipped: there are no reference logits beside SEQUITUR_DATA.");
    };
    let (checkpoint, _) = pretrained(DEFAULT_ENCODER, &resources()).unwrap();
    let burn = distance(&in_burn(&checkpoint, &pairs), &expected);
    let library = distance(&in_library(checkpoint, &pairs), &expected);
    println!("On {} pairs, burn is within {burn:e} and the library {library:e}", pairs.len());
    assert!(burn < 1e-3 && library < 1e-3);
}

#[test]
fn burn_matches_pytorch_whatever_the_padding() {
    let (checkpoint, (pairs, expected)) = tiny();
    assert!(distance(&in_burn(&checkpoint, &pairs), &expected) < 1e-4);
}

#[test]
fn a_merged_adapter_computes_what_was_trained() {
    let (checkpoint, (pairs, untrained)) = tiny();
    let device = Device::flex().autodiff();
    let (mut network, batch) = (network(&checkpoint, &device), batch(&pairs, &checkpoint, &device));
    let mut optimizer = AdamWConfig::new().init();
    for _ in 0..3 {
        let loss = objective::losses(network.logits(&batch), batch.target.clone()).mean();
        let gradients = objective::clipped_gradients(&loss, &network);
        network = optimizer.step(0.01, network, gradients);
    }
    let adapter = network.adapter().unwrap();
    assert!(adapter.0.values().all(|update| update.up.iter().any(|&up| up != 0.0)));

    let trained: Vec<f32> = network.logits(&batch).try_into_vec_as().unwrap();
    assert!(distance(&trained, &untrained) > 0.5);
    assert!(distance(&in_library(adapter.merge(checkpoint).unwrap(), &pairs), &trained) < 1e-4);
}

#[test]
fn the_default_encoder_matches_pytorch_on_a_sample() {
    check_default_encoder(10);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_default_encoder_matches_pytorch_on_every_pair() {
    check_default_encoder(1);
}
