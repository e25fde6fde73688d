//! Handing the visitor the labelled rows, and the labeller.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Message;
use sequitur::corpus::spreadsheet::{Cell, cell_text, to_csv};
use sequitur::uses::label::Labeller;

use crate::page::browser::download::{download, download_bytes};
use crate::page::browser::locale::{t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::page::store::Store;
use crate::protocol::files::FileRequest;
use crate::protocol::{EngineChoice, WorkerKind};
use crate::state::State;

#[component]
pub fn Saving(store: Store) -> impl IntoView {
    let writer = WorkerHandle::new(WorkerKind::Documents, Memo::new(|_| None));
    let is_writing = RwSignal::new(false);
    let problem = RwSignal::new(None);
    let save_rows = move |_| {
        is_writing.set(true);
        spawn_local(async move {
            problem.set(save_rows(store, writer).await.err().as_ref().map(worded));
            is_writing.set(false);
        });
    };
    let save_labeller = move |_| {
        let bytes = store.peek(|state| state.label.taught().map(Labeller::to_bytes));
        bytes.inspect(|bytes| download_bytes(Labeller::FILE, bytes));
    };
    view! {
        <button type="button" id="labels-download" disabled=is_writing on:click=save_rows>{t("download-labels")}</button>
        <button type="button" id="labeller-download" on:click=save_labeller>{t("save-labeller")}</button>
        {move || problem.get().map(|problem| view! { <p class="notice problem" role="alert">{problem}</p> })}
    }
}

/// A workbook comes back as one, and all else as CSV.
async fn save_rows(store: Store, writer: WorkerHandle) -> Result<(), Message> {
    let table = store.peek(|State { label, .. }| {
        let texts = label.texts()?;
        let layout = label.labeller()?.layout(texts.header.len());
        Some((label.download(t("not-labelled-yet"))?, (!texts.sheets.is_empty()).then_some(layout)))
    });
    match table {
        Some((rows, Some(layout))) => {
            writer.ready().await?;
            let request = FileRequest::WriteWorkbook(rows, layout).into();
            download_bytes(
                "labelled.xlsx",
                &writer.job::<Vec<u8>>(request, EngineChoice::Cpu, &[]).await?,
            );
        }
        Some((rows, None)) => {
            let texts =
                |row: Vec<Cell>| row.iter().map(|it| cell_text(&it.value).into_owned()).collect();
            download("labelled.csv", &to_csv(rows.into_iter().map(texts)));
        }
        None => {}
    }
    Ok(())
}
