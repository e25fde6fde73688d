//! The words that a verdict rests on, at the command line and on the page.

use sequitur::{Evidence, EvidenceKind, Pair, Side, Verdict};
use tests::{Host, Page, Shell, assert_says, cases, fixture};

fn judged(shell: &Shell, texts: [&str; 2], flags: &[&str]) -> Verdict {
    let model = fixture("formats/bundle-2");
    let command = ["classify", texts[0], texts[1], "-m", "roberta", "--model", &model];
    serde_json::from_value(shell.json(&[&command[..], flags].concat()).remove(0)).unwrap()
}

/// The first of the cases in which some words matter to the tiny model.
fn explained(shell: &Shell) -> (Pair, Verdict, Evidence) {
    let mut all = cases().into_iter().filter_map(|case| {
        let verdict = judged(shell, [&case.premise, &case.hypothesis], &["--explain"]);
        let effect = verdict.evidence.iter().find(|it| it.kind == EvidenceKind::Effect)?.clone();
        Some((Pair::new(case.premise, case.hypothesis).unwrap(), verdict, effect))
    });
    all.next().unwrap()
}

#[test]
fn an_effect_is_the_fall_in_probability_without_its_words() {
    let shell = Shell::isolated();
    let (pair, verdict, effect) = explained(&shell);
    let [premise, hypothesis] = Side::BOTH.map(|side| {
        let mut letters = Vec::from_iter(pair.text(side).chars());
        for span in effect.spans.iter().filter(|span| span.side == side) {
            letters[span.start..span.end].fill(' ');
        }
        Vec::from_iter(String::from_iter(letters).split_whitespace()).join(" ")
    });
    let label = verdict.label.unwrap();
    let fall = verdict.scores[&label] - judged(&shell, [&premise, &hypothesis], &[]).scores[&label];
    assert!(fall > 0.0 && (fall - effect.weight.unwrap()).abs() < 1e-3, "{fall}, {effect:?}");
}

#[test]
fn the_terminal_and_the_page_lead_with_the_same_reason() {
    let shell = Shell::isolated();
    let (pair, verdict, effect) = explained(&shell);
    let [premise, hypothesis] = Side::BOTH.map(|side| pair.text(side));
    let model = fixture("formats/bundle-2");
    let text = shell.run(&["classify", premise, hypothesis, "--model", &model]).stdout;
    assert_says(&text, &["best: ", &effect.note, "\nbayes: "]);
    assert!(text.lines().count() < 20 && !text.contains("abstains"), "{text}");

    let host = Host::start();
    let page = Page::open(&host.url);
    page.classify(premise, hypothesis);
    page.browser.wait_for_text("#reason", &effect.note);
    let from_effect = verdict.evidence.iter().skip_while(|it| it.kind != EvidenceKind::Effect);
    let mut spans = Vec::from_iter(from_effect.flat_map(|it| &it.spans));
    spans.sort();
    let marked = Vec::from_iter(spans.iter().map(|span| span.text(&pair)));
    assert_eq!(page.browser.texts("#reason mark"), marked);
}

#[test]
fn a_proof_has_its_reason_and_an_edit_that_turns_it_round() {
    let host = Host::start();
    let page = Page::open(&host.url);
    page.classify("A poodle is sleeping.", "A dog is sleeping.");
    page.browser.wait_for_text("#reason", "“poodle” is a kind of “dog”");
    assert_eq!(page.browser.texts("#reason mark"), ["poodle", "dog"]);
    page.browser.wait_for_text("#turn", "said “is not” for “is”");
    page.browser.click("#turn");
    assert_eq!(page.pair()[1], "A dog is not sleeping.");
    page.browser.wait_for("$('.ruling[data-label=contradiction]') && $('#moved li')");
}
