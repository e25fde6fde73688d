//! The page in Portuguese: nothing is missing, and a lesson can be taken.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use sequitur::uses::Lesson;
use sequitur::{Method, Pair, Resource, Taxonomy};
use serde_json::Value;
use tests::{Host, Page, assert_says, fixture, fluent_messages, repository, workbench};

fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            fs::read_to_string(path).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
        }
    }
}

#[test]
fn every_message_that_the_page_asks_for_is_in_both_languages() {
    let source = sources(&repository("web/src/page"))
        .replace("( \"", "(\"")
        .replace("say!(\"step\", number = 2)", "");
    let calls = source
        .match_indices("t(\"")
        .filter(|(at, _)| !source[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_'));
    let calls = calls.chain(source.match_indices("say!(\""));
    let asked = BTreeSet::from_iter(
        calls.map(|(at, call)| source[at + call.len()..].split('"').next().unwrap()),
    );
    let english = BTreeMap::from_iter(["en", "parts.en"].into_iter().flat_map(fluent_messages));
    let portuguese = fluent_messages("pt");
    assert_eq!(asked, english.keys().map(String::as_str).collect());
    for (id, variables) in &english {
        assert_eq!(portuguese.get(id), Some(variables), "{id}");
    }
}

#[test]
fn the_first_download_asks_for_no_message_of_the_later_parts() {
    let entries =
        fs::read_dir(repository("web/src/page")).unwrap().map(|entry| entry.unwrap().path());
    let early = entries
        .filter(|path| !["files.rs", "folds", "uses"].iter().any(|late| path.ends_with(late)));
    let source = String::from_iter(early.map(|path| sources(&path)));
    for id in fluent_messages("parts.en").keys() {
        assert!(!source.contains(&format!("\"{id}\"")), "{id}");
    }
}

#[test]
fn every_method_feature_and_example_has_its_portuguese() {
    let shown = Method::all().iter().filter(|method| !method.needs(Resource::LanguageModel));
    let shown = shown.filter(|method| method.name() != "large");
    let mut names = Vec::from_iter(shown.map(|method| format!("method {}", method.name())));
    let taxonomy = Taxonomy::from_bytes(&fs::read(fixture("formats/taxonomy-1.bin")).unwrap());
    let pair = Pair::new("Chove.", "Chove.").unwrap();
    let svm = Method::named("svm").unwrap();
    let verdict = workbench().with_taxonomy(taxonomy.unwrap()).judge(&pair, &[svm]).remove(0);
    let features = verdict.unwrap().evidence.into_iter().filter_map(|item| item.feature);
    names.extend(features.map(|feature| format!("feature {}", feature.description)));
    for task in ["", "-similarity", "-portuguese", "-grammar", "-check", "-label"] {
        let file = fs::read(repository(&format!("static/examples{task}.json"))).unwrap();
        let examples: Vec<Value> = serde_json::from_slice(&file).unwrap();
        names.extend(
            examples
                .iter()
                .map(|example| format!("example {}", example["title"].as_str().unwrap())),
        );
    }
    let portuguese = fluent_messages("pt");
    for name in names {
        let id = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        assert!(portuguese.contains_key(&id), "{id}");
    }
}

#[test]
fn the_lessons_differ_in_their_words_alone() {
    let host = Host::start();
    let [english, portuguese] = ["lessons.json", "lessons.pt.json"].map(|file| {
        let lessons: Vec<Lesson> =
            serde_json::from_slice(&fs::read(host.path(file)).unwrap()).unwrap();
        Vec::from_iter(lessons.into_iter().flat_map(|lesson| lesson.steps))
    });
    assert_eq!(english.len(), portuguese.len());
    for (ours, theirs) in english.into_iter().zip(portuguese) {
        let [asked, translated] = [ours.quiz, theirs.quiz]
            .map(|quiz| quiz.map(|q| [q.premise, q.hypothesis, q.method, q.verdict]));
        assert!(ours.text != theirs.text && asked == translated, "{}", ours.title);
    }
}

#[test]
fn a_browser_in_portuguese_takes_a_lesson_in_portuguese() {
    let host = Host::start();
    let page = Page::open_after(
        &host.url,
        "Object.defineProperty(navigator, 'languages', {value: ['ja', 'pt-BR', 'en']})",
    );
    assert_eq!(page.browser.evaluate::<String>("document.documentElement.lang"), "pt");
    page.browser.wait_for_text("#lessons", "Lógica e monotonicidade");
    page.browser.click("#lessons option[value=logic]");
    page.browser.wait_for_text("#lesson", "passo 1 de 6");
    page.browser.click("#forward");
    page.browser.wait_for_text("[data-choice=entailment]", "implicação");
    page.browser.click("[data-choice=entailment]");
    page.browser.wait_for("$('#lesson .proof')");
    assert_says(
        &page.browser.text("#lesson"),
        &[
            "Você acertou",
            "nenhum tipo de cão",
            "Um verificador",
            "a palavra mais restrita afirma menos",
        ],
    );
    for _ in 0..8 {
        page.browser.click("#forward");
    }
    page.browser.wait_for("!$('#lesson')");

    page.enter("Chove.", " ");
    page.browser.wait_for_text("#headline", "A hipótese está vazia");

    page.visit(&format!("{}?lang=en", host.url));
    page.browser.wait_for_text("#lessons", "Logic and monotonicity");
}
