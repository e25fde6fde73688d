//! What the visitor has set up, and what a link restores.

use leptos::prelude::*;

use super::examples::EXAMPLES;
use super::form::Texts;
use crate::protocol::link::Tab;

#[derive(Clone, Copy)]
pub struct State {
    pub tab: RwSignal<Tab>,
    pub texts: Texts,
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
    pub is_link_too_new: RwSignal<bool>,
}

impl Default for State {
    fn default() -> Self {
        let [premise, hypothesis] = EXAMPLES[0].texts().map(RwSignal::new);
        Self {
            tab: RwSignal::default(),
            texts: Texts { premise, hypothesis },
            pinned: RwSignal::default(),
            pinned_beside: StoredValue::default(),
            place: RwSignal::default(),
            linked_place: StoredValue::default(),
            is_guessing: RwSignal::default(),
            is_presenting: RwSignal::default(),
            is_link_too_new: RwSignal::default(),
        }
    }
}

impl State {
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
