//! The real analyser: against spaCy, and as the source of questions and logical forms.

use std::fs;

use sequitur::{Method, Pair};
use tests::{agreement, analyser, fixture, records, run_spacy, workbench};

#[test]
fn the_committed_sample_is_analysed_as_spacy_does() {
    let shares = agreement(&analyser(), &fs::read_to_string(fixture("spacy.jsonl")).unwrap());
    assert!(shares.values().all(|&share| share == 1.0), "{shares:?}");
}

#[test]
#[ignore = "needs SEQUITUR_DATA, and a PYTHON that has spaCy: scripts/test --full"]
fn every_rte_test_text_is_analysed_as_spacy_does() {
    let records = (1..=3).filter_map(|challenge| records(&format!("rte/rte{challenge}_test.xml")));
    let texts: Vec<_> =
        records.flatten().flat_map(|record| [record.premise, record.hypothesis]).collect();
    let Some(reference) = run_spacy(&texts, &[]).filter(|_| !texts.is_empty()) else {
        return tests::skip("the corpora, and spaCy in PYTHON");
    };
    let shares = agreement(&analyser(), &reference);
    println!("{} texts: {shares:?}", texts.len());
    assert!(shares["tokens"] >= 0.999 && shares.values().all(|&share| share >= 0.99));
}

#[test]
fn a_verdict_does_not_depend_on_the_pairs_before_it_or_beside_it() {
    let texts = ["Ana sold 40 cars in Lima.", "Ana sold cars.", "No dog in Lima barks."];
    let pairs =
        [[0, 1], [1, 0], [2, 2], [2, 0]].map(|[a, b]| Pair::new(texts[a], texts[b]).unwrap());
    let methods = ["glassbox", "new-entity"].map(|name| Method::named(name).unwrap());
    let [first, second] = [workbench(), workbench()];
    let together = first.judge_together(&pairs.each_ref(), &methods);
    for (pair, together) in pairs.iter().zip(together).rev() {
        let alone = second.judge(pair, &methods);
        assert!(alone.iter().all(Result::is_ok));
        assert_eq!(format!("{alone:?}"), format!("{together:?}"));
    }
}

#[test]
fn statements_become_questions() {
    let analyser = analyser();
    let cases = [
        ("Marta sells bicycles.", "Does Marta sell bicycles?"),
        ("The geese fly south.", "Do the geese fly south?"),
        ("I bought a hat and lost it.", "Did I buy a hat and lose it?"),
        ("The man who is singing has a hat.", "Does the man who is singing have a hat?"),
        ("The ferry that was late will leave soon.", "Will the ferry that was late leave soon?"),
        ("There are no trains.", "Are there no trains?"),
        ("She doesn't swim.", "Doesn't she swim?"),
        ("He cannot swim.", "Can he not swim?"),
        ("It’s raining!", "Is it raining?"),
        ("In May, NASA launched a probe.", "In May, did NASA launch a probe?"),
        ("French farmers are protesting", "Are French farmers protesting?"),
        ("Rui lives in the U.S.", "Does Rui live in the U.S.?"),
        ("Ana left and Rui stayed.", "Did Ana leave and did Rui stay?"),
        ("At most two guests hated it.", "Did at most two guests hate it?"),
        ("Ana left. She was tired.", "Did Ana leave? Was she tired?"),
    ];
    for (statement, question) in cases {
        assert_eq!(analyser.ask(statement).unwrap(), question);
    }
}

/// The words of a text in lower case, sorted.
fn bag(text: &str) -> Vec<String> {
    let words = text
        .split(|c: char| c.is_whitespace() || ".?,".contains(c))
        .filter(|word| !word.is_empty());
    let mut words: Vec<_> = words.map(str::to_lowercase).collect();
    words.sort();
    words
}

#[test]
fn fracas_statements_become_its_questions() {
    let Some(records) = records("fracas/fracas.xml") else { return };
    let analyser = analyser();
    // For questions with the statement's own words, and those that add a "do": right, and all.
    let mut tallies = [[0, 0]; 2];
    for record in records.iter().filter(|record| !record.hypothesis.is_empty()) {
        let expected = &*record.field("q").unwrap();
        let said = bag(&record.hypothesis);
        let asked = bag(expected);
        let has_do = ["Do ", "Does ", "Did "].iter().any(|form| expected.starts_with(form));
        // Beside "do", up to two verbs change. A question that turns "some" into "any" does more.
        let changed = said.iter().filter(|word| !asked.contains(word)).count();
        let has_new_any = asked.iter().any(|word| word.starts_with("any") && !said.contains(word));
        let kind = match asked.len().checked_sub(said.len()) {
            Some(0) if said == asked => 0,
            Some(1) if has_do && changed <= 2 && !has_new_any => 1,
            _ => continue,
        };
        let question = analyser.ask(&record.hypothesis).unwrap_or_default();
        tallies[kind][0] += usize::from(question == expected);
        tallies[kind][1] += 1;
        if question != expected {
            println!("{}: {question:?} for {expected:?}", record.hypothesis);
        }
    }
    println!("Same words: {:?}. Do-support: {:?}.", tallies[0], tallies[1]);
    assert!(tallies.iter().all(|&[right, all]| all > 50 && 10 * right >= 9 * all));
}

#[test]
fn a_passive_has_the_form_of_its_active() {
    let pair =
        Pair::new("Every student read a short book.", "A short book was read by every student.")
            .unwrap();
    let verdict =
        workbench().judge(&pair, &[Method::named("formula-overlap").unwrap()]).remove(0).unwrap();
    let forms: Vec<_> = verdict
        .evidence
        .iter()
        .filter_map(|evidence| Some(evidence.note.split_once("form: ")?.1))
        .collect();
    let form =
        "∀x1[student(x1)] ∃x2[book(x2) ∧ short(x2)] ∃e3[read(e3)](agent(e3, x1) ∧ theme(e3, x2))";
    assert_eq!(forms, [form; 2]);
}
