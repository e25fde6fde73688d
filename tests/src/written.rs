//! The data for checking in `trainer/written`, and what a checker makes of its dev parts.

use std::collections::BTreeMap;
use std::fs;

use rayon::prelude::*;
use sequitur::Model;
use sequitur::uses::check::{CheckedSentence, Checker, Claim, Source};
use serde::Deserialize;

use crate::repository;

/// Some sources, with what a chatbot might say of them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenCase {
    /// Such as "returns policy".
    pub genre: String,
    /// Its tag.
    pub language: String,
    /// They are cited by their order.
    pub sources: Vec<String>,
    /// Each is about all the sources.
    pub answer: Vec<WrittenAnswer>,
}

/// What a chatbot might say of a case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenAnswer {
    /// A summary has none.
    pub question: Option<String>,
    /// If it is not that of its sources.
    pub language: Option<String>,
    /// Each has its `kind`, and its versions under their labels.
    pub sentences: Vec<BTreeMap<String, String>>,
}

/// One version of a written sentence, and its check.
pub struct Judged {
    /// What judging it takes.
    pub kind: String,
    /// As its writer says.
    pub is_faulty: bool,
    /// It may have been read as several.
    pub sentences: Vec<CheckedSentence>,
}

fn files(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(repository(&format!("trainer/written/{folder}"))).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    let name = |path: &std::path::Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    paths.iter().map(|path| (name(path), fs::read_to_string(path).unwrap())).collect()
}

/// Those of the `part` "train" or "dev".
pub fn written_cases(part: &str) -> Vec<WrittenCase> {
    let read = |text: &str| toml::from_str::<BTreeMap<String, Vec<WrittenCase>>>(text).unwrap();
    let files = files(&format!("checking/{part}"));
    files.iter().flat_map(|(_, text)| read(text).remove("case").unwrap()).collect()
}

/// The same for remarks: each one's file, kind, question and sentence.
pub fn written_remarks(part: &str) -> Vec<[String; 4]> {
    let mut rows = Vec::new();
    for (name, text) in files(&format!("remarks/{part}")) {
        let row = |line: &str| {
            Vec::from_iter([&*name].into_iter().chain(line.split('\t')).map(str::to_owned))
        };
        rows.extend(text.lines().skip(1).map(|line| <[String; 4]>::try_from(row(line)).unwrap()));
    }
    rows
}

/// The dev sentences that are all in English, or else the others. Each is checked after the sound ones before it in its answer.
pub fn judged_dev(model: &Model, in_english: bool) -> Vec<Judged> {
    let judge = |case: &WrittenCase| {
        let sources = case
            .sources
            .iter()
            .zip(1..)
            .map(|(text, number)| Source::new(format!("{number}"), text));
        let checker = Checker::new(model, &Vec::from_iter(sources)).unwrap().for_labels();
        let is_english =
            |it: &WrittenAnswer| it.language.iter().chain([&case.language]).all(|tag| tag == "en");
        let mut all = Vec::new();
        for answer in case.answer.iter().filter(|answer| is_english(answer) == in_english) {
            let mut before = String::new();
            for versions in &answer.sentences {
                for (label, text) in versions.iter().filter(|(key, _)| *key != "kind") {
                    let whole = before.clone() + &text.replace(['⟦', '⟧'], "");
                    let question = answer.question.as_deref().unwrap_or_default();
                    let claims = Claim::all_in_reply(question, &whole).unwrap();
                    let own = claims.iter().filter(|it| it.unjudged().end > before.chars().count());
                    all.push(Judged {
                        kind: versions["kind"].clone(),
                        is_faulty: label != "supported" && label != "talk",
                        sentences: own.map(|claim| checker.judge(model, claim).unwrap()).collect(),
                    });
                }
                let sound = versions.get("supported").or(versions.get("talk"));
                before.extend(sound.map(|text| format!("{text}\n\n")));
            }
        }
        all
    };
    written_cases("dev").par_iter().flat_map(judge).collect()
}
