//! Two ways to look into the first encoder.

mod attention;
mod effects;

use attention::Attention;
use effects::Effects;
use leptos::prelude::*;

use crate::page::browser::locale::t;
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::pool::Pool;

#[component]
pub fn Inside(encoder: WorkerHandle, pool: Pool) -> impl IntoView {
    let is_ready = Memo::new(move |_| encoder.answer.read().is_some());
    view! {
        <Show when=move || is_ready.get() fallback=|| view! { <p class="hint">{t("no-model-yet")}</p> }>
            <Effects encoder pool />
            <Attention encoder />
        </Show>
    }
}
