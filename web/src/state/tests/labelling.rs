//! The Label task's corrections, and what they teach.

use sequitur::uses::label::Review;

use super::workers::work;
use super::{file, reloaded};
use crate::protocol::files::TextPlace;
use crate::protocol::texts::Texts;
use crate::state::State;
use crate::state::label::running::{LabelAsk, LabelReply};
use crate::state::label::{CHOICES, Correction, LabelEvent, Listing, PASTED};

/// Each would be "late", and two are of one kind.
const TEXTS: &str = "van one\tbill\nfee two\tlate\nvan six\tbill";
const LIST: &str = "rest, late, bill";

fn labelled(choices: &str, texts: &str) -> State {
    let mut state = State::default();
    state.apply(LabelEvent::Type(CHOICES, choices.into()));
    state.apply(LabelEvent::Type(PASTED, texts.into()));
    state.apply(LabelEvent::Start);
    work(&mut state, 400);
    state
}

fn labels(State { label, .. }: &State) -> Vec<String> {
    let labeller = label.labeller().unwrap();
    let name =
        |row| label.outcome(row).map_or("…".into(), |it| labeller.names(&it.unwrap()).concat());
    (0..label.shown()).map(name).collect()
}

fn review(state: &State, row: usize) -> Option<Review> {
    Review::of(&state.label.outcome(row)?.ok()?)
}

#[test]
fn a_correction_stays_with_its_row_through_a_renaming_a_stop_and_a_reload() {
    let mut state = labelled("late, bill, rest", "abc\nabcd\nabc");
    state.apply(LabelEvent::Correct(2, Correction::Choose(1)));
    assert_eq!(labels(&state), ["bill"; 3]);
    assert_eq!([0, 2].map(|row| review(&state, row)), [None, Some(Review::Corrected)]);
    state.apply(LabelEvent::Type(CHOICES, "late, invoice, rest".into()));
    [LabelEvent::Start, LabelEvent::Stop].into_iter().for_each(|event| state.apply(event));
    assert_eq!(labels(&reloaded(&state)), ["…", "…", "invoice"]);

    state.apply(LabelEvent::Type(CHOICES, "late, rest".into()));
    state.apply(LabelEvent::Start);
    assert_eq!(state.label.corrections_aside(), 1);
    state.apply(LabelEvent::Type(CHOICES, "late, rest, invoice".into()));
    state.apply(LabelEvent::Start);
    assert_eq!(labels(&state)[2], "invoice");
}

#[test]
fn choices_are_typed_on_lines_or_between_commas() {
    for (typed, names) in
        [("late, broken item,\n", "late|broken item"), ("late\n\nbill: fees, tax", "late|bill")]
    {
        let state = labelled(typed, "text");
        let labeller = state.label.labeller().unwrap();
        assert_eq!(Vec::from_iter(labeller.choices().iter().map(|it| &*it.name)).join("|"), names);
    }
}

#[test]
fn a_correction_teaches_the_rows_like_it_and_a_second_click_takes_it_back() {
    let mut state = labelled(LIST, TEXTS);
    assert_eq!(state.label.accuracy().unwrap().all, [1, 3]);
    state.apply(LabelEvent::Correct(0, Correction::Choose(2)));
    assert_eq!(labels(&state), ["bill", "late", "bill"]);
    assert_eq!((&state.label.changed, state.label.to_undo(1)), (&[2].into(), Some(0)));
    assert_eq!(state.label.counts(), [0, 1, 2, 0]);
    assert_eq!(state.label.accuracies, [1.0 / 3.0, 1.0]);
    assert_eq!(state.label.accuracy().unwrap().uncorrected, [2, 2]);
    state.apply(LabelEvent::List(Listing::Changed));
    assert_eq!(state.label.rows_on_page(), [2]);

    state.apply(LabelEvent::Correct(0, Correction::Choose(2)));
    assert_eq!(labels(&state), ["late"; 3]);
}

