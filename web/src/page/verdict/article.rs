//! The sentence of a long premise that decided, which a click finds in its box.

use std::ops::Range;

use leptos::prelude::*;
use sequitur::uses::{excerpt, sentence_around};
use sequitur::{EvidenceKind, Side, Span, Verdict};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::evidence::piece;
use crate::page::browser::locale::t;

/// That of the first of the `marks` or, with none in the `premise`, of the passage that the `verdict` names.
pub fn deciding_sentence(premise: &str, marks: &[Span], verdict: &Verdict) -> Option<AnyView> {
    let marks = Vec::from_iter(marks.iter().filter(|mark| mark.side == Side::Premise));
    let passages = verdict
        .evidence
        .iter()
        .filter(|it| matches!(it.kind, EvidenceKind::Supports | EvidenceKind::Opposes));
    let passage = passages.flat_map(|it| &it.spans).find(|span| span.side == Side::Premise);
    let place = sentence_around(premise, marks.first().copied().or(passage)?.start);
    let sentence = String::from_iter(premise.chars().take(place.end).skip(place.start));
    let within = marks.iter().filter(|mark| place.contains(&mark.start));
    let within = within.map(|mark| mark.start - place.start..mark.end - place.start);
    let pieces = excerpt(&sentence, within.collect()).into_iter().map(piece).collect_view();
    let button = view! {
        <button type="button" id="deciding" title=t("find-sentence") on:click=move |_| _ = select(place.clone())>{pieces}</button>
    };
    Some(button.into_any())
}

/// Selects some code points of the premise's box, and scrolls to them.
fn select(place: Range<usize>) -> Option<()> {
    let field: HtmlTextAreaElement = document().get_element_by_id("premise")?.unchecked_into();
    let text = field.value();
    let before = |at: usize| String::from_iter(text.chars().take(at));
    // A browser scrolls to no selection. The text up to it is as high as the way there.
    let height = field.client_height();
    field.set_value(&before(place.end));
    let bottom = field.scroll_height();
    field.set_value(&text);
    let [start, end] = [place.start, place.end].map(|at| before(at).encode_utf16().count() as u32);
    field.focus().ok()?;
    field.set_selection_range(start, end).ok()?;
    field.set_scroll_top(bottom - height * 3 / 4);
    Some(())
}
