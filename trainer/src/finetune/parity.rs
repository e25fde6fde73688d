//! PyTorch, burn and the library compute the same function.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sequitur::{Gold, Label, Model, Pair, Task};
use serde::Deserialize;
use store::corpora::TEST_SETS;
use store::published::pretrained;
use store::resources::Resources;

use super::weights::download;
use super::{Hardware, Learner, Split, TrainingPair, TrainingSet};
use crate::data::labelled::Labelled;
use crate::recipe::{Precision, Recipe, Tuning};

/// Pairs, and PyTorch's logits for them one after another.
type Reference = (Vec<Pair>, Vec<f32>);

fn resources() -> Resources {
    Resources::from_environment(false).unwrap()
}

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");

fn tiny(family: &str) -> (String, Reference) {
    let folder = format!("{FIXTURES}/tiny-{family}");
    (folder.clone(), reference(Path::new(&folder).join("reference.jsonl")))
}

fn reference(file: PathBuf) -> Reference {
    #[derive(Deserialize)]
    struct Case {
        premise: String,
        hypothesis: String,
        logits: Vec<f32>,
    }
    let lines = fs::read_to_string(file).unwrap();
    let (mut pairs, mut logits) = Reference::default();
    for case in lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        pairs.push(Pair::new(case.premise, case.hypothesis).unwrap());
        logits.extend(case.logits);
    }
    (pairs, logits)
}

/// Every `stride`th RTE test pair, if PyTorch's logits lie beside the corpora.
fn rte(stride: usize) -> Option<Reference> {
    let data = tests::data()?;
    let file = data.join("../reference/nli-MiniLM2-L6-H768.as-is.json");
    let known: BTreeMap<String, BTreeMap<String, Vec<f32>>> = serde_json::from_slice(
        &fs::read(file).inspect_err(|_| tests::skip("the reference logits")).ok()?,
    )
    .unwrap();
    let (mut pairs, mut logits) = Reference::default();
    for corpus in
        Labelled::open_all(&TEST_SETS, Task::Entailment, &Default::default(), &resources()).unwrap()
    {
        for record in corpus.records.iter().step_by(stride) {
            // PyTorch was given these characters as they are, and our tokenizer makes them plain first.
            if [&record.premise, &record.hypothesis]
                .iter()
                .any(|it| it.contains(['\u{a0}', '\u{ad}']))
            {
                continue;
            }
            pairs.push(record.pair().unwrap());
            logits.extend(&known[&corpus.name.replace('-', "_")][&record.id]);
        }
    }
    Some((pairs, logits))
}

fn exact() -> Recipe {
    Recipe { precision: Precision::F32, ..Recipe::default() }
}

/// The pairs in their order, labelled by turns.
fn set(model: &str, pairs: &[Pair], recipe: &Recipe) -> TrainingSet {
    let labels = [Label::Entailment, Label::Neutral].map(Gold::Label).into_iter().cycle();
    let example = |(pair, gold): (&Pair, _)| TrainingPair::new(pair.clone(), gold);
    let training = pairs.iter().zip(labels).map(example).collect();
    let split = Split { training, held_out: Vec::new(), fold: Vec::new() };
    let recipe = &Recipe { hold: false, ..recipe.clone() };
    TrainingSet::new(
        pretrained(model, true, &resources()).unwrap().0,
        Default::default(),
        &split,
        recipe,
        None,
    )
    .unwrap()
}

fn in_burn(learner: &Learner<'_>) -> Vec<f32> {
    learner.outputs(&Vec::from_iter(&learner.set.training)).unwrap().concat()
}

