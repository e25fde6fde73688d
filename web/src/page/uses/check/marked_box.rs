//! A text box whose text is marked where it stands. A copy with the marks lies exactly behind it.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, File, HtmlElement, HtmlTextAreaElement};

use crate::page::form::dropped_files;

/// The pixels of a text that are left in view above its passage.
const MARGIN: i32 = 48;

/// Some code points of a text, and what they are marked as.
#[derive(Clone, PartialEq)]
pub struct Mark {
    pub range: Range<usize>,
    pub label: &'static str,
    /// Whether it is of the sentence that the visitor is looking at.
    pub is_chosen: bool,
    /// Whether it has the words in which a fault lies.
    pub is_fault: bool,
}

/// All of a `text`, which starts at this code point of its whole. Where `marks` overlap, the earlier counts.
pub fn marked(text: &str, start: usize, marks: &[Mark]) -> Vec<AnyView> {
    let mut letters = text.chars();
    let mut done = start;
    let mut take = |end: usize| {
        let piece = String::from_iter(letters.by_ref().take(end.saturating_sub(done)));
        done = done.max(end);
        piece
    };
    let mut pieces = Vec::new();
    for &Mark { ref range, label, is_chosen, is_fault } in marks {
        pieces.push(take(range.start).into_any());
        let own = take(range.end);
        if !own.is_empty() {
            pieces.push(view! { <mark data-label=label class:chosen=is_chosen class:fault=is_fault>{own}</mark> }.into_any());
        }
    }
    pieces.push(take(usize::MAX).into_any());
    pieces
}

/// Scrolls a `pane` to its chosen mark, whenever that changes and the visitor is not typing there.
pub fn follow(pane: NodeRef<Div>, marks: Memo<Vec<Mark>>) {
    let chosen =
        Memo::new(move |_| marks.read().iter().find(|it| it.is_chosen).map(|it| it.range.start));
    Effect::new(move || {
        if chosen.read().is_none() {
            return;
        }
        request_animation_frame(move || {
            let pane = pane
                .try_get_untracked()
                .flatten()
                .filter(|it| it.matches(":focus-within") != Ok(true));
            let mark = pane.as_ref().and_then(|pane| pane.query_selector(".chosen").ok().flatten());
            if let Some((pane, mark)) = pane.zip(mark) {
                pane.set_scroll_top(mark.unchecked_into::<HtmlElement>().offset_top() - MARGIN);
            }
        });
    });
}

#[component]
pub fn MarkedBox(
    id: &'static str,
    text: Memo<String>,
    /// In the order of their starts.
    marks: Memo<Vec<Mark>>,
    type_text: Callback<String>,
    open: Callback<Vec<File>>,
    /// It is told the code point at which the visitor has put the caret.
    #[prop(optional)]
    point: Option<Callback<usize>>,
) -> impl IntoView {
    let pane = NodeRef::<Div>::new();
    follow(pane, marks);
    let on_caret = move |area: HtmlTextAreaElement| {
        let (Some(point), Ok(Some(caret))) = (point, area.selection_start()) else { return };
        // The browser counts in UTF-16.
        point.run(char::decode_utf16(area.value().encode_utf16().take(caret as usize)).count());
    };
    // Some browsers check spelling on their maker's servers.
    view! {
        <div class="marked-box" node_ref=pane>
            <div>
                <div class="copy" aria-hidden="true">{move || marked(&text.read(), 0, &marks.read())} " "</div>
                <textarea
                    id=id
                    spellcheck="false"
                    prop:value=text
                    on:input:target=move |event| type_text.run(event.target().value())
                    on:click:target=move |event| on_caret(event.target())
                    on:drop=move |event: DragEvent| open.run(dropped_files(&event))
                ></textarea>
            </div>
        </div>
    }
}
