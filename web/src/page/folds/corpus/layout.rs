//! The options for a file that does not explain itself.

use leptos::prelude::*;

use crate::page::browser::locale::t;
use crate::page::files::EncodingChoice;
use crate::page::store::Store;
use crate::protocol::corpus::Layout;
use crate::state::corpus::CorpusEvent;

type Field = fn(&mut Layout) -> &mut String;

/// Each option's name, its label and an example of its value, and its field.
fn fields() -> [(&'static str, [&'static str; 2], Field); 5] {
    [
        ("premise", [t("premise"), t("column-hint")], |layout| &mut layout.premise),
        ("hypothesis", [t("hypothesis"), t("column-hint")], |layout| &mut layout.hypothesis),
        ("label", [t("column-label"), t("column-hint")], |layout| &mut layout.label),
        ("labels", [t("meanings"), "0=entailment,1=neutral"], |layout| &mut layout.labels),
        ("sheet", [t("sheet"), t("sheet-hint")], |layout| &mut layout.sheet),
    ]
}

#[component]
pub(super) fn LayoutForm(store: Store) -> impl IntoView {
    let layout = store.watch(|state| state.corpus.layout.clone());
    let change = move |change: &dyn Fn(&mut Layout)| {
        let mut layout = layout.get_untracked();
        change(&mut layout);
        store.send(CorpusEvent::TypeLayout(layout));
    };
    let input = move |(name, [label, example], field): (&'static str, [&'static str; 2], Field)| {
        view! {
            <label>
                {label} " "
                <input name=name placeholder=example spellcheck="false" prop:value=move || field(&mut layout.get()).clone() on:input:target=move |event| change(&|layout| *field(layout) = event.target().value()) />
            </label>
        }
    };
    let choose = move |encoding: String| {
        change(&|layout| layout.encoding.clone_from(&encoding));
        store.send(CorpusEvent::ReadAgain);
    };
    view! {
        <EncodingChoice chosen=Memo::new(move |_| layout.read().encoding.clone()) choose=Callback::new(choose) />
        <details id="layout" class="small">
            <summary>{t("layout")}</summary>
            <div class="row">
                {fields().into_iter().map(input).collect_view()}
                <label><input type="checkbox" prop:checked=move || layout.read().no_header on:change:target=move |event| change(&|layout| layout.no_header = event.target().checked()) /> " " {t("no-header")}</label>
            </div>
        </details>
        <div class="row small" hidden=move || store.read(|state| state.corpus.cleared_layout.is_none())>
            <button type="button" id="last-layout" on:click=move |_| store.send(CorpusEvent::RestoreLayout)>{t("last-layout")}</button>
        </div>
    }
}
