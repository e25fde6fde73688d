//! The page's one [`State`], as a signal, and the tab's copy of it.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;

use super::browser::locale::is_portuguese;
use super::browser::{attachments, history, stored};
use crate::state::examples::PairExample;
use crate::state::tab::Tab;
use crate::state::{Event, Part, State};

/// How long a change may wait to be stored, unless the page is left.
const DELAY: Duration = Duration::from_millis(500);

/// How many times a part that has no room is made [lighter](Part::lighter).
const MOST_LIGHTENINGS: usize = 3;

/// Stores one part, and says whether there was room for all of it.
type Keeper = fn(&State) -> bool;

#[derive(Clone, Copy)]
pub struct Store {
    state: RwSignal<State>,
    /// The parts that have changed since they were stored.
    changed: StoredValue<Vec<(&'static str, Keeper)>>,
    /// The names of the parts and files that a reload would not bring back whole.
    pub unkept: RwSignal<Vec<String>>,
    pub tab: Memo<Tab>,
    pub texts: Memo<[String; 2]>,
    pub place: Memo<Option<(String, usize)>>,
    pub is_guessing: Memo<bool>,
}

impl Store {
    pub fn new() -> Self {
        let state = RwSignal::new(State { is_in_portuguese: is_portuguese(), ..State::default() });
        let store = Self {
            state,
            changed: StoredValue::default(),
            unkept: RwSignal::default(),
            tab: Memo::new(move |_| state.read().screen.tab),
            texts: Memo::new(move |_| state.read().screen.texts.clone()),
            place: Memo::new(move |_| state.read().screen.place.clone()),
            is_guessing: Memo::new(move |_| state.read().is_guessing()),
        };
        window_event_listener(ev::pagehide, move |_| store.keep());
        window_event_listener(ev::beforeunload, move |event| {
            store.keep();
            if !store.unkept.read_untracked().is_empty() {
                event.prevent_default();
            }
        });
        store
    }

    pub fn send<E: Event>(self, event: E) {
        self.state.write().apply(event);
        let mut changed = self.changed.write_value();
        if changed.is_empty() {
            set_timeout(move || self.keep(), DELAY);
        }
        if changed.iter().all(|(name, _)| *name != E::Part::NAME) {
            changed.push((E::Part::NAME, keep::<E::Part>));
        }
    }

    /// The same for a change that Back undoes.
    pub fn navigate(self, event: impl Event) {
        history::push();
        self.send(event);
    }

    /// A view that calls this follows every change of the state.
    pub fn read<T>(self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.state.read())
    }

    /// The same, with nothing followed.
    pub fn peek<T>(self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.state.read_untracked())
    }

    /// A piece of the state, for a view that is to follow only that.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&State) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.read(&read))
    }

    /// Those of the open task.
    pub fn examples(self) -> &'static [PairExample] {
        let tab = self.tab.get();
        self.peek(|state| state.examples(tab))
    }

    /// Brings back a part that the tab has kept, and says whether there was one.
    pub fn restore<P: Part>(self) -> bool {
        let kept = stored::work(P::NAME).and_then(|text| serde_json::from_str::<P>(&text).ok());
        kept.map(|part| part.restore(&mut self.state.write())).is_some()
    }

    pub fn note_room(self, name: &str, has_room: bool) {
        if self.unkept.read_untracked().iter().any(|other| other == name) == has_room {
            let mut unkept = self.unkept.write();
            unkept.retain(|other| other != name);
            unkept.extend((!has_room).then(|| name.to_owned()));
        }
    }

    fn keep(self) {
        let changed = std::mem::take(&mut *self.changed.write_value());
        for (name, keep) in changed {
            self.note_room(name, self.peek(keep));
        }
    }

    /// Has the tab keep a file of one part, and forget those of its files that are no longer `in_use`.
    pub fn attach<P: Part>(
        self,
        file: web_sys::File,
        in_use: Vec<u32>,
    ) -> crate::state::Attachment {
        let name = format!("{} file", P::NAME);
        attachments::add(P::NAME, file, &in_use, move |has_room| self.note_room(&name, has_room))
    }
}

fn keep<P: Part>(state: &State) -> bool {
    let put =
        |part: &P| stored::keep_work(P::NAME, &serde_json::to_string(part).unwrap_or_default());
    let is_whole = put(P::of(state));
    // What was stored before is of other texts by now.
    let lighter =
        || std::iter::successors(P::of(state).lighter(), P::lighter).take(MOST_LIGHTENINGS);
    if !is_whole && !lighter().any(|lighter| put(&lighter)) {
        stored::forget_work(|name| name == P::NAME);
    }
    is_whole
}
