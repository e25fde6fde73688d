//! What a visitor does, and what they then find.

use ::tests::fixture;
use serde_json::Value;

use super::workers::{CORPUS_PAIRS, replies, work};
use super::{file, notes, pair, reloaded};
use crate::protocol::corpus::Layout;
use crate::protocol::files::LogFile;
use crate::state::bench::{Bench, BenchEvent};
use crate::state::check::{ANSWER, Check, CheckEvent, Log};
use crate::state::corpus::{Corpus, CorpusEvent};
use crate::state::label::Label;
use crate::state::notebook::{Notebook, NotebookEvent};
use crate::state::{Part, State};

fn type_pair(state: &mut State, texts: [&str; 2]) {
    texts
        .into_iter()
        .enumerate()
        .for_each(|(side, text)| state.apply(BenchEvent::Type(side, text.into())));
}

fn checking(answer: &str) -> State {
    let mut state = State::default();
    state.apply(CheckEvent::AddSource(notes("Rain fell.")));
    state.apply(CheckEvent::Type(ANSWER, answer.into()));
    state.apply(CheckEvent::Start);
    state
}

#[test]
fn my_texts_come_back_before_an_edited_example_and_after_a_reload() {
    let mut state = State::default();
    state.apply(BenchEvent::Show(pair("The first example.", "Its hypothesis.")));
    type_pair(&mut state, ["Mine.", "Also mine."]);
    state.apply(BenchEvent::Show(pair("The second example.", "Has one too.")));
    state.apply(BenchEvent::Type(1, "Has none.".into()));
    state.apply(BenchEvent::Show(pair("The third example.", "So it goes.")));
    state = reloaded(&state);
    state.apply(BenchEvent::BringBack);
    assert_eq!(state.screen.texts, pair("Mine.", "Also mine."));
    state.apply(BenchEvent::BringBack);
    assert_eq!(state.screen.texts, pair("The second example.", "Has none."));
}

#[test]
fn a_step_of_a_lesson_keeps_the_students_pair_and_a_reload_keeps_the_guess() {
    let mut state = State::default();
    let go = |state: &mut State, step, quiz: Option<&str>| {
        state.apply(BenchEvent::GoTo(Some(("rules".into(), step))));
        state.apply(BenchEvent::StepShown(quiz.map(|text| pair(text, text))));
    };
    go(&mut state, 1, None);
    type_pair(&mut state, ["Mine.", "Also mine."]);
    go(&mut state, 0, Some("Quiz."));
    assert!(state.is_guessing() && state.screen.texts[0] == "Quiz.");
    state.apply(BenchEvent::Reveal(Some("neutral".into())));
    state = reloaded(&state);
    state.apply(BenchEvent::StepShown(Some(pair("Quiz.", "Quiz."))));
    assert_eq!((state.is_guessing(), state.guess()), (false, Some("neutral")));
    go(&mut state, 1, None);
    assert_eq!(state.screen.texts, pair("Mine.", "Also mine."));
}

#[test]
fn keeping_a_pair_again_keeps_its_note_and_a_new_note_can_be_undone() {
    let mut state = State::default();
    type_pair(&mut state, ["Mine.", "Also mine."]);
    let mut keep = |note: &str| {
        state.apply(NotebookEvent::TypeNote(note.into()));
        state.apply(NotebookEvent::Keep);
        state.notebook.pairs[0].note.clone()
    };
    assert_eq!(["first", "", "second"].map(&mut keep), ["first", "first", "second"]);
    state = reloaded(&state);
    state.apply(NotebookEvent::Undo);
    assert_eq!(state.notebook.pairs[0].note, "first");
    [NotebookEvent::Open(0), NotebookEvent::TypeNote(String::new()), NotebookEvent::Keep]
        .into_iter()
        .for_each(|it| state.apply(it));
    assert_eq!(state.notebook.pairs[0].note, "");
}

#[test]
fn a_keystroke_costs_only_the_verdicts_that_it_can_change() {
    let mut state = checking("The ferry left. Prices rose. Anna was asleep. She woke.");
    work(&mut state, 10);
    let mut type_answer = |answer: &str| {
        state.apply(CheckEvent::Type(ANSWER, answer.into()));
        work(&mut state, 1);
        Vec::from_iter(state.check.sentences().iter().map(|it| it.label.is_some()))
    };
    assert_eq!(
        type_answer("The ferry left. Prices froze. Anna was asleep. She woke."),
        [true, false, true, true]
    );
    assert_eq!(type_answer("The ferry left. Prices rose. Anna was asleep. She woke."), [true; 4]);
    assert_eq!(
        type_answer("The ferry left. Prices rose. Maria was asleep. She woke."),
        [true, true, false, false]
    );
}

