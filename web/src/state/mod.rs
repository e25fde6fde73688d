//! All that the visitor has made and been told, as one value, and the events that change it.
//!
//! Nothing here needs a browser. A view shows a part of the [`State`] and sends events. Work for a worker
//! is asked of the state, with a [`Ticket`] that its reply must bring back.

pub mod bench;
pub mod check;
pub mod corpus;
pub mod draft;
pub mod examples;
pub mod label;
pub mod link;
pub mod notebook;
pub mod tab;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use sequitur::Message;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    /// The part that Back and Forward bring back.
    pub screen: bench::Screen,
    pub bench: bench::Bench,
    pub check: check::Check,
    pub label: label::Label,
    pub corpus: corpus::Corpus,
    pub notebook: notebook::Notebook,
    /// The language of the interface, which decides the examples.
    pub is_in_portuguese: bool,
}

impl State {
    /// The one way to the next state.
    pub fn apply(&mut self, event: impl Event) {
        event.change(self);
    }
}

/// Each part has its own type of event, so that the first download has no code of the later parts.
pub trait Event {
    type Part: Part;

    fn change(self, state: &mut State);
}

/// A part of the state that the tab keeps under a name of its own.
pub trait Part: Serialize + DeserializeOwned + 'static {
    const NAME: &'static str;

    fn of(state: &State) -> &Self;

    /// Puts back one that was stored. No reply that was on its way will come.
    fn restore(self, state: &mut State);

    /// Without what a model can work out again, for a store that has no room for all of it.
    fn lighter(&self) -> Option<Self> {
        None
    }
}

/// Which run a reply belongs to, and which row of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ticket {
    pub run: usize,
    pub row: usize,
}

/// Work that goes on row by row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// It changes whenever the replies that are on their way would no longer fit.
    #[serde(skip)]
    number: usize,
    #[serde(skip)]
    pub is_running: bool,
    pub problem: Option<Message>,
}

impl Run {
    fn start(&mut self) {
        self.stop(None);
        self.is_running = true;
    }

    fn stop(&mut self, problem: Option<Message>) {
        *self = Self { number: self.number + 1, is_running: false, problem };
    }

    fn ticket(&self, row: usize) -> Ticket {
        Ticket { run: self.number, row }
    }
}

/// A file of the visitor's, whose contents the page keeps apart from the state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// Two files of one name differ in this.
    pub number: u32,
}
