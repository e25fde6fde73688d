//! The data in `trainer/written` is as its README says, and its dev parts are apart from what is trained on.

use std::collections::BTreeSet;
use std::fs;

use tests::{WrittenAnswer, repository, written_cases, written_remarks};

const KINDS: &str =
    "paraphrase inference detail question belief absence citation structure sum talk";

#[test]
fn each_sentence_has_a_kind_and_a_label_and_only_faults_are_marked() {
    for case in written_cases("train").into_iter().chain(written_cases("dev")) {
        assert!(!case.genre.is_empty() && !case.sources.is_empty());
        for WrittenAnswer { question, language, sentences } in case.answer {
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
    let sources =
        |part| BTreeSet::from_iter(written_cases(part).into_iter().flat_map(|case| case.sources));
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

#[test]
fn each_remark_has_a_kind_and_a_sentence() {
    for [_, kind, _, sentence] in ["train", "dev"].into_iter().flat_map(written_remarks) {
        assert!(
            ["talk", "silence", "claim"].contains(&kind.as_str()) && !sentence.is_empty(),
            "{sentence}"
        );
    }
}
