//! The prover and the glass box, with the real analyser and WordNet.

use std::fs::File;

use sequitur::{Corpus, Label, Method, Pair, ProofLine, ReadOptions, Record, Verdict, Workbench};
use tests::{Page, Shell, assert_only_known_misses, assert_says, data, repository, workbench};

fn prove(workbench: &Workbench, pair: &Pair) -> Verdict {
    workbench.judge(pair, &[Method::named("prover").unwrap()]).remove(0).unwrap()
}

/// A language model wrote and labelled each of these files.
fn read(file: &str) -> Vec<Record> {
    Corpus::read(File::open(repository(file)).unwrap(), &ReadOptions::default()).unwrap().records
}

/// Textbook cases.
fn inferences() -> Vec<Record> {
    read("static/sample.tsv")
}

/// In these files, neutral means that the prover must abstain.
#[test]
fn it_proves_what_follows_and_abstains_on_what_does_not() {
    let workbench = workbench();
    let files =
        [inferences(), read("tests/fixtures/arithmetic.tsv"), read("tests/fixtures/logic.tsv")];
    assert!(files.iter().all(|records| records.len() > 70));
    let is_wrong = |record: &&Record| {
        let verdict = prove(&workbench, &record.pair().unwrap());
        Some(verdict.label.unwrap_or(Label::Neutral)) != record.gold
    };
    assert_only_known_misses("unproved", files.iter().flatten().filter(is_wrong).map(named));
}

fn named(record: &Record) -> String {
    format!("{} / {}", record.premise, record.hypothesis)
}

/// It may abstain on any of these. The traps tempt a rule, and what is out of reach needs one that it lacks.

#[test]
fn it_gives_no_false_proof() {
    let workbench = workbench();
    let files = ["traps", "out-of-reach", "monotonicity"];
    let records = files.map(|name| read(&format!("tests/fixtures/{name}.tsv"))).concat();

    let is_false = |record: &&Record| {
        let label = prove(&workbench, &record.pair().unwrap()).label;
        label.is_some() && label != record.gold
    };
    assert!(records.len() > 900);
    assert_only_known_misses("false proof", records.iter().filter(is_false).map(named));
}

#[test]
fn a_proof_starts_and_ends_in_the_words_of_the_pair() {
    let workbench = workbench();
    let mut proofs = 0;
    for record in read("tests/fixtures/monotonicity.tsv") {
        let verdict = prove(&workbench, &record.pair().unwrap());
        let lines = Vec::from_iter(verdict.evidence.iter().flat_map(|step| &step.line));
        let said =
            |line: &ProofLine| Vec::from_iter(line.words.iter().map(|it| &*it.text)).join(" ");
        let [first, .., last] = lines[..] else { continue };
        assert_eq!(said(first), record.premise.trim_end_matches('.'));
        // A hypothesis of two clauses is proved clause by clause.
        if lines.iter().filter(|line| line.rule == "premise").count() == 1 {
            assert_eq!(said(last), record.hypothesis.trim_end_matches('.'));
        }
        proofs += 1;
    }
    assert!(proofs > 290, "only {proofs} of 370 entailments were proved");
}