#[test]
fn a_stopped_check_is_unfinished_takes_no_late_reply_and_goes_on_after_a_reload() {
    let mut state = checking("The ferry left. Prices rose. Gulls cried.");
    work(&mut state, 2);
    let late = replies(&state);
    state.apply(CheckEvent::Stop);
    late.into_iter().for_each(|reply| reply(&mut state));
    state = reloaded(&state);
    assert_eq!((state.check.progress(), state.check.is_complete()), ([1, 3], false));
    state.apply(CheckEvent::Start);
    work(&mut state, 3);
    assert!(state.check.is_complete() && !state.check.run.is_running);
}

#[test]
fn options_that_were_typed_for_a_file_stay_and_those_of_the_last_can_be_brought_back() {
    let mut state = State::default();
    let layout = Layout { labels: "1=entailment".into(), ..Layout::default() };
    state.apply(CorpusEvent::ChooseFile(file("first", 1)));
    state.apply(CorpusEvent::TypeLayout(layout.clone()));
    state.apply(CorpusEvent::ChooseFile(file("second", 2)));
    assert_eq!(state.corpus.reading.as_ref().unwrap().layout, layout);
    state.apply(CorpusEvent::ChooseFile(file("third", 3)));
    assert_eq!(state.corpus.reading.as_ref().unwrap().layout, Layout::default());
    state.apply(CorpusEvent::RestoreLayout);
    assert_eq!(state.corpus.layout, layout);
}

#[test]
fn a_stopped_corpus_comes_as_far_again_after_a_reload_and_can_go_on() {
    let mut state = State::default();
    state.apply(CorpusEvent::ChooseFile(file("pairs", 1)));
    work(&mut state, 3);
    state.apply(CorpusEvent::Stop);
    state = reloaded(&state);
    work(&mut state, 10);
    assert_eq!(state.corpus.done, 4);
    state.apply(CorpusEvent::GoOn);
    work(&mut state, 10);
    assert_eq!((state.corpus.done, state.corpus.run.is_running), (CORPUS_PAIRS, false));
}

#[test]
fn a_tabs_work_of_version_1_opens_whole() {
    fn restore<P: Part>(stored: &Value, state: &mut State) {
        let text = stored[format!("sequitur.work.v1 {}", P::NAME)].as_str().unwrap();
        serde_json::from_str::<P>(text).unwrap().restore(state);
    }
    let stored =
        std::fs::read_to_string(fixture("formats/tab-work-1.json")).unwrap().parse().unwrap();
    let mut state = State::default();
    [restore::<Bench>, restore::<Check>, restore::<Label>, restore::<Corpus>, restore::<Notebook>]
        .into_iter()
        .for_each(|it| it(&stored, &mut state));
    assert!(state.can_bring_back_pair() && state.check.is_complete());
    assert_eq!(state.check.sources().texts[0].name, "notes.txt");
    assert_eq!(state.label.file().unwrap().attachment.name, "texts.csv");
    assert_eq!((state.label.progress(), state.notebook.note.as_str()), ([3, 3], "Not sure."));
    assert_eq!(state.corpus.reading.unwrap().layout.labels, "1=entailment");
}

#[test]
fn no_model_is_asked_for_by_the_plan_of_a_text_that_was_edited() {
    let mut state = checking("Rain fell.");
    work(&mut state, 10);
    state.apply(CheckEvent::Type(ANSWER, "Choveu.".into()));
    state.apply(CheckEvent::Start);
    assert_eq!(state.check.needed_model(), None);
    work(&mut state, 1);
    assert!(state.check.needed_model().is_some());
}

#[test]
fn a_question_changes_every_verdict_and_comes_back_with_its_answer() {
    let mut state = checking("Yes.");
    work(&mut state, 10);
    state.apply(CheckEvent::Ask("Did it rain?".into()));
    work(&mut state, 10);
    assert_eq!(state.check.progress()[0], 0);
    state.apply(CheckEvent::ShowExample(0, pair("A source.", "An answer.")));
    assert_eq!(state.check.question(), None);
    state.apply(CheckEvent::BringBack);
    assert_eq!(state.check.question().as_deref(), Some("Did it rain?"));
}

#[test]
fn a_log_goes_on_after_a_reload_and_starts_afresh_on_other_sources() {
    let mut state = checking("Mine.");
    let file =
        LogFile::read(b"question,answer\nWhen?,At noon. It rained.\nWhy?,...\nWho?,Noor did.", "")
            .unwrap();
    state.apply(CheckEvent::OpenLog(Some(Log::new("log.csv".into(), 60, file).into())));
    state.apply(CheckEvent::Start);
    work(&mut state, 3);
    state = reloaded(&state);
    let sentences = |state: &State| {
        Vec::from_iter(
            state.check.log.iter().flat_map(|it| &it.checked).map(|it| it.sentences.len()),
        )
    };
    assert_eq!(sentences(&state), [2]);
    state.apply(CheckEvent::Start);
    work(&mut state, 3);
    assert_eq!((sentences(&state), state.check.run.is_running), (vec![2, 0, 1], false));

    state.apply(CheckEvent::AddSource(notes("Snow fell.")));
    assert!(sentences(&state).is_empty());
    state.apply(CheckEvent::OpenLog(None));
    assert_eq!(state.check.input().answer, "Mine.");
}
