//! The views that the first screen does without. `scripts/split-page` moves all that only
//! [`draw`] reaches into a second wasm module, which is downloaded later.

use std::sync::Once;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::uses::check::Report;

use super::browser::locale::{add_english, t};
use super::browser::styles;
use super::connection::workers::Workers;
use super::folds::analysis::Analysis;
use super::folds::benchmark::Benchmark;
use super::folds::corpus::CorpusView;
use super::folds::inside::Inside;
use super::folds::my_pairs::MyPairs;
use super::folds::offline::Offline;
use super::folds::own_model::OwnModel;
use super::store::Store;
use super::uses::check::CheckView;
use super::uses::label::LabelView;
use crate::protocol::{EngineChoice, Question};

/// The type of [`draw`].
pub type Draw = fn(Part, Parts) -> AnyView;
/// Downloads the second module, and gives its [`draw`].
pub type Download = fn() -> LocalBoxFuture<'static, Option<Draw>>;

/// A task with boxes of its own, or a fold.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each is named as on the page")]
pub enum Part {
    Check,
    Label,
    Inside,
    Analysis,
    Corpus,
    MyPairs,
    OwnModel,
    Benchmark,
    Offline,
}

/// What the parts share with the rest of the page.
#[derive(Clone, Copy)]
pub struct Parts {
    pub(super) workers: Workers,
    pub(super) store: Store,
    /// That of the entailment or the grammar task, whichever is open.
    pub(super) question: Memo<Option<Question>>,
    pub(super) engine: RwSignal<EngineChoice>,
    pub(super) download: Download,
}

/// A part's view.
pub fn draw(part: Part, parts: Parts) -> AnyView {
    static ARRIVED: Once = Once::new();
    ARRIVED.call_once(|| {
        styles::adopt(&[Report::STYLES, include_str!("../../parts.css")].concat());
        add_english(include_str!("../../locales/parts.en.ftl"));
    });
    let Parts { workers, store, question, engine, .. } = parts;
    let encoder = workers.first_encoder();
    match part {
        Part::Check => view! { <CheckView store workers engine /> }.into_any(),
        Part::Label => view! { <LabelView store workers engine /> }.into_any(),
        Part::Inside => view! { <Inside encoder pool=workers.pool /> }.into_any(),
        Part::Analysis => view! { <Analysis worker=workers.analysis /> }.into_any(),
        Part::Corpus => view! { <CorpusView store workers /> }.into_any(),
        Part::MyPairs => view! { <MyPairs store /> }.into_any(),
        Part::OwnModel => view! { <OwnModel question workers store /> }.into_any(),
        Part::Benchmark => view! { <Benchmark encoder /> }.into_any(),
        Part::Offline => view! { <Offline workers /> }.into_any(),
    }
}

impl Parts {
    /// Downloads them after the analyser, so that they open at once, even if the network has gone by then.
    pub(super) fn download_ahead(self) {
        Effect::new(move || {
            if self.workers.analysis.is_ready() {
                spawn_local(async move { _ = (self.download)().await });
            }
        });
    }
}

/// A part, as soon as it has arrived.
#[component]
pub(super) fn LatePart(part: Part, parts: Parts) -> impl IntoView {
    let arrived = RwSignal::new(None::<Option<Draw>>);
    let download = move || {
        arrived.set(None);
        spawn_local(async move { _ = arrived.try_set(Some((parts.download)().await)) });
    };
    download();
    move || {
        match arrived.get() {
        None => view! { <p class="hint">{t("part-on-its-way")}</p> }.into_any(),
        Some(Some(draw)) => view! { <div class="stack">{untrack(|| draw(part, parts))}</div> }.into_any(),
        Some(None) => view! {
            <p class="notice" role="alert">
                {t("part-missing")} " " <button type="button" on:click=move |_| download()>{t("try-again")}</button>
            </p>
        }
        .into_any(),
    }
    }
}
