//! `--task check`: from a user's judged answers to the pairs that a check would read.

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use sequitur::models::{Catalogue, ModelId};
use sequitur::service::CheckInput;
use sequitur::uses::check::{Claim, Source};
use sequitur::{Gold, Label, Pair, Record, Task};
use store::shipped;

use crate::cli::train::settings::Settings;
use crate::data::generated::Generator;
use crate::data::labelled::Labelled;
use crate::finetune::{Origin, TrainingPair};
use crate::report::warnings;

/// If one sentence in so many is in another language than English, the new model has to know those.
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

/// The shipped model that would check most of these `records`.
pub fn checker_of<'a>(records: impl IntoIterator<Item = &'a Record>) -> Result<ModelId> {
    use ModelId::{Deberta, Large, Multilingual};
    let idf = shipped::idf()?;
    let catalogue = Catalogue { models: ModelId::SHIPPED.into(), first_knows_only_english: true };
    let checker = |record: &&Record| {
        let input = CheckInput::new(&record.hypothesis, vec![Source::new("", &record.premise)]);
        Ok(CheckInput { question: record.question.clone(), ..input }.model(&catalogue, &idf)?)
    };
    let all: Vec<_> = Vec::from_iter(records).par_iter().map(checker).collect::<Result<_>>()?;
    let count = |model| all.iter().filter(|&&it| it == model).count();
    Ok(match () {
        () if FEW * count(Multilingual) >= all.len() => Multilingual,
        () if count(Large) > count(Deberta) => Large,
        () => Deberta,
    })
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
    let generator = if checker == ModelId::Multilingual {
        Generator::ForeignRemarks
    } else {
        Generator::Remarks
    };
    let cases =
        generator.generate(own / PAIRS_FOR_A_REMARK, &[], &[], &mut Rng::with_seed(seed.into()))?;
    let example = |(pair, label)| TrainingPair {
        origin: Origin::Generator,
        ..TrainingPair::new(pair, Gold::Label(label))
    };
    Ok(cases.into_iter().map(example).collect())
}

#[cfg(test)]
mod tests {
    use sequitur::{Corpus, ReadOptions};

    use super::*;

    #[test]
    fn training_starts_from_the_model_that_checks_most_rows_unless_some_are_foreign() {
        let checker = |sources: &[&str]| {
            let rows = String::from_iter(sources.iter().map(|source| format!("{source},Yes.\n")));
            let file = format!("premise,hypothesis\n{rows}");
            let corpus = Corpus::read(file.as_bytes(), &ReadOptions::default()).unwrap();
            checker_of(&corpus.records).unwrap()
        };
        let short = "The shop is open.";
        let long = &*short.repeat(400);
        assert_eq!(checker(&[short, short, long]), ModelId::Large);
        assert_eq!(checker(&[short, long, long]), ModelId::Deberta);
        assert_eq!(checker(&[short, short, "A loja não está aberta hoje."]), ModelId::Multilingual);
    }
}
