//! What the check of a log has found: the report's own summary, chart and answers.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::report::{ReportButton, written};
use crate::page::browser::locale::{model_title, say, t};
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::state::State;
use crate::state::check::CheckEvent;

#[component]
pub fn LogView(store: Store, workers: Workers) -> impl IntoView {
    // While it runs there is only its progress, since a list that grew would fold up under the reader.
    let checked = store.watch(|State { check, .. }| {
        check.log.as_ref().filter(|_| !check.run.is_running).map_or(0, |log| log.checked.len())
    });
    let html = RwSignal::new(None);
    let requests = StoredValue::new(0);
    Effect::new(move || {
        html.set(None);
        requests.update_value(|count| *count += 1);
        let own = requests.get_value();
        if checked.get() > 0 {
            spawn_local(async move {
                match written(store, workers, false).await {
                    _ if requests.get_value() != own => {}
                    Ok(findings) => html.set(Some(findings)),
                    Err(cause) => store.send(CheckEvent::Refuse(cause)),
                }
            });
        }
    });
    let models = store.watch(|State { check, .. }| {
        Vec::from_iter(
            check.log.iter().flat_map(|log| &log.models).map(|&model| model_title(model)),
        )
        .join(", ")
    });
    view! {
        <section id="checked-log" class="card" aria-label=t("verdict") hidden=move || html.read().is_none()>
            <div class="row" role="status">
                <span class="hint">{move || say!("judged-by", model = models.get())}</span>
                <ReportButton id="log-report" store workers />
            </div>
            <div class="findings" inner_html=move || html.get().unwrap_or_default()></div>
            <p class="hint">{t("check-caveat")}</p>
        </section>
    }
}
