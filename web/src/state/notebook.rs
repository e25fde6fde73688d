//! A student's own list of pairs, each with a label and a note.

use std::mem::{replace, take};

use serde::{Deserialize, Serialize};

use super::{Event, Part, State};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptPair {
    pub premise: String,
    pub hypothesis: String,
    /// The student's.
    pub label: String,
    pub note: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notebook {
    /// The browser keeps these for good, and shares them among its tabs.
    #[serde(skip)]
    pub pairs: Vec<KeptPair>,
    /// What the form holds. With no label, the first is chosen.
    pub label: Option<String>,
    pub note: String,
    /// The pair whose note was put in the form. Only for that one does an empty note mean none.
    opened: Option<[String; 2]>,
    /// Each that was removed or overwritten, with the place that it had.
    pub undone: Vec<(usize, KeptPair)>,
}

pub enum NotebookEvent {
    /// The list as the browser has it.
    Load(Vec<KeptPair>),
    ChooseLabel(String),
    TypeNote(String),
    /// The pair in the boxes.
    Keep,
    Open(usize),
    Remove(usize),
    Undo,
}

pub const LABELS: [&str; 3] = ["entailment", "neutral", "contradiction"];

impl KeptPair {
    pub fn texts(&self) -> [String; 2] {
        [self.premise.clone(), self.hypothesis.clone()]
    }
}

impl Notebook {
    fn place_of(&self, texts: &[String; 2]) -> Option<usize> {
        self.pairs.iter().position(|kept| kept.texts() == *texts)
    }

    /// A pair is in the list once, so keeping it again edits its label and its note.
    fn keep(&mut self, texts: [String; 2]) {
        let place = self.place_of(&texts);
        let was_opened = self.opened.take().as_ref() == Some(&texts);
        let [premise, hypothesis] = texts;
        let label = self.label.clone().unwrap_or(LABELS[0].to_owned());
        let mut new = KeptPair { premise, hypothesis, label, note: take(&mut self.note) };
        let Some(place) = place else { return self.pairs.push(new) };
        if new.note.is_empty() && !was_opened {
            new.note.clone_from(&self.pairs[place].note);
        }
        if new != self.pairs[place] {
            self.undone.push((place, replace(&mut self.pairs[place], new)));
        }
    }
}

impl Event for NotebookEvent {
    type Part = Notebook;

    fn change(self, State { notebook, screen, .. }: &mut State) {
        match self {
            Self::Load(pairs) => notebook.pairs = pairs,
            Self::ChooseLabel(label) => notebook.label = Some(label),
            Self::TypeNote(note) => notebook.note = note,
            Self::Keep => notebook.keep(screen.texts.clone()),
            Self::Open(place) => {
                if let Some(kept) = notebook.pairs.get(place).cloned() {
                    notebook.opened = Some(kept.texts());
                    notebook.label = Some(kept.label);
                    notebook.note = kept.note;
                }
            }
            Self::Remove(place) if place < notebook.pairs.len() => {
                notebook.undone.push((place, notebook.pairs.remove(place)));
            }
            Self::Remove(_) => {}
            Self::Undo => {
                let Some((place, kept)) = notebook.undone.pop() else { return };
                match notebook.place_of(&kept.texts()) {
                    Some(place) => notebook.pairs[place] = kept,
                    None => notebook.pairs.insert(place.min(notebook.pairs.len()), kept),
                }
            }
        }
    }
}

impl Part for Notebook {
    const NAME: &str = "notebook";

    fn of(state: &State) -> &Self {
        &state.notebook
    }

    fn restore(self, state: &mut State) {
        state.notebook = self;
    }
}
