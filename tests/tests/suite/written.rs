//! The data in `trainer/written` is as its README says, and its dev parts are apart from what is trained on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use tests::repository;

const KINDS: &str =
    "paraphrase inference detail question belief absence citation structure sum talk";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    genre: String,
    language: String,
    sources: Vec<String>,
    answer: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    question: Option<String>,
    language: Option<String>,
    sentences: Vec<BTreeMap<String, String>>,
}

fn cases(part: &str) -> Vec<Case> {
    let files = fs::read_dir(repository(&format!("trainer/written/checking/{part}"))).unwrap();
    let read =
        |path| toml::from_str::<BTreeMap<String, Vec<Case>>>(&fs::read_to_string(path).unwrap());
    files.flat_map(|file| read(file.unwrap().path()).unwrap().remove("case").unwrap()).collect()
}

#[test]
fn each_sentence_has_a_kind_and_a_label_and_only_faults_are_marked() {
    for case in cases("train").into_iter().chain(cases("dev")) {
        assert!(!case.genre.is_empty() && !case.sources.is_empty());
        for Answer { question, language, sentences } in case.answer {
            for language in language.iter().chain([&case.language]) {
                assert!(["en", "es", "de", "pt", "fr", "it"].contains(&language.as_str()));
            }
            for mut versions in sentences {
                let kind = versions.remove("kind").unwrap();
                assert!(KINDS.split(' ').any(|known| known == kind), "{kind}");
                assert!(question.is_some() || !["question", "belief"].contains(&kind.as_str()));
                match Vec::from_iter(versions.keys().map(String::as_str))[..] {
                    ["talk"] => assert_eq!(kind, "talk"),
                    ["supported" | "contradicted" | "unsupported"]
                    | ["contradicted" | "miscited", "supported"]
                    | ["supported", "unsupported"] => assert_ne!(kind, "talk"),
                    _ => panic!("{versions:?}"),
                }
                for (label, text) in versions {
                    let marks = String::from_iter(text.matches(['⟦', '⟧']));
                    assert_eq!(marks.is_empty(), label == "supported" || label == "talk", "{text}");
                    assert_eq!(marks.replace("⟦⟧", ""), "", "{text}");
                }
            }
        }
    }
}

#[test]
fn nothing_that_models_are_chosen_or_scored_by_is_also_trained_on() {
    let sources = |part| BTreeSet::from_iter(cases(part).into_iter().flat_map(|case| case.sources));
    assert!(sources("train").is_disjoint(&sources("dev")));
    let premises = |path: &str| {
        let text = fs::read_to_string(repository(&format!("trainer/{path}"))).unwrap();
        let premise = |line: &str| line.split_once('\t').unwrap().0.to_lowercase();
        BTreeSet::from_iter(text.lines().skip(1).map(premise))
    };
    for other in ["written/pairs/dev.tsv", "src/cli/train/encoder/general.tsv"] {
        assert!(premises("written/pairs/train.tsv").is_disjoint(&premises(other)), "{other}");
    }
}
