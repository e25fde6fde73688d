//! Three promises that hold after every event.

use std::collections::BTreeMap;

use fastrand::Rng;
use sequitur::corpus::spreadsheet::cell_text;

use super::workers::{self, Reply};
use super::{file, pair, reloaded};
use crate::protocol::texts::Texts;
use crate::state::State;
use crate::state::bench::BenchEvent;
use crate::state::check::{ANSWER, CheckEvent};
use crate::state::corpus::CorpusEvent;
use crate::state::label::{CHOICES, Correction, LabelEvent, Listing, PASTED};
use crate::state::link::Link;
use crate::state::tab::Tab;

const SENTENCES: [&str; 4] =
    ["Rain fell on 🦊 hill.", "Ferries left late.", "Prices rose.", "Gulls cried."];
/// Each renames one choice of any other.
const CHOICE_LISTS: [&str; 3] = ["late, bill, rest", "late, invoice, rest", "late, fees, rest"];
const EXAMPLE: [&str; 2] = ["late, bill, rest", "Examples have texts."];

/// A visitor, with what they know that they have made.
#[derive(Default)]
struct Visit {
    state: State,
    late: Vec<Reply>,
    /// The choices of each corrected row, by its text and its twins above.
    corrections: BTreeMap<(String, usize), Vec<usize>>,
}

fn text(random: &mut Rng, joint: &str) -> String {
    Vec::from_iter((0..random.usize(0..5)).map(|_| random.choice(SENTENCES).unwrap())).join(joint)
}

fn rows(state: &State) -> Vec<(String, usize)> {
    let texts = state.label.texts().into_iter().flat_map(|texts| &texts.rows);
    let texts =
        Vec::from_iter(texts.take(state.label.shown()).map(|row| row.text.clone().unwrap()));
    let keyed = |(row, text): (usize, &String)| {
        (text.clone(), texts[..row].iter().filter(|it| *it == text).count())
    };
    texts.iter().enumerate().map(keyed).collect()
}

impl Visit {
    fn type_something(&mut self, random: &mut Rng) {
        let state = &mut self.state;
        match random.u8(0..5) {
            0 => state.apply(BenchEvent::Type(random.usize(0..2), text(random, " "))),
            1 => state.apply(CheckEvent::Type(random.usize(0..2), text(random, " "))),
            2 => state.apply(LabelEvent::Type(PASTED, text(random, "\n"))),
            3 => {
                state.apply(LabelEvent::Type(CHOICES, random.choice(CHOICE_LISTS).unwrap().into()))
            }
            _ => state.apply(LabelEvent::ChooseColumn(random.u8(0..2).to_string())),
        }
    }

    fn click_something(&mut self, random: &mut Rng) {
        let state = &mut self.state;
        let [first, second] = EXAMPLE;
        match random.u8(0..28) {
            0 => state.apply(BenchEvent::Show(pair(first, second))),
            1 => state.apply(BenchEvent::BringBack),
            2 => state.apply(BenchEvent::TryInstead(pair(second, first))),
            3 => state.apply(BenchEvent::BackToPinned),
            4 => state.apply(BenchEvent::OpenTask(random.choice(Tab::ALL).unwrap())),
            5 => state.apply(BenchEvent::GoTo(
                random.bool().then(|| ("rules".into(), random.usize(0..3))),
            )),
            6 => state
                .apply(BenchEvent::StepShown(random.bool().then(|| pair("Quiz.", "Quiz too.")))),
            7 => state.apply(BenchEvent::FollowLink(Ok(Link {
                texts: Some(pair("Linked.", "Too.")),
                ..Link::default()
            }))),
            8 => state.apply(CheckEvent::ShowExample(0, pair(first, second))),
            9 => state.apply(CheckEvent::BringBack),
            10 => state.apply(CheckEvent::RemoveSource("notes".into())),
            11 => state.apply(CheckEvent::OpenAnswer(text(random, " "))),
            12 | 13 => state.apply(CheckEvent::Start),
            14 => state.apply(CheckEvent::Stop),
            15 => state.apply(LabelEvent::ShowExample(0, pair(first, second))),
            16 => state.apply(LabelEvent::BringBack),
            17 | 18 => state.apply(LabelEvent::Start),
            19 => state.apply(LabelEvent::Stop),
            20 => state.apply(CorpusEvent::ChooseFile(file("pairs", random.u32(..)))),
            21 => state.apply(CorpusEvent::Stop),
            22 if state.corpus.opened.is_some() => state.apply(CorpusEvent::GoOn),
            23 => {
                self.state = reloaded(state);
                self.late.clear();
            }
            24 => state.apply(LabelEvent::List(
                random
                    .choice([Listing::DoubtfulFirst, Listing::Changed, Listing::Corrected])
                    .unwrap(),
            )),
            _ => self.correct(random),
        }
    }

    /// These add to a draft, and so make another.
    fn attach_something(&mut self, random: &mut Rng) {
        match random.u8(0..3) {
            0 => self.state.apply(CheckEvent::AddSource(super::notes(&text(random, " ")))),
            1 => self.state.apply(LabelEvent::ChooseFile(Some(file("texts", random.u32(0..3))))),
            _ => self.state.apply(LabelEvent::ChooseFile(None)),
        }
    }

