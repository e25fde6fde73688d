//! Deciding and learning, on made-up features.

use sequitur_types::Label;

use super::*;

const READERS: Readers = Readers { entailment: ModelId::ZeroShot, vectors: Some(ModelId::Vectors) };

fn labeller(choices: &str, is_multiple: bool) -> Labeller {
    Labeller::new(Choice::lines(&choices.replace(' ', "\n")), is_multiple).unwrap()
}

/// A text whose vector lies near that of its `subject`, and which entails only the choice that it `seems` to be.
fn text(subject: usize, number: u64, seems: Option<usize>) -> (String, Features) {
    let mut random = fastrand::Rng::with_seed(1000 * subject as u64 + number);
    let mut vector = Vec::from_iter((0..64).map(|_| 0.2 * (random.f32() - 0.5)));
    vector[subject] += 0.7;
    vector[63] += 0.5;
    let mut features = Features {
        readers: READERS,
        vector: Vec::new(),
        closeness: vec![0.1; 3],
        judged: Vec::new(),
        is_truncated: false,
    };
    features.set_vector(&[vector]);
    for choice in 0..3 {
        let odds = if seems == Some(choice) { -1.0 } else { -7.0 };
        features.add(choice, Logits::new(&[Label::Entailment, Label::Neutral], &[odds]).ok());
    }
    (format!("w{}", random.u32(..)), features)
}

