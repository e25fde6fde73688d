//! The pairs of a corpus that pass the filter, a screenful at a time.

use leptos::prelude::*;
use sequitur::methods::Profile;

use super::OpenCorpus;
use crate::page::browser::locale::{label_words, say, t};
use crate::page::form::show_pair;
use crate::protocol::corpus::{CorpusRequest, Listing, PAGE, Row};

/// A row shows so many characters of a text.
const LONGEST: usize = 400;

#[component]
pub(super) fn Pairs(corpus: OpenCorpus) -> impl IntoView {
    let filter = corpus.filter;
    let listing = corpus.live::<Listing>(move |pairs| CorpusRequest::List(filter.get(), pairs));
    let listing = Memo::new(move |_| listing.get().unwrap_or_default());
    let first = move || filter.read().page * PAGE;
    let total = move || listing.read().total;
    let against = move |name: String| {
        corpus.change_filter(|filter| {
            filter.against = Some(name).filter(|name| !name.is_empty());
            filter.page = 0;
        });
    };
    let has_model =
        corpus.store.peek(|state| state.corpus.reading.as_ref().is_some_and(|it| it.with_model));
    let methods = Profile::all()
        .iter()
        .filter(|method| method.is_usual())
        .filter(|method| has_model || !method.needs(sequitur::Resource::Model));
    let item = move |Row { texts: own, gold, answers }| {
        let [premise, hypothesis] =
            own.each_ref().map(|text| match text.char_indices().nth(LONGEST) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.clone(),
            });
        let chip = |(who, label): (String, String)| {
            view! { <span class="chip" data-label=label.clone()>{format!("{who}: {}", label_words(&label))}</span> }
        };
        let gold = gold.map(|gold| (t("gold").to_owned(), gold.to_string()));
        view! {
            <li>
                <p>{premise} <br /> <b>"∴ "</b> {hypothesis}</p>
                <div class="row small">
                    {gold.into_iter().chain(answers).map(chip).collect_view()}
                    <button type="button" on:click=move |_| show_pair(corpus.store, own.clone())>{t("see-why")}</button>
                </div>
            </li>
        }
    };
    view! {
        <h3>{t("its-pairs")}</h3>
        <div class="row small">
            <label>
                {move || say!("disagrees", method = filter.read().method.clone())} " "
                <select id="against" prop:value=move || filter.get().against.unwrap_or_default() on:change:target=move |event| against(event.target().value())>
                    <option value="">{t("any-pair")}</option>
                    {methods.map(|method| view! { <option value=method.name>{method.name}</option> }).collect_view()}
                </select>
            </label>
            <button type="button" disabled=move || first() == 0 on:click=move |_| corpus.change_filter(|filter| filter.page -= 1)>{t("earlier-pairs")}</button>
            <span id="listed">{move || say!("listed", first = total().min(first() + 1), last = total().min(first() + PAGE), total = total())}</span>
            <button type="button" id="later" disabled=move || { first() + PAGE >= total() } on:click=move |_| corpus.change_filter(|filter| filter.page += 1)>{t("later-pairs")}</button>
        </div>
        <ul id="listing" class="pairs limited" tabindex="0" aria-label=t("pairs")>{move || listing.get().rows.into_iter().map(item).collect_view()}</ul>
    }
}