fn in_library(model: Model, pairs: &[Pair]) -> Vec<f32> {
    pairs.par_iter().flat_map(|pair| model.logits(pair).unwrap()).collect()
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

fn check_default_encoder(stride: usize) {
    let Some(reference) = rte(stride) else {
        return;
    };
    check_published("cross-encoder/nli-MiniLM2-L6-H768", &exact(), reference);
}

fn check_published(model: &str, recipe: &Recipe, (pairs, expected): Reference) {
    let set = set(model, &pairs, recipe);
    let burn = distance(&in_burn(&Learner::new(&set, &Hardware::cpu())), &expected);
    let library = distance(&in_library(set.checkpoint.into(), &pairs), &expected);
    println!("On {} pairs, burn is within {burn:e} and the library {library:e}", pairs.len());
    assert!(burn < 1e-3 && library < 1e-3);
}

#[test]
fn burn_matches_pytorch_whatever_else_is_in_the_batch() {
    for family in ["roberta", "bert", "xlm-roberta", "deberta-v2"] {
        let (model, (pairs, expected)) = tiny(family);
        let set = set(&model, &pairs, &exact());
        let gap = distance(&in_burn(&Learner::new(&set, &Hardware::cpu())), &expected);
        assert!(gap < 1e-4, "{family}: {gap}");
    }
}

#[test]
fn a_merged_adapter_computes_what_was_trained() {
    let tunings = |family| [Tuning::Adapters, Tuning::Full].map(|tuning| (tiny(family), tuning));
    for ((model, (pairs, untrained)), tuning) in
        ["roberta", "deberta-v2"].into_iter().flat_map(tunings)
    {
        let recipe = Recipe { tuning, rate: 0.01, dropout: 0.1, ..exact() };
        let set = set(&model, &pairs, &recipe);
        let hardware = Hardware::cpu();
        let mut learner = Learner::new(&set, &hardware);
        for step in 0..3 {
            learner.step(&Vec::from_iter(&set.training), step).unwrap();
        }
        let trained = in_burn(&learner);
        assert!(distance(&trained, &untrained) > 0.5);

        let adapter = learner.weights.adapter(download(&learner.weights.trained).unwrap(), &set);
        let merged = adapter.merge(set.checkpoint.clone()).unwrap();
        assert!(distance(&in_library(merged.into(), &pairs), &trained) < 1e-4);
    }
}

/// Those of every adapter in a row, once the halves that start at zero have moved.
fn gradients_in(precision: Precision, model: &str, pairs: &[Pair], layers: usize) -> Vec<f32> {
    let hardware = Hardware::cpu();
    let recipe = Recipe { layers: Some(layers), rate: 1e-3, ..exact() };
    let sets = [Precision::F32, precision].map(|precision| Recipe { precision, ..recipe.clone() });
    let sets = sets.map(|recipe| set(model, pairs, &recipe));
    let [mut first, mut second] = sets.each_ref().map(|set| Learner::new(set, &hardware));
    let items = Vec::from_iter(&sets[0].training);
    first.step(&items, 0).unwrap();
    second.weights.trained = first.weights.trained;
    let [once, again] = [(); 2].map(|()| download(&second.gradients(&items, 1).1).unwrap());
    assert!(once == again, "kept states change nothing");
    once.into_values().flatten().collect()
}

#[test]
fn gradients_in_int8_point_where_those_in_f32_do_with_or_without_lower_layers() {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    for (family, layers) in [("roberta", 2), ("bert", 1), ("deberta-v2", 9), ("deberta-v2", 1)] {
        let (model, (pairs, _)) = tiny(family);
        let [exact, rounded] =
            [Precision::F32, Precision::Int8].map(|it| gradients_in(it, &model, &pairs, layers));
        let cosine = dot(&exact, &rounded) / (dot(&exact, &exact) * dot(&rounded, &rounded)).sqrt();
        assert!(exact != rounded && cosine > 0.99, "{family}, {layers} layers: {cosine}");
    }
}

#[test]
fn the_default_encoder_matches_pytorch_on_a_sample() {
    check_default_encoder(10);
}

#[test]
#[ignore = "downloads 290 MB: scripts/test --full"]
fn a_published_deberta_matches_pytorch_on_short_and_long_pairs() {
    let reference = reference(Path::new(FIXTURES).join("deberta-v3-xsmall.jsonl"));
    let recipe = Recipe { max_tokens: 512, micro_batch: Some(2), ..exact() };
    check_published("cross-encoder/nli-deberta-v3-xsmall", &recipe, reference);
}

#[test]
#[ignore = "slow: scripts/test --full"]
fn the_default_encoder_matches_pytorch_on_every_pair() {
    check_default_encoder(1);
}