fn taught(
    labeller: &Labeller,
    rows: impl IntoIterator<Item = ((String, Features), &'static str, Origin)>,
) -> (Labeller, Option<Estimate>) {
    let example = |((text, features), labels, origin): ((String, _), &str, _)| {
        (
            Example::new(&text, labels.split_whitespace().map(str::to_owned).collect(), origin),
            features,
        )
    };
    let examples = Vec::from_iter(rows.into_iter().map(example));
    labeller.learn(&Vec::from_iter(examples.iter().map(|(example, features)| (example, features))))
}

fn label(labeller: &Labeller, (text, features): (String, Features)) -> String {
    labeller.names(&labeller.decide(&text, &features)).join(" ")
}

fn reviewed() -> Origin {
    Origin::Reviewed(Vec::new())
}

#[test]
fn a_text_that_entails_no_choice_gets_none_or_the_one_for_the_rest() {
    assert_eq!(label(&labeller("a b c", false), text(0, 0, Some(1))), "b");
    assert_eq!(label(&labeller("a b c", false), text(0, 0, None)), "");
    assert_eq!(label(&labeller("a b Other", false), text(0, 0, None)), "Other");
    assert_eq!(label(&labeller("a b Other", false), text(0, 0, Some(0))), "a");
}

#[test]
fn one_correction_moves_the_texts_like_it_and_no_others() {
    let (taught, estimate) =
        taught(&labeller("a b c", false), [(text(0, 0, Some(0)), "b", reviewed())]);
    assert_eq!(label(&taught, text(0, 1, Some(0))), "b");
    assert_eq!(label(&taught, text(1, 1, Some(0))), "a");
    assert_eq!(label(&taught, text(2, 1, None)), "");
    assert_eq!(estimate, None);
}

#[test]
fn a_label_that_was_taken_away_teaches_that_none_fits() {
    let (taught, _) = taught(&labeller("a b c", false), [(text(0, 0, Some(0)), "", reviewed())]);
    assert_eq!([text(0, 1, Some(0)), text(1, 1, Some(0))].map(|it| label(&taught, it)), ["", "a"]);
}

#[test]
fn where_the_names_are_level_a_correction_outweighs_two_guesses_that_were_left_alone() {
    let level = |number| {
        let (text, mut features) = text(0, number, Some(0));
        features.add(1, Some(features.judged[0].1));
        (text, features)
    };
    let taught_by = |left_alone: Origin| {
        let rows = [(0, "b", reviewed()), (1, "a", left_alone.clone()), (2, "a", left_alone)];
        let rows = rows.map(|(number, label, origin)| (level(number), label, origin));
        label(&taught(&labeller("a b c", false), rows).0, level(9))
    };
    assert_eq!([Origin::Unchanged, Origin::Given].map(taught_by), ["b", "a"]);
}

#[test]
fn examples_win_over_names_that_mislead_or_say_nothing() {
    for seems in [|_| None, |subject: usize| Some((subject + 1) % 3)] {
        let rows = (0..30).map(|at| {
            (text(at % 3, at as u64, seems(at % 3)), ["a", "b", "c"][at % 3], Origin::Given)
        });
        let (taught, estimate) = taught(&labeller("a b c", false), rows);
        assert_eq!([0, 1, 2].map(|it| label(&taught, text(it, 99, seems(it)))), ["a", "b", "c"]);
        assert!(estimate.unwrap().accuracy > 0.9);
    }
}

#[test]
fn examples_that_share_nothing_leave_the_names_in_charge() {
    let rows =
        (0..60).map(|at| (text(at, 0, Some(at % 3)), ["a", "b", "c"][at % 3], Origin::Given));
    let (taught, _) = taught(&labeller("a b c", false), rows);
    for at in 0..60 {
        assert_eq!(label(&taught, text(at, 1, Some((at + 1) % 3))), ["b", "c", "a"][at % 3]);
    }
}

#[test]
fn labels_that_are_drawn_at_random_promise_no_more_than_chance() {
    let mut random = fastrand::Rng::with_seed(0);
    let rows = (0..90)
        .map(|at| (text(0, at, None), random.choice(["a", "b", "c"]).unwrap(), Origin::Given));
    assert!(taught(&labeller("a b c", false), rows).1.unwrap().accuracy < 0.5);
}

#[test]
fn several_labels_are_learnt_apart() {
    let labels = ["a b", "c", ""];
    let rows = (0..30).map(|at| (text(at % 3, at as u64, None), labels[at % 3], Origin::Given));
    let (taught, _) = taught(&labeller("a b c", true), rows);
    let given =
        [0, 1, 2].map(|subject| label(&taught, text(subject, 99, None)).replace("b a", "a b"));
    assert_eq!(given, labels);
}

#[test]
fn a_saved_labeller_scores_the_same_holds_no_text_and_goes_on_learning() {
    let (_, features) = text(0, 0, Some(0));
    let secret = ("Mrs Quillfeather owes money".to_owned(), features);
    let (first, _) = taught(&labeller("a b c", false), [(secret, "b", reviewed())]);
    let bytes = first.to_bytes();
    assert!(!String::from_utf8_lossy(&bytes).to_lowercase().contains("quillfeather"));
    let opened = Labeller::from_bytes(&bytes).unwrap();
    let (other, features) = text(0, 1, Some(0));
    assert_eq!(opened.decide(&other, &features), first.decide(&other, &features));

    let (second, _) = taught(&opened, [(text(1, 0, Some(0)), "c", reviewed())]);
    assert_eq!([0, 1].map(|subject| label(&second, text(subject, 1, Some(0)))), ["b", "c"]);
    assert!(Labeller::from_bytes(&bytes[..bytes.len() - 1]).is_err());
}

#[test]
fn what_was_learnt_follows_a_choice_to_another_place() {
    let (first, _) = taught(&labeller("a b c", false), [(text(0, 0, Some(0)), "b", reviewed())]);
    let moved = first.with_choices(Choice::lines("a\nnew\nB")).unwrap();
    assert_eq!(label(&moved, text(0, 1, Some(0))), "B");
}

#[test]
fn a_text_that_the_examples_have_no_say_on_is_doubtful() {
    let (taught, _) = taught(&labeller("a b c", false), [(text(0, 0, Some(0)), "b", reviewed())]);
    let (text, mut features) = text(1, 0, Some(0));
    assert!(!taught.decide(&text, &features).is_doubtful());
    features.readers.vectors = Some(ModelId::MultilingualVectors);
    assert!(taught.decide(&text, &features).is_doubtful());
}

#[test]
fn a_row_is_an_example_by_what_was_done_to_it() {
    let origin = |label: &str, suggested: Option<&str>, is_reviewed| {
        let suggested = suggested.map(str::to_owned);
        let cells =
            LabelCells { label: label.to_owned(), suggested, is_reviewed, ..LabelCells::default() };
        cells.example("It broke.", true).map(|example| example.origin)
    };
    let was = |name: &str| Some(Origin::Reviewed(vec![name.to_owned()]));
    assert_eq!(origin("a", None, false), Some(Origin::Given));
    assert_eq!(origin("B;a", Some("a; b"), false), Some(Origin::Unchanged));
    assert_eq!([origin("b", Some("a"), false), origin("", Some("a"), false)], [was("a"), was("a")]);
    assert_eq!(origin("a", Some("a"), true), was("a"));
    assert_eq!([origin("", None, false), origin("", Some(""), false)], [None, None]);
}

#[test]
fn several_labels_in_a_cell_are_told_apart() {
    let labels = |label: &str, suggested: Option<&str>| {
        let suggested = suggested.map(str::to_owned);
        let cells = LabelCells { label: label.to_owned(), suggested, ..LabelCells::default() };
        cells.example("It broke.", true).unwrap().labels.join("/")
    };
    for cell in ["a b; c", "a b, c", "a b|c", r#"["a b", "c"]"#, "['a b', 'c']"] {
        assert_eq!(labels(cell, None), "a b/c");
    }
    assert_eq!(labels("food, drink", Some("")), "food, drink");
}

#[test]
fn examples_that_a_labeller_may_have_met_promise_nothing() {
    let rows = || {
        (0..30).map(|at| (text(at % 3, at as u64, None), ["a", "b", "c"][at % 3], Origin::Given))
    };
    let (first, estimate) = taught(&labeller("a b c", false), rows());
    assert!(estimate.is_some() && taught(&first, rows()).1.is_none());
}

#[test]
fn a_sheet_that_nobody_corrected_is_no_surer_than_it_was() {
    let untaught = labeller("a b c", false);
    let guessed = |at: usize| {
        let (text, features) = text(at % 3, at as u64, Some(at % 3));
        let guess = untaught.decide(&text, &features);
        let example = Example::new(&text, vec![untaught.names(&guess).concat()], Origin::Unchanged);
        (example.with_probability(Some(guess.certainty as f32)), features, guess.certainty)
    };
    let rows = Vec::from_iter((0..60).map(guessed));
    let (taught, estimate) = untaught.learn(&Vec::from_iter(rows.iter().map(|it| (&it.0, &it.1))));
    let (example, features, before) = guessed(99);
    assert!((taught.decide(&example.text, &features).certainty - before).abs() < 0.03);
    assert!((estimate.unwrap().accuracy - before).abs() < 0.03);
}

#[test]
fn a_sheet_whose_every_row_was_confirmed_gives_an_estimate() {
    let row = |at: usize| {
        let label = ["a", "b", "c"][at % 3];
        (text(at % 3, at as u64, Some(at % 3)), label, Origin::Reviewed(vec![label.to_owned()]))
    };
    assert!(taught(&labeller("a b c", false), (0..30).map(row)).1.unwrap().accuracy > 0.9);
}

#[test]
fn the_examples_that_are_judged_have_every_label() {
    let example = |at: usize| Example::new("It broke.", vec![(at % 2).to_string()], Origin::Given);
    let judged = sample(&Vec::from_iter((0..192).map(example)));
    assert_eq!(judged.iter().filter(|&at| at % 2 == 0).count(), judged.len() / 2);
}
