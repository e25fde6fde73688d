use super::*;

/// The evidence for a model that gives `label` by how many of its `cues` a pair has, and how often that was asked.
fn explained(texts: [&str; 2], label: Label, cues: &[&str]) -> (Vec<Evidence>, usize) {
    let other = if label == Label::Neutral { Label::Entailment } else { Label::Neutral };
    let judge = |pair: &Pair| {
        let has = |cue: &&&str| Side::BOTH.iter().any(|&side| pair.text(side).contains(**cue));
        let score = if cues.iter().filter(has).count() == cues.len() { 0.95 } else { 0.05 };
        // A dog need not be a puppy.
        let score = if pair.text(Side::Premise) == "a dog" { 0.05 } else { score };
        Verdict::scored([(label.clone(), score), (other.clone(), 1.0 - score)].into(), Vec::new())
    };
    let pair = Pair::new(texts[0], texts[1]).unwrap();
    let mut readings = 0;
    let read = async |pair: &Pair| {
        readings += 1;
        Ok(judge(pair))
    };
    let found = pollster::block_on(effect(&pair, &judge(&pair), read)).unwrap();
    (found, readings)
}

#[test]
fn whole_phrases_that_differ_are_quoted_with_how_they_stand() {
    use Label::*;
    let cases: [(_, _, &[&str], _); 11] = [
        (
            ["🦊 My sister adopted a puppy from the shelter.", "My sister has a dog."],
            Entailment,
            &["puppy", "sister"],
            "The premise says “a puppy”, which implies “a dog”.",
        ),
        (
            ["Rui adopted a puppy from the shelter.", "Rui has a dog."],
            Entailment,
            &["puppy"],
            "The premise says “a puppy”, which is one kind of “a dog”.",
        ),
        (
            ["Our flat is on the ground floor.", "Our flat is on the tenth floor."],
            Contradiction,
            &["ground", "tenth"],
            "The premise says “on the ground floor”, which rules out “on the tenth floor”.",
        ),
        (
            ["He left before lunch.", "He left after lunch."],
            Contradiction,
            &["before", "after"],
            "The premise says “before”, which rules out “after”.",
        ),
        (
            ["My order arrived today.", "The order never arrived."],
            Contradiction,
            &["never"],
            "The premise says “arrived”, which rules out “never arrived”.",
        ),
        (
            ["Brazil beat Peru today.", "Peru beat Brazil today."],
            Contradiction,
            &["Brazil"],
            "The premise says “Brazil beat Peru”, which rules out “Peru beat Brazil”.",
        ),
        (
            ["Ana left the office at six.", "Ana left by night bus."],
            Neutral,
            &["bus"],
            "The premise does not settle “by night bus”.",
        ),
        (
            ["Ana bought a bicycle.", "Ana bought a red bicycle for Rui."],
            Neutral,
            &["red"],
            "The premise does not settle “a red bicycle for Rui”.",
        ),
        (
            ["No one called the police.", "No one called."],
            Entailment,
            &["police"],
            "The premise says so itself: “No one called”.",
        ),
        (
            [
                "It will be open six days a week and closed on Mondays.",
                "The library is open on Mondays.",
            ],
            Contradiction,
            &["closed"],
            "The premise says “closed”, which rules out “is open”.",
        ),
        (
            ["Rui ran. Then Ana ran home fast.", "Ana ran home."],
            Entailment,
            &["fast", "Ana ran home f"],
            "The premise says so itself: “Ana ran home”.",
        ),
    ];
    for (texts, label, cues, note) in cases {
        assert_eq!(explained(texts, label, cues).0[0].note, note);
    }
}

#[test]
fn the_weight_is_the_fall_without_the_marked_words() {
    let texts = ["It took 40 cars.", "It took 400 cars."];
    let found = explained(texts, Label::Contradiction, &["40 ", "400"]).0;
    assert!((found[0].weight.unwrap() - 0.9).abs() < 1e-9);
    assert_eq!(found[found.len() - 1].spans.len(), 2);
}

#[test]
fn a_long_text_is_searched_in_groups() {
    let premise = format!("{0}The ferry sank. {0}", "So it went, and time passed. ".repeat(20));
    let (found, readings) =
        explained([&premise, "The ferry floats."], Label::Contradiction, &["sank"]);
    assert_eq!(found[0].note, "The premise says “sank”, which rules out “floats”.");
    assert!(readings < 80, "{readings}");
}

#[test]
fn no_word_is_blamed_where_none_matters() {
    assert_eq!(explained(["It rains.", "Yes"], Label::Contradiction, &["."]).0, []);
}
