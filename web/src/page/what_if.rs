//! Changing a pair by one click, and seeing which verdicts move.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Side;
use sequitur::methods::Profile;
use sequitur::uses::{Quiz, shortened};

use super::browser::locale::{label_words, method_name, named, say, t};
use super::connection::workers::{LARGER, Workers};
use super::share::Share;
use super::store::Store;
use super::verdict::headline::answer;
use crate::protocol::Verdicts;
use crate::protocol::turning::Edit;
use crate::state::bench::BenchEvent;

#[component]
pub fn WhatIf(store: Store, workers: Workers) -> impl IntoView {
    let texts = store.texts;
    let pinned = store.watch(|state| state.screen.pinned.clone());
    let change = move |changed| store.navigate(BenchEvent::TryInstead(changed));
    // The edits that can be made, and the texts that they are of.
    let variants = RwSignal::new(None);
    let wanted = Memo::new(move |_| {
        let (of, marks) = workers.marks.get();
        let marks = if of == texts.get() { marks } else { Vec::new() };
        (workers.analysis.is_ready() && workers.analysis.is_current())
            .then(|| (texts.get(), marks, workers.leader.get()))
    });
    Effect::new(move || {
        let Some((texts, marks, _)) = wanted.get() else { return };
        spawn_local(async move {
            _ = variants.try_set(Some((workers.variants(texts.clone(), marks).await.named, texts)))
        });
    });
    let edited = move |edit: usize| {
        let variants = variants.read();
        variants.as_ref().filter(|(_, of)| *of == *texts.read())?.0[edit].clone()
    };
    // In the order of the variants.
    let edits = [
        ("negate", t("edit-negate")),
        ("renumber", t("edit-number")),
        ("exchange", t("edit-roles")),
    ];
    let button = move |(edit, (id, label)): (usize, (&'static str, &'static str))| {
        // Not `disabled`, which would take the keyboard's focus away after each click.
        let is_off = move || edited(edit).is_none().to_string();
        view! { <button type="button" id=id aria-disabled=is_off on:click=move |_| _ = edited(edit).map(change)>{label}</button> }
    };
    let swap = move |_| {
        let [premise, hypothesis] = texts.get();
        change([hypothesis, premise]);
    };
    view! {
        <section class="stack" aria-label=t("what-if")>
            <div class="row small">
                <b>{t("what-if-title")}</b>
                <button type="button" id="swap" on:click=swap>{t("swap")}</button>
                {edits.into_iter().enumerate().map(button).collect_view()}
                <button type="button" id="pin" aria-pressed=move || pinned.read().is_some().to_string() on:click=move |_| store.send(BenchEvent::TogglePin)>
                    {t("pin")}
                </button>
                <Share id="share" store workers />
            </div>
            {move || pinned.get().map(|pinned| view! { <Moved pinned store workers /> })}
        </section>
    }
}

#[component]
fn Moved(pinned: [String; 2], store: Store, workers: Workers) -> impl IntoView {
    let before = RwSignal::new(Verdicts::new());
    let readiness = Memo::new(move |_| {
        (
            workers.leader.get(),
            [workers.analysis, workers.first_encoder(), workers.encoder(LARGER)]
                .map(|worker| worker.is_ready()),
        )
    });
    let texts = StoredValue::new(pinned.clone());
    Effect::new(move || {
        // A memo that is only tracked, and never read, follows nothing.
        _ = readiness.get();
        let texts = texts.get_value();
        spawn_local(
            async move { _ = before.try_set(workers.judge(texts).await.unwrap_or_default()) },
        );
    });
    let moved = move || {
        let rows = before.get().into_iter().filter_map(|(name, old)| {
            let method = Profile::named(&name).filter(|method| workers.is_current(method))?;
            let (new, _) = workers.verdict(method)?;
            let chip = |verdict| {
                let word = Quiz::word_for(verdict).to_owned();
                view! { <span class="chip" data-label=word.clone()>{answer(verdict).unwrap_or(label_words(&word))}</span> }
            };
            (old.label != new.label).then(|| view! { <li><b>{method_name(&name).to_owned()}</b> {chip(&old)} " → " {chip(&new)}</li> })
        });
        let rows: Vec<_> = rows.collect();
        let summary = match (rows.len(), before.read().len()) {
            (_, 0) => String::new(),
            (0, _) => t("none-moved").to_owned(),
            (count, all) => say!("moved", count = count, all = all),
        };
        view! { <p>{summary}</p> <ul class="moved">{rows}</ul> }
    };
    let [premise, hypothesis] = pinned.each_ref().map(|text| shortened(text));
    let change = move || {
        let present = store.texts.get();
        let mut changed =
            Side::BOTH.into_iter().filter(|&it| pinned[it as usize] != present[it as usize]);
        let side = changed.next().filter(|_| changed.next().is_none())?;
        let Edit { old, new, .. } = Edit::new(&pinned, side, &present[side as usize]);
        let side = named("side", &side.to_string());
        Some(
            view! { <p id="edit">{say!("edit-in", side = side)} " " <del>{shortened(&old)}</del> " → " <ins>{shortened(&new)}</ins></p> },
        )
    };
    view! {
        <div id="moved" class="card stack">
            <dl class="pair small">
                <dt>{t("pinned-premise")}</dt> <dd>{premise}</dd>
                <dt>{t("pinned-hypothesis")}</dt> <dd>{hypothesis}</dd>
            </dl>
            <div aria-live="polite">{change} {moved}</div>
            <div class="row small">
                <button type="button" on:click=move |_| store.navigate(BenchEvent::BackToPinned)>{t("back-to-pinned")}</button>
            </div>
        </div>
    }
}
