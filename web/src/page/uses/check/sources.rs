//! The sources: a text that is pasted, and files. The passages of the chosen sentence are marked in them.

use leptos::html::Div;
use leptos::prelude::*;
use sequitur::uses::check::Support;

use super::marked_box::{Mark, MarkedBox, follow, marked};
use super::opening::Opener;
use crate::page::browser::locale::t;
use crate::page::files::{DropArea, EncodingChoice, FileLine};
use crate::page::store::Store;
use crate::state::State;
use crate::state::check::{CheckEvent, SOURCE};

/// The code points of a file that are shown on each side of a passage.
const AROUND: usize = 2000;

/// Those of the chosen sentence in the source of this `name`.
fn marks_in(store: Store, name: String) -> Memo<Vec<Mark>> {
    store.watch(move |State { check, .. }| {
        let Some((sentence, _)) = check.chosen_row().and_then(|row| check.sentence(row)) else {
            return Vec::new();
        };
        let label = sentence.label.map_or("", Support::name);
        let quotes =
            sentence.evidence.iter().chain(&sentence.conflict).filter(|it| it.source == name);
        let mut marks = Vec::from_iter(quotes.map(|it| Mark {
            range: it.start..it.end,
            label,
            is_chosen: true,
            is_fault: false,
        }));
        marks.sort_by_key(|mark| mark.range.start);
        marks
    })
}

#[component]
pub fn SourcesView(store: Store, opener: Opener) -> impl IntoView {
    let open = Callback::new(move |files| opener.open(files, SOURCE));
    let files = store.watch(|State { check, .. }| {
        Vec::from_iter(
            check.draft.files.iter().map(|it| (it.name.clone(), it.bytes, it.gap.clone())),
        )
    });
    view! {
        <div id="passages" class="stack">
            <div class="form">
                <label for="sources">{t("sources")} <span class="hint">{t("sources-hint")}</span></label>
                <MarkedBox
                    id="sources"
                    text=store.watch(|state| state.check.draft.texts[SOURCE].clone())
                    marks=marks_in(store, String::new())
                    type_text=Callback::new(move |text| store.send(CheckEvent::Type(SOURCE, text)))
                    open
                />
            </div>
            <DropArea id="source-files" words=[t("drop-sources"), t("drop-sources-hint")] multiple=true open />
            <ul class="files" hidden=move || files.read().is_empty()>
                <For each=move || files.get() key=Clone::clone let:file>
                    <FileView store name=file.0 bytes=file.1 gap=file.2 />
                </For>
            </ul>
            {opener.status(SOURCE)}
            <EncodingChoice
                chosen=store.watch(|state| state.check.encoding.clone())
                choose=Callback::new(move |encoding| opener.choose_encoding(encoding))
            />
        </div>
    }
}

/// Its text is shown around what the chosen sentence quotes of it.
#[component]
fn FileView(store: Store, name: String, bytes: Option<u64>, gap: Option<String>) -> impl IntoView {
    let marks = marks_in(store, name.clone());
    let pane = NodeRef::<Div>::new();
    follow(pane, marks);
    let name = StoredValue::new(name);
    let excerpts = move || {
        let marks = marks.read();
        let excerpt = |near: &[Mark]| {
            let start = near[0].range.start.saturating_sub(AROUND);
            let end = near.iter().map(|it| it.range.end).max().unwrap_or(start) + AROUND;
            let text = store.peek(|State { check, .. }| {
                let file = check.draft.files.iter().find(|it| it.name == *name.read_value());
                String::from_iter(
                    file.map_or("", |it| &it.text).chars().skip(start).take(end - start),
                )
            });
            let is_cut = text.chars().count() == end - start;
            view! { <p>{(start > 0).then_some("…")} {marked(&text.replace('\u{c}', " "), start, near)} {is_cut.then_some("…")}</p> }
        };
        marks
            .chunk_by(|one, next| next.range.start < one.range.end + 2 * AROUND)
            .map(excerpt)
            .collect_view()
    };
    view! {
        <li>
            <FileLine name=name.get_value() bytes remove=Callback::new(move |()| store.send(CheckEvent::RemoveSource(name.get_value()))) />
            {gap.map(|gap| view! { <p class="notice problem" role="alert">{gap}</p> })}
            <div class="excerpts" node_ref=pane tabindex="0" role="region" aria-label=name.get_value() hidden=move || marks.read().is_empty()>{excerpts}</div>
        </li>
    }
}
