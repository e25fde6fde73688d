//! The words that a verdict rests on, at the command line and on the page.

use fantoccini::key::Key;
use sequitur::language::Edits;
use sequitur::{Evidence, EvidenceKind, Pair, Side, Verdict};
use tests::{Host, Page, Shell, apt_reasons, assert_says, cases, fixture, shipped_model};

fn judged(shell: &Shell, texts: [&str; 2], flags: &[&str]) -> Verdict {
    let model = fixture("formats/bundle-2");
    let command = ["classify", texts[0], texts[1], "-m", "roberta", "--model", &model];
    serde_json::from_value(shell.json(&[&command[..], flags].concat()).remove(0)).unwrap()
}

/// The first of the cases in which some words matter to the tiny model.
fn explained(shell: &Shell) -> (Pair, Verdict, Evidence) {
    let mut all = cases().into_iter().filter_map(|case| {
        let verdict = judged(shell, [&case.premise, &case.hypothesis], &["--explain"]);
        let effect = verdict
            .evidence
            .iter()
            .find(|it| it.kind == EvidenceKind::Effect && it.weight > Some(0.005))?
            .clone();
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
        Vec::from_iter(String::from_iter(letters).split_whitespace())
            .join(" ")
            .replace(" .", ".")
            .replace(" ,", ",")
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
    let spans = &from_effect.last().unwrap().spans;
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
    page.browser.press_keys("#turn", &Key::Enter);
    assert_eq!(page.browser.evaluate::<String>("document.activeElement.id"), "headline");
    assert_eq!(page.pair()[1], "A dog is not sleeping.");
    page.browser.wait_for("$('.ruling[data-label=contradiction]') && $('#moved li')");
}

#[test]
fn most_reasons_quote_the_words_that_matter_and_no_others() {
    let model = shipped_model();
    for (file, floor) in [("reasons.tsv", 0.8), ("reasons-swapped.tsv", 0.95)] {
        let share = apt_reasons(&model, file);
        assert!(share >= floor, "{file}: {share}");
    }
}

#[test]
fn an_articles_reason_has_its_sentence_which_is_found_and_edited() {
    let shell = Shell::connected();
    let server = shell.serve(&["--no-deberta"]);
    let page = Page::open(&server.url);
    let filler = "🙂 The council met on the quay, and talked about the harbour wall. ".repeat(40);
    let sentence = "The night ferry carried 1,200 passengers.";
    page.classify(
        &format!("{filler}{sentence} Then the rain came."),
        "The night ferry carried nobody.",
    );
    assert_eq!(page.browser.text("#deciding"), sentence);
    page.browser.click("#deciding");
    let selected = "((box) => box.scrollTop > 0 && box.value.slice(box.selectionStart, box.selectionEnd))($('#premise'))";
    assert_eq!(page.browser.evaluate::<String>(selected), sentence);

    page.unfold("inside");
    page.browser.click("#measure");
    page.browser.wait_for("$('#measure').disabled");
    assert!(page.browser.texts("#effects .token").len() < 30);
    page.browser.click("#renumber[aria-disabled=false]");
    page.browser.wait_for_text("#edit", "1,200 → 1,199");

    page.run(
        "check",
        [("sources", "The shop is closed today."), ("answer", "The shop is open today.")],
    );
    page.browser
        .wait_for_text(".sentences .reason", "The source says “closed”, which rules out “open”.");
}

#[test]
fn an_edit_is_offered_only_where_it_leaves_a_sentence() {
    let analyser = tests::analyser();
    let cases = [
        ("I’m tired.", 0, Some("I’m not tired.")),
        ("We’ve left.", 0, Some("We’ve not left.")),
        ("He doesn’t swim.", 0, Some("He does swim.")),
        ("She got fired.", 0, Some("She did not get fired.")),
        ("Close the door.", 0, None),
        ("It cost $3.50.", 1, Some("It cost $3.49.")),
        ("One dog is barking.", 1, Some("Two dogs are barking.")),
    ];
    for (text, kind, expected) in cases {
        assert_eq!(Edits::of(text, &analyser).named[kind].as_deref(), expected);
    }
}

#[test]
fn a_close_call_is_not_stated_as_a_verdict() {
    let host = Host::start();
    let page = Page::open(&host.url);
    let mut scores = Vec::from_iter(page.classify("🦊 Rain fell.", "A dog barked."));
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let expected = format!("A close call between {} and {}.", scores[0].0, scores[1].0);
    assert_eq!(page.browser.text(".ruling.close"), expected);
}