    fn correct(&mut self, random: &mut Rng) {
        let Some((row, key)) = random.choice(rows(&self.state).into_iter().enumerate()) else {
            return;
        };
        let Some(before) = self.state.label.outcome(row) else { return };
        let choice = random.usize(0..3);
        let (correction, chosen) = match random.u8(0..6) {
            0 => (Correction::Undo, None),
            1 => (Correction::Confirm, Some(before.unwrap().chosen)),
            2 => (Correction::NoneFits, Some(Vec::new())),
            _ => (Correction::Choose(choice), Some(vec![choice])),
        };
        self.state.apply(LabelEvent::Correct(row, correction));
        let was = self.corrections.remove(&key);
        let is_taken_back = was == chosen && correction != Correction::Confirm;
        self.corrections.extend(chosen.filter(|_| !is_taken_back).map(|chosen| (key, chosen)));
    }

    fn what_is_shown_belongs_to_its_text(&self) {
        let State { check, label, corpus, .. } = &self.state;
        let answer = Vec::from_iter(check.draft.texts[ANSWER].chars());
        for sentence in check.sentences() {
            assert_eq!(String::from_iter(&answer[sentence.start..sentence.end]), sentence.text);
            assert!(
                sentence
                    .score
                    .is_none_or(|it| it == workers::score(&check.input(), &sentence.text))
            );
        }
        let texts = label
            .file()
            .map_or_else(|| Texts::pasted(&label.draft.texts[PASTED]), workers::texts_of);
        for (row, key) in rows(&self.state).into_iter().enumerate() {
            assert_eq!(texts.rows[row].text.as_ref(), Ok(&key.0));
            let shown = label.outcome(row).map(Result::unwrap);
            let chosen = self.corrections.get(&key);
            assert!(shown.is_some() || chosen.is_none(), "a correction is lost");
            let Some(shown) = shown else { continue };
            let expected =
                label.taught().unwrap().decide(&key.0, &workers::features(&self.state, &key.0));
            assert_eq!(shown.chosen, *chosen.unwrap_or(&expected.chosen));
            assert_eq!(shown.suggested.is_some(), chosen.is_some());
            assert!(chosen.is_some() || shown.scores.is_empty() || shown.scores == expected.scores);
        }
        assert!(label.rows_on_page().iter().all(|&row| row < label.shown()));
        let name = corpus.reading.as_ref().map(|reading| format!("{:?}", reading.file));
        assert!(corpus.opened.as_ref().is_none_or(|opened| opened.foreign == name));
    }

    fn the_download_equals_the_screen(&self) {
        let label = &self.state.label;
        let Some(labeller) = label.labeller().filter(|_| label.shown() > 0) else { return };
        let download = label.download("not yet").unwrap();
        assert_eq!(download.len(), 1 + label.shown());
        for ((row, (text, _)), cells) in
            rows(&self.state).into_iter().enumerate().zip(&download[1..])
        {
            let [own, given, error] = [0, 1, 6].map(|at| cell_text(&cells[at].value).into_owned());
            let expected = match label.outcome(row) {
                Some(shown) => [text, labeller.names(&shown.unwrap()).concat(), String::new()],
                None => {
                    let filled = cells.iter().filter(|cell| !cell_text(&cell.value).is_empty());
                    assert_eq!(filled.count(), 2, "only its text and the reason");
                    [text, String::new(), "not yet".to_owned()]
                }
            };
            assert_eq!([own, given, error], expected);
        }
    }
}

/// Whatever the visitor had made in `before` is still there, or "Back to my texts" leads to it.
fn nothing_is_lost(before: &State, after: &State) {
    let mut found = [false; 3];
    let mut state = after.clone();
    let is_blank = |texts: &[String; 2], files: usize| texts.concat().is_empty() && files == 0;
    found[0] = is_blank(&before.screen.texts, 0) || before.has_example();
    found[1] = is_blank(&before.check.draft.texts, before.check.draft.files.len())
        || before.check.aside.is_example(&before.check.draft);
    found[2] = is_blank(&before.label.draft.texts, before.label.draft.files.len())
        || before.label.aside.is_example(&before.label.draft);
    for _ in 0..60 {
        found[0] |= state.screen.texts == before.screen.texts;
        found[1] |= state.check.draft == before.check.draft;
        found[2] |= state.label.draft == before.label.draft;
        if found == [true; 3] {
            break;
        }
        state.apply(BenchEvent::BringBack);
        state.apply(CheckEvent::BringBack);
        state.apply(LabelEvent::BringBack);
    }
    assert_eq!(found, [true; 3]);
}

#[test]
fn no_order_of_events_and_replies_breaks_a_promise() {
    let mut judged = [0; 3];
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut visit = Visit::default();
        for _ in 0..300 {
            let before = visit.state.clone();
            match random.u8(0..12) {
                0 | 1 => visit.type_something(random),
                2 => visit.attach_something(random),
                3..=5 => {
                    visit.click_something(random);
                    nothing_is_lost(&before, &visit.state);
                }
                6 | 7 => visit.late.extend(workers::replies(&visit.state)),
                8 | 9 if !visit.late.is_empty() => {
                    visit.late.swap_remove(random.usize(..visit.late.len()))(&mut visit.state)
                }
                _ => workers::work(&mut visit.state, 1),
            }
            visit.what_is_shown_belongs_to_its_text();
            visit.the_download_equals_the_screen();
            let State { check, label, corpus, .. } = &visit.state;
            let done = [check.progress()[0], label.progress()[0], corpus.done];
            judged = [0, 1, 2].map(|task| judged[task] + usize::from(done[task] > 0));
        }
    }
    assert!(judged.iter().all(|&steps| steps > 1000), "too few steps had verdicts: {judged:?}");
}