#[test]
fn the_most_doubtful_come_first_and_a_corrected_row_stays_in_its_place() {
    let mut state = labelled(LIST, TEXTS);
    let order = state.label.rows_on_page();
    let certainty = |&row: &usize| state.label.outcome(row).unwrap().unwrap().certainty;
    assert!(order.iter().map(certainty).is_sorted());
    state.apply(LabelEvent::Correct(order[0], Correction::Confirm));
    assert_eq!(review(&state, order[0]), Some(Review::Confirmed));
    assert_eq!(reloaded(&state).label.rows_on_page()[0], order[0]);
    state.apply(LabelEvent::List(Listing::DoubtfulFirst));
    assert_eq!(state.label.rows_on_page()[2], order[0]);
}

#[test]
fn what_was_taught_holds_for_the_next_texts_and_in_a_saved_labeller() {
    let mut state = labelled(LIST, TEXTS);
    state.apply(LabelEvent::Correct(0, Correction::Choose(2)));
    let saved = reloaded(&state).label.taught().unwrap().to_bytes();
    let mut other = State::default();
    other.apply(LabelEvent::OpenLabeller(Some(("mine.bin".to_owned(), saved))));
    for mut state in [state, reloaded(&other)] {
        state.apply(LabelEvent::Type(PASTED, "van ten\nfee ten".into()));
        state.apply(LabelEvent::Start);
        work(&mut state, 9);
        assert_eq!(labels(&state), ["bill", "late"]);
    }
    other.apply(LabelEvent::OpenLabeller(Some(("photo.jpg".to_owned(), vec![1]))));
    assert!(other.label.run.problem.as_ref().unwrap().starts_with("photo.jpg is no labeller"));
    assert_eq!(other.label.opened_name(), Some("mine.bin"));
}

#[test]
fn after_a_reload_many_rows_need_only_their_vectors_to_learn() {
    let texts = String::from_iter((100..400).map(|number| format!("van {number}\n")));
    let mut state = reloaded(&labelled(LIST, &texts));
    assert_eq!(state.label.wanted(), None);
    state.apply(LabelEvent::Correct(5, Correction::Choose(2)));
    work(&mut state, 1);
    assert!(matches!(state.label.wanted(), Some((_, LabelAsk::Vectors(_)))));
    work(&mut state, 300);
    assert_eq!(state.label.counts(), [0, 0, 300, 0]);
    assert_eq!(state.label.changed.len(), 299);
}

#[test]
fn an_earlier_file_goes_on_teaching_when_a_choice_is_renamed() {
    let mut state = labelled(LIST, TEXTS);
    state.apply(LabelEvent::Correct(0, Correction::Choose(2)));
    state.apply(LabelEvent::Correct(2, Correction::Confirm));
    assert_eq!(review(&state, 2), Some(Review::Confirmed), "it was right as it was shown");
    state.apply(LabelEvent::Type(PASTED, "van ten".into()));
    state.apply(LabelEvent::Type(CHOICES, "rest, late, billing".into()));
    state.apply(LabelEvent::Start);
    work(&mut state, 9);
    assert_eq!(labels(&state), ["billing"]);
}

#[test]
fn a_sheet_that_comes_back_brings_its_corrections_once() {
    let sheet =
        "text,label,probability,review,suggested\nvan one,bill,0.9,,late\nvan six,late,0.9,,late\n";
    let read = |state: &mut State| {
        let texts = Texts::read("in.csv", sheet.as_bytes(), &TextPlace::default());
        state
            .apply(LabelEvent::Reply(state.label.wanted().unwrap().0, Ok(LabelReply::Read(texts))));
    };
    let mut state = labelled(LIST, "");
    state.apply(LabelEvent::ChooseFile(Some(file("in.csv", 1))));
    read(&mut state);
    state.apply(LabelEvent::Start);
    work(&mut state, 9);
    assert_eq!(labels(&state), ["bill"; 2]);
    state.apply(LabelEvent::Correct(0, Correction::Undo));
    let mut state = reloaded(&state);
    read(&mut state);
    assert_eq!(labels(&state), ["late"; 2]);
}
