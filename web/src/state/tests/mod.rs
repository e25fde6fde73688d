//! The state under random events, with replies that come late and reloads, and the cases that visitors met.

mod cases;
mod labelling;
mod links;
mod random;
mod workers;

use super::*;

/// What the page has after a reload: each part as the tab stored it, and the entry of the history.
fn reloaded(state: &State) -> State {
    fn keep<P: Part>(old: &State, new: &mut State) {
        let stored = serde_json::to_string(P::of(old)).unwrap();
        serde_json::from_str::<P>(&stored).unwrap().restore(new);
    }
    let mut new = State::default();
    keep::<bench::Bench>(state, &mut new);
    keep::<check::Check>(state, &mut new);
    keep::<label::Label>(state, &mut new);
    keep::<corpus::Corpus>(state, &mut new);
    keep::<notebook::Notebook>(state, &mut new);
    new.apply(bench::BenchEvent::Return(state.screen.clone()));
    new.apply(notebook::NotebookEvent::Load(state.notebook.pairs.clone()));
    new
}

fn pair(first: &str, second: &str) -> [String; 2] {
    [first, second].map(str::to_owned)
}

fn file(name: &str, number: u32) -> Attachment {
    Attachment { name: name.to_owned(), number }
}

fn notes(text: &str) -> check::SourceFile {
    check::SourceFile { name: "notes".to_owned(), text: text.to_owned(), bytes: None, gap: None }
}
