//! Reviewing the rows with keys alone.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use crate::page::store::Store;
use crate::protocol::corpus::PAGE;
use crate::state::label::{Correction, LabelEvent};

/// For a key that was pressed in a row. A row's list of further choices keeps its own keys.
pub fn press(event: &KeyboardEvent, store: Store) -> Option<()> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    if event.alt_key() || event.ctrl_key() || event.meta_key() || target.tag_name() == "SELECT" {
        return None;
    }
    let item = target.closest("[data-row]").ok()??;
    let mut row = item.get_attribute("data-row")?.parse().ok()?;
    let is_single = store.peek(|state| state.label.labeller().is_some_and(|it| !it.is_multiple()));
    let (correction, step) = match event.key().as_str() {
        "ArrowDown" | "j" => (None, 1),
        "ArrowUp" | "k" => (None, -1),
        "Enter" if target == item => (Some(Correction::Confirm), 1),
        "0" => (Some(Correction::NoneFits), 1),
        "u" | "U" => {
            // A correction has moved the focus on, so in a row that has none it is the last that goes.
            row = store.peek(|state| state.label.to_undo(row))?;
            (Some(Correction::Undo), 0)
        }
        digit => {
            let selector = format!("[data-choice]:nth-of-type({})", digit.parse::<u8>().ok()?);
            let choice = item.query_selector(&selector).ok()??.get_attribute("data-choice")?;
            (Some(Correction::Choose(choice.parse().ok()?)), isize::from(is_single))
        }
    };
    event.prevent_default();
    correction.into_iter().for_each(|correction| store.send(LabelEvent::Correct(row, correction)));
    go(row, step, store)
}

/// Gives the focus to the row that is so many below this one, on whichever page that is.
fn go(row: usize, step: isize, store: Store) -> Option<()> {
    let (page, rows, listed) =
        store.peek(|it| (it.label.page(), it.label.rows_on_page(), it.label.listed()));
    let place = PAGE * page + rows.iter().position(|&other| other == row)?;
    let place = place.checked_add_signed(step).filter(|&place| place < listed)?;
    store.send(LabelEvent::TurnTo(place / PAGE));
    let row = store.peek(|state| state.label.rows_on_page()[place % PAGE]);
    let focus = move || {
        let item = document().query_selector(&format!("#labelled [data-row=\"{row}\"]")).ok()??;
        item.dyn_into::<HtmlElement>().ok()?.focus().ok()
    };
    // The rows are drawn again first.
    set_timeout(move || _ = focus(), std::time::Duration::ZERO);
    Some(())
}
