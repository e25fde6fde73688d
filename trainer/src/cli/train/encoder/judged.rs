//! `--task check`: from a user's judged answers to the pairs that a check would read.

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use sequitur::models::{Catalogue, ModelId, Reading};
use sequitur::uses::check::Claim;
use sequitur::{Gold, Label, Pair, Record, Task};
use store::shipped;

use crate::cli::train::settings::Settings;
use crate::data::generated::Generator;
use crate::data::labelled::Labelled;
use crate::finetune::{Origin, TrainingPair};
use crate::report::warnings;

/// If one pair in so many is in another language than English, the new model has to know those.
const FEW: usize = 20;
/// For so many of the user's pairs, one is added that keeps the model able to tell talk from a claim.
const PAIRS_FOR_A_REMARK: usize = 4;

/// A pair for each sentence of a `file` whose label is known. A faulty answer of several sentences does not say which is at fault.
pub fn sentences(mut file: Labelled<Gold>) -> Result<Labelled<Gold>> {
    file.check_is_of(Task::Entailment)?;
    let is_sound = |gold: &Gold| gold.label() == Some(&Label::Entailment);
    let pairs_of = |((_, gold), record): (&(Pair, Gold), &Record)| {
        let question = record.question.as_deref().unwrap_or_default();
        let claims = Claim::all_in_reply(question, &record.hypothesis).unwrap_or_default();
        let pairs = Vec::from_iter(claims.iter().filter_map(|it| it.pair_with(&[&record.premise])));
        let is_known = pairs.len() == 1 || is_sound(gold);
        let row = |pair| ((pair, gold.clone()), record.clone());
        Vec::from_iter(pairs.into_iter().filter(|_| is_known).map(row))
    };
    let rows: Vec<_> = file.pairs.par_iter().zip(&file.records).map(pairs_of).collect();
    let left_out = rows.iter().filter(|row| row.is_empty()).count();
    let remark = format!(
        "{left_out} of {} answers are faulty, and are not one sentence. Give each sentence a row and a label",
        rows.len()
    );
    (file.pairs, file.records) = rows.into_iter().flatten().unzip();
    let has_faults = file.pairs.iter().any(|(_, gold)| !is_sound(gold));
    ensure!(left_out == 0 || has_faults, "{}: {remark}.", file.name);
    if left_out > 0 {
        warnings::print(&file.name, [format!("{remark}. They are left out.")]);
    }
    Ok(file)
}

/// The shipped model that would check such `examples`.
pub fn checker_of(examples: &[TrainingPair]) -> Result<ModelId> {
    let idf = shipped::idf()?;
    let english = Catalogue { models: vec![ModelId::Deberta], first_knows_only_english: true };
    let is_foreign =
        |it: &&TrainingPair| english.bars(ModelId::Deberta, Reading::Pair(&it.pair), &idf);
    let foreign = examples.par_iter().filter(is_foreign).count();
    Ok(if FEW * foreign >= examples.len() { ModelId::Multilingual } else { ModelId::Deberta })
}

/// What a run has unless the user says otherwise.
pub fn usual_settings(checker: ModelId) -> Result<Settings> {
    let info = checker.info();
    Settings::from_toml(&format!(
        "model = 'shipped:{}'\nmax_tokens = {}\nlayers = 6",
        info.name, info.window
    ))
}

/// Those to train on beside so many `own` pairs.
pub fn remarks(checker: ModelId, own: usize, seed: u32) -> Result<Vec<TrainingPair>> {
    let generator =
        if checker == ModelId::Deberta { Generator::Remarks } else { Generator::ForeignRemarks };
    let cases =
        generator.generate(own / PAIRS_FOR_A_REMARK, &[], &[], &mut Rng::with_seed(seed.into()))?;
    let example = |(pair, label)| TrainingPair {
        origin: Origin::Generator,
        ..TrainingPair::new(pair, Gold::Label(label))
    };
    Ok(cases.into_iter().map(example).collect())
}
