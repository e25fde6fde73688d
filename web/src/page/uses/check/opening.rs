//! Reading the files that the visitor drops, one after another.

use std::rc::Rc;

use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use sequitur::Message;
use serde::Deserialize;
use web_sys::File;

use crate::page::browser::locale::{say, t, worded};
use crate::page::connection::handle::WorkerHandle;
use crate::page::connection::loading::Waiting;
use crate::page::connection::workers::Workers;
use crate::page::store::Store;
use crate::protocol::files::{FileRequest, PlainText};
use crate::protocol::{EngineChoice, JobRequest, Status, WorkerKind};
use crate::state::check::{ANSWER, CheckEvent, Log, SourceFile};

/// In bytes. The worker that reads documents takes no more.
const LARGEST: f64 = 200e6;
/// The endings of files that are tried as a log.
const LOGS: [&str; 6] = ["csv", "tsv", "json", "jsonl", "ndjson", "xlsx"];

/// What the worker for documents replies.
#[derive(Deserialize)]
struct Imported {
    text: String,
    gap: Option<Message>,
}

#[derive(Clone, Copy)]
pub struct Opener {
    store: Store,
    files: WorkerHandle,
    documents: WorkerHandle,
    turn: StoredValue<Rc<Mutex<()>>, LocalStorage>,
    /// How many drops are being read, or wait for that.
    pending: RwSignal<usize>,
    /// Why the files of the last drop were refused.
    problems: RwSignal<Vec<String>>,
    /// The files that another encoding might make more of, each with its side and whether it was taken.
    doubtful: StoredValue<Vec<(File, usize, bool)>, LocalStorage>,
}

impl Opener {
    pub fn new(store: Store, workers: Workers) -> Self {
        Self {
            store,
            files: workers.files,
            documents: WorkerHandle::new(WorkerKind::Documents, Memo::new(|_| None)),
            turn: StoredValue::new_local(Rc::default()),
            pending: RwSignal::new(0),
            problems: RwSignal::default(),
            doubtful: StoredValue::new_local(Vec::new()),
        }
    }

    pub fn status(self) -> impl IntoView {
        let problem = |problem| view! { <p class="notice problem" role="alert">{problem}</p> };
        view! {
            <Show when=move || self.pending.get() != 0><Waiting text=t("reading-file") /></Show>
            {move || self.problems.get().into_iter().map(problem).collect_view()}
        }
    }

    /// Takes some `files` for one `side`. One that cannot be read is named, and the others are kept.
    pub fn open(self, files: Vec<File>, side: usize) {
        if !files.is_empty() {
            self.doubtful.write_value().retain(|&(.., is_taken)| is_taken);
            self.open_all(files.into_iter().map(|file| (file, side)).collect());
        }
    }

    /// The files that are not UTF-8 are then read again.
    pub fn choose_encoding(self, encoding: String) {
        self.store.send(CheckEvent::SetEncoding(encoding));
        let mut again = Vec::new();
        for (file, side, is_taken) in std::mem::take(&mut *self.doubtful.write_value()) {
            let is_listed = self
                .store
                .peek(|state| state.check.draft.files.iter().any(|it| it.name == file.name()));
            if is_taken && is_listed {
                self.store.send(CheckEvent::RemoveSource(file.name()));
            }
            again.extend((!is_taken || is_listed).then_some((file, side)));
        }
        self.open_all(again);
    }

    fn open_all(self, files: Vec<(File, usize)>) {
        self.problems.set(Vec::new());
        *self.pending.write() += 1;
        spawn_local(async move {
            let turn = self.turn.get_value();
            let _turn = turn.lock().await;
            for (file, side) in files {
                if let Err(cause) = self.take(&file, side).await {
                    self.problems.write().push(say!(
                        "cannot-read",
                        name = file.name(),
                        cause = worded(&cause)
                    ));
                    self.doubtful.write_value().push((file, side, false));
                }
            }
            // wasm gives no memory back.
            self.documents.stop(Status::Starting);
            *self.pending.write() -= 1;
        });
    }

    async fn take(self, file: &File, side: usize) -> Result<(), Message> {
        if file.size() > LARGEST {
            return Err(t("file-too-large").into());
        }
        let (name, bytes) = (file.name(), file.size() as u64);
        let encoding = self.store.peek(|state| state.check.encoding.clone());
        let mut no_log = None;
        if side == ANSWER
            && LOGS.iter().any(|ending| name.to_lowercase().ends_with(&format!(".{ending}")))
        {
            match ask(self.files, FileRequest::ReadLog { encoding: encoding.clone() }.into(), file)
                .await
            {
                Ok(log) => {
                    self.store.send(CheckEvent::OpenLog(Some(Log::new(name, bytes, log).into())));
                    return Ok(());
                }
                Err(cause) => no_log = Some(say!("no-log", name = &name, cause = worded(&cause))),
            }
        }
        let Imported { text, gap } =
            match ask(self.files, FileRequest::ReadPlain { encoding }.into(), file).await? {
                Some(PlainText { text, is_decoded }) => {
                    self.doubtful
                        .write_value()
                        .extend(is_decoded.then(|| (file.clone(), side, true)));
                    Imported { text, gap: None }
                }
                None => self.import(file).await?,
            };
        if side == ANSWER {
            gap.map_or(Ok(()), Err)?;
            self.problems.write().extend(no_log);
            self.store.send(CheckEvent::OpenAnswer(text));
        } else {
            let gap = gap.map(|gap| say!("cannot-read-all", name = &name, cause = worded(&gap)));
            self.store.send(CheckEvent::AddSource(SourceFile {
                name,
                text,
                bytes: Some(bytes),
                gap,
            }));
        }
        Ok(())
    }

    /// A file can crash that worker, or take all its memory. The next file starts it afresh.
    async fn import(self, file: &File) -> Result<Imported, Message> {
        self.documents.ready().await?;
        let imported = ask(self.documents, JobRequest::File(().into()), file).await;
        imported.map_err(|cause| {
            if untrack(|| self.documents.is_ready()) { cause } else { t("file-too-large").into() }
        })
    }
}

async fn ask<T: serde::de::DeserializeOwned>(
    worker: WorkerHandle,
    request: JobRequest,
    file: &File,
) -> Result<T, Message> {
    worker.ready().await?;
    worker.job(request, EngineChoice::default(), std::slice::from_ref(file)).await
}
