//! What the visitor has set up, and what a link restores.

use leptos::prelude::*;

use super::examples::EXAMPLES;
use super::form::{Boxes, Texts};
use crate::page::browser::history;
use crate::protocol::link::{Flaw, Tab};

#[derive(Clone, Copy)]
pub struct State {
    pub tab: RwSignal<Tab>,
    pub texts: Texts,
    /// The sources and the answer of the Check task, as they were typed.
    pub to_check: Boxes,
    /// The choices and the texts of the Label task.
    pub to_label: Boxes,
    /// The pair that the present one is compared with.
    pub pinned: RwSignal<Option<[String; 2]>>,
    /// Unless the visitor pinned that, the pair which it came with. Any other pair ends the comparison.
    pub pinned_beside: StoredValue<Option<[String; 2]>>,
    /// The name of the open lesson, and the index of its step.
    pub place: RwSignal<Option<(String, usize)>>,
    /// The step that a link with a pair has asked for, until it is shown.
    pub linked_place: StoredValue<Option<(String, usize)>>,
    /// Whether a lesson keeps the verdicts back until the class has guessed.
    pub is_guessing: RwSignal<bool>,
    pub is_presenting: RwSignal<bool>,
    pub link_flaw: RwSignal<Option<Flaw>>,
}

impl Default for State {
    fn default() -> Self {
        let [premise, hypothesis] = EXAMPLES[0].texts().map(RwSignal::new);
        Self {
            tab: RwSignal::default(),
            texts: Texts { premise, hypothesis },
            to_check: Boxes::default(),
            to_label: Boxes::default(),
            pinned: RwSignal::default(),
            pinned_beside: StoredValue::default(),
            place: RwSignal::default(),
            linked_place: StoredValue::default(),
            is_guessing: RwSignal::default(),
            is_presenting: RwSignal::default(),
            link_flaw: RwSignal::default(),
        }
    }
}

impl State {
    /// The boxes of the tasks that have their own.
    pub fn drafts(self) -> impl Iterator<Item = RwSignal<String>> {
        self.to_check.into_iter().chain(self.to_label)
    }

    /// Changes the pair, and pins the one before it unless another is pinned.
    pub fn try_instead(self, changed: [String; 2]) {
        history::push();
        if self.pinned.read().is_none() || self.pinned_beside.read_value().is_some() {
            self.pinned_beside.set_value(Some(changed.clone()));
        }
        self.pinned.update(|pinned| _ = pinned.get_or_insert(self.texts.get()));
        self.texts.set(changed);
    }

    /// The visitor's own texts stay in the boxes. An example gives way to one of the new task's.
    pub fn open_task(self, new: Tab) {
        if new == self.tab.get() {
            return;
        }
        history::push();
        let mut examples = self.tab.get().examples().iter();
        if examples.any(|example| example.texts() == self.texts.get()) {
            self.texts.set(new.examples()[0].texts());
        }
        self.place.set(None);
        self.tab.set(new);
    }

    /// Opens a lesson's step, or closes the lesson.
    pub fn go_to(self, place: Option<(String, usize)>) {
        if *self.place.read() != place {
            history::push();
            self.place.set(place);
        }
    }

    /// So that a link to a new pair does not carry an old one.
    pub fn drop_stale_pin(self) {
        let texts = Some(self.texts.get());
        let beside = self.pinned_beside.get_value();
        if beside.is_some() && beside != texts && self.pinned.get_untracked() != texts {
            self.pinned_beside.set_value(None);
            self.pinned.set(None);
        }
    }
}