/// A story with random numbers, what a hypothesis says around its own, and the true number.
fn story(random: &mut fastrand::Rng) -> (String, [&'static str; 2], i64) {
    let [a, b, c] = [random.i64(50..90), random.i64(4..20), random.i64(4..20)];
    let stories = [
        (
            format!("Ana had {a} stamps. She sold {b} and found {c} more."),
            ["Ana has", "stamps."],
            a - b + c,
        ),
        (format!("The road is {b}.5 km long."), ["The road is", "metres long."], 1000 * b + 500),
        (
            format!("The repair took {b} hours and {a} seconds."),
            ["The repair took", "seconds."],
            3600 * b + a,
        ),
        (format!("Output went from {b} to {a} tonnes."), ["Output rose by", "tonnes."], a - b),
        (format!("The crate holds {b} boxes of {c} eggs."), ["The crate holds", "eggs."], b * c),
        (
            format!("The reading was {b} degrees and fell by {a} degrees."),
            ["The reading is", "degrees."],
            b - a,
        ),
        (
            format!("Ana is {a} years old and Bob is {b} years old."),
            ["Ana is", "years older than Bob."],
            a - b,
        ),
    ];
    random.choice(stories).unwrap()
}

#[test]
fn a_claim_about_a_random_story_is_proved_just_when_it_is_true() {
    let workbench = workbench();
    let mut random = fastrand::Rng::with_seed(1);
    let mut open = Vec::new();
    for _ in 0..300 {
        let (premise, [before, after], truth) = story(&mut random);
        // A figure within 3% may have been rounded.
        let claimed = truth + random.i64(-1..=1) * (truth.abs() / 10 + 1);
        let bounds = [
            ("", truth == claimed),
            ("more than ", truth > claimed),
            ("at least ", truth >= claimed),
            ("at most ", truth <= claimed),
        ];
        let (bound, is_true) = random.choice(bounds).unwrap();
        let hypothesis = format!("{before} {bound}{claimed} {after}");
        let wanted = if is_true { Label::Entailment } else { Label::Contradiction };
        match prove(&workbench, &Pair::new(&premise, &hypothesis).unwrap()).label {
            Some(label) => assert_eq!(label, wanted, "{premise} / {hypothesis}"),
            None => open.push(format!("{premise} / {hypothesis}")),
        }
    }
    assert_only_known_misses("story", open);
}

/// In none of these does the hypothesis follow, and no rule of the prover can show it false.
#[test]
fn it_proves_nothing_from_what_it_has_not_understood() {
    let workbench = workbench();
    let records = read("tests/fixtures/unproved.tsv");
    let proved =
        records.iter().filter(|record| prove(&workbench, &record.pair().unwrap()).label.is_some());
    let proved = Vec::from_iter(proved.map(|record| &record.premise));
    assert!(records.len() > 100 && proved.is_empty(), "{proved:#?}");
}

#[test]
fn any_sentence_entails_itself_and_no_jumble_of_words_breaks_a_method() {
    let workbench = workbench();
    let mut random = fastrand::Rng::with_seed(1);
    let files =
        [inferences(), read("tests/fixtures/arithmetic.tsv"), read("tests/fixtures/logic.tsv")];
    let sentences = Vec::from_iter(files.into_iter().flatten().map(|record| record.premise));
    let words = Vec::from_iter(
        sentences.iter().flat_map(|text| text.split(' ')).chain(["🙂", ",", "?", "\n"]),
    );
    let mut jumble = || {
        let length = random.usize(1..16);
        Vec::from_iter((0..length).map(|_| words[random.usize(..words.len())])).join(" ") + " ."
    };
    let jumbles = Vec::from_iter((0..600).map(|_| jumble()));
    for texts in [sentences, jumbles].concat().windows(2) {
        let verdict = prove(&workbench, &Pair::new(&texts[0], &texts[0]).unwrap());
        assert_eq!(verdict.label, Some(Label::Entailment), "{}", texts[0]);
        let pair = Pair::new(&texts[0], &texts[1]).unwrap();
        assert!(workbench.judge(&pair, &[Method::named("glassbox").unwrap()])[0].is_ok());
        assert!(workbench.review(&pair).is_ok());
    }
}

#[test]
fn classify_prints_the_proof_the_obstacle_and_the_alignment() {
    let shell = Shell::isolated();
    let shown = |method, premise, hypothesis| {
        shell.run(&["classify", premise, hypothesis, "-m", method]).stdout
    };
    let proof = shown("prover", "No dog is sleeping.", "No old poodle is sleeping.");
    for line in [
        "prover: entailment",
        "1. No dog↓ is sleeping↓",
        "WordNet: “poodle” is a kind of “dog”",
        "3. No old↓ poodle↓ is sleeping↓",
    ] {
        assert!(proof.contains(line), "{proof}");
    }
    let abstention = shown("prover", "A dog is sleeping.", "A poodle is sleeping.");
    assert!(abstention.contains("Nothing in the premise leads to “poodle”."), "{abstention}");
    let unproved = shown("prover", "No poodle is sleeping.", "No dog is sleeping.");
    assert_says(&unproved, &["abstains", "There may be a sleeping dog that is no poodle."]);
    let sums = shown("prover", "Lucy had $50 and spent $18.", "Lucy has more than $40 left.");
    assert_says(&sums, &["contradiction", "2. Lucy has $32", "$50 − $18 = $32", "32 < 40"]);
    let alignment = shown("glassbox", "A poodle is sleeping.", "A dog is sleeping.");
    let drawing =
        "  premise     poodle  sleeping\n              ┊       │\n  hypothesis  dog     sleeping\n";
    assert!(alignment.contains(drawing), "{alignment}");
}

#[test]
fn an_encoder_is_asked_about_a_step_in_an_affirmative_clause() {
    let workbench = workbench();
    let step = |premise, hypothesis| {
        let review = workbench.review(&Pair::new(premise, hypothesis).unwrap()).unwrap()?;
        Some(review.doubts.into_iter().next()?.texts)
    };
    let cases = [
        (
            ["No man is playing a guitar.", "No man is strumming a guitar."],
            ["A man is strumming a guitar.", "A man is playing a guitar."],
        ),
        (
            ["No man is playing a guitar.", "No man is plucking a guitar."],
            ["A man is plucking a guitar.", "A man is playing a guitar."],
        ),
        (
            ["Every waiter wears a black apron.", "Every waiter wears an apron."],
            ["A waiter wears a black apron.", "A waiter wears an apron."],
        ),
        (
            ["Every dog barked.", "Every brown dog barked."],
            ["A brown dog barked.", "A dog barked."],
        ),
        (
            ["A dog is not barking.", "A dog is barking."],
            ["A dog is not barking.", "A dog is barking."],
        ),
        (
            ["The trial period is 14 days.", "The trial lasts two weeks."],
            ["The trial period is 14 days.", "The trial lasts 14 days."],
        ),
    ];
    let is_wrong = |&([premise, hypothesis], expected): &([&'static str; 2], [&str; 2])| {
        step(premise, hypothesis) != Some(expected.map(str::to_owned))
    };
    assert_only_known_misses(
        "step",
        cases.into_iter().filter(is_wrong).map(|([_, hypothesis], _)| hypothesis),
    );
    // The step would be the whole pair; it is not what is denied; the claim is new; the step is one of logic.
    assert_eq!(step("A man is plucking a guitar.", "A man is playing a guitar."), None);
    assert_eq!(
        step("Ana did not leave until a vehicle came.", "Ana did not leave until a bus came."),
        None
    );
    assert_eq!(step("A dog is barking.", "A dog is barking at a cat."), None);
    assert_eq!(step("Ana left before Bob arrived.", "Bob arrived after Ana left."), None);
}

#[test]
fn best_keeps_a_proof_whose_steps_its_encoder_confirms_and_drops_any_other() {
    let shell = Shell::connected();
    let cases = [
        (
            "Every waiter wears a black apron.",
            "Every waiter wears an apron.",
            "entailment",
            "prover",
        ),
        (
            "No guest left without a small present.",
            "No guest left without a present.",
            "entailment",
            "prover",
        ),
        ("Not every dog barks.", "Not every large dog barks.", "neutral", "prover"),
        ("45 of the 60 students passed.", "3/4 of the students passed.", "entailment", "prover"),
        ("The scarf is red and green.", "The scarf is not green.", "contradiction", "prover"),
        ("Brian took some roses.", "Brian took some bushes.", "neutral", "deberta"),
        ("Tom planted some tomatoes.", "Tom planted some herbs.", "neutral", "deberta"),
    ];
    let wrong = cases.iter().filter(|&&(premise, hypothesis, label, decider)| {
        let verdict = &shell.json(&["classify", premise, hypothesis])[0];
        let decision = &verdict["evidence"][0];
        let is_dropped = decision["key"] == "step-rejected";
        verdict["label"] != label
            || decision["stage"] != decider
            || is_dropped != (decider == "deberta")
    });
    assert_only_known_misses("a step of a proof", wrong.map(|(premise, ..)| premise));
}

#[test]
fn best_marks_an_assumed_step_and_the_prover_takes_none() {
    let shell = Shell::connected();
    let pair = ["The trial period is 14 days.", "The trial lasts less than a month."];
    let lines = shell.json(&["classify", pair[0], pair[1], "-m", "best", "-m", "prover"]);
    let evidence = lines[0]["evidence"].as_array().unwrap();
    let step = evidence.iter().find(|item| item["line"]["rule"] == "assumption").unwrap();
    assert!(lines[0]["label"] == "entailment" && lines[1]["label"].is_null(), "{lines:?}");
    assert!(step["weight"].as_f64().unwrap() >= 0.8, "{step}");
    assert_says(
        &lines[0].to_string(),
        &["conditional on one assumed step", "gives “The trial lasts 14 days”, says deberta at"],
    );
}

#[test]
fn the_page_and_its_module_assume_the_step_that_the_command_does() {
    let Some(_) = data() else { return };
    let shell = Shell::connected();
    let [premise, hypothesis] =
        ["The parcel weighs 800 g.", "The weight of the parcel is over 1 kg."];
    let native =
        shell.json(&["classify", premise, hypothesis, "-m", "best", "--model", "shipped:roberta"]);
    assert_says(&native[0].to_string(), &["\"contradiction\"", "Assumed: "]);
    let server = shell.serve(&[]);
    let page = Page::open(&server.url);
    page.enter(premise, hypothesis);
    page.browser.wait_for_text("#headline", "conditional on one assumed step");
    page.browser.wait_for("$('.ruling[data-label=contradiction]') && $('.proof .assumed')");
    page.enter("Lucy had $50 and spent $18.", "Lucy has more than $40 left.");
    page.browser.wait_for_text("#reason", "$50 − $18 = $32. Arithmetic: 32 < 40.");
    page.browser.evaluate::<bool>(&format!(
        "(import('./sequitur.js').then(it => it.classify({premise:?}, {hypothesis:?})).then(it => window.verdict = it), true)"
    ));
    page.browser.wait_for("window.verdict?.evidence.some(it => it.line?.rule === 'assumption')");
}
