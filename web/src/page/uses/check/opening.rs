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
use crate::state::State;
use crate::state::check::{ANSWER, Check, CheckEvent, Log, SourceFile};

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
    /// For each side, how many drops are being read or wait for that.
    pending: RwSignal<[usize; 2]>,
    /// Why the last file for the answer was not taken as it came.
    problem: RwSignal<Option<String>>,
    doubtful: StoredValue<Vec<Doubtful>, LocalStorage>,
}

/// A file that another encoding might make more of.
struct Doubtful {
    file: File,
    side: usize,
    /// What it [left](mark_of) on that side. Once that is gone, the visitor has moved on.
    mark: String,
}

/// The name of the last source, or the answer's text.
fn mark_of(check: &Check, side: usize) -> String {
    match side {
        ANSWER => check.draft.texts[ANSWER].clone(),
        _ => check.draft.files.last().map(|it| it.name.clone()).unwrap_or_default(),
    }
}

impl Opener {
    pub fn new(store: Store, workers: Workers) -> Self {
        Self {
            store,
            files: workers.files,
            documents: WorkerHandle::new(WorkerKind::Documents, Memo::new(|_| None)),
            turn: StoredValue::new_local(Rc::default()),
            pending: RwSignal::default(),
            problem: RwSignal::default(),
            doubtful: StoredValue::new_local(Vec::new()),
        }
    }

    pub fn status(self, side: usize) -> impl IntoView {
        let problem = move || self.problem.get().filter(|_| side == ANSWER);
        view! {
            <Show when=move || self.pending.get()[side] != 0><Waiting text=t("reading-file") /></Show>
            {move || problem().map(|problem| view! { <p class="notice problem" role="alert">{problem}</p> })}
        }
    }

    /// Takes some `files` for one `side`. A source that cannot be read is listed with the cause, and the others are kept.
    pub fn open(self, files: Vec<File>, side: usize) {
        self.pending.write()[side] += 1;
        spawn_local(async move {
            let turn = self.turn.get_value();
            let _turn = turn.lock().await;
            for file in files {
                let before = self.store.peek(|state| state.check.draft.files.len());
                let is_doubtful = match side {
                    ANSWER => self.take_answer(&file).await,
                    _ => {
                        self.take_source(&file).await
                            && self.store.peek(|state| state.check.draft.files.len()) > before
                    }
                };
                let mark = self.store.peek(|state| mark_of(&state.check, side));
                let mut doubtful = self.doubtful.write_value();
                doubtful.retain(|it| {
                    it.side != side || side != ANSWER && (!is_doubtful || it.mark != mark)
                });
                doubtful.extend(is_doubtful.then_some(Doubtful { file, side, mark }));
            }
            // wasm gives no memory back.
            self.documents.stop(Status::Starting);
            self.pending.write()[side] -= 1;
        });
    }

    /// The files that are not UTF-8 are then read again.
    pub fn choose_encoding(self, encoding: String) {
        self.store.send(CheckEvent::SetEncoding(encoding));
        let doubtful = std::mem::take(&mut *self.doubtful.write_value());
        for Doubtful { file, side, mark } in doubtful {
            let is_there = self.store.peek(|State { check, .. }| match side {
                ANSWER => mark_of(check, side) == mark,
                _ => check.draft.files.iter().any(|it| it.name == mark),
            });
            if is_there && side != ANSWER {
                self.store.send(CheckEvent::RemoveSource(mark));
            }
            self.open(Vec::from_iter(is_there.then_some(file)), side);
        }
    }

    /// These two say whether the file is [doubtful](Doubtful).
    async fn take_source(self, file: &File) -> bool {
        let name = file.name();
        let (text, gap, is_doubtful) = match self.read(file).await {
            Ok((Imported { text, gap }, is_decoded)) => (
                text,
                gap.map(|gap| say!("cannot-read-all", name = &name, cause = worded(&gap))),
                is_decoded,
            ),
            Err(cause) => (
                String::new(),
                Some(say!("cannot-read", name = &name, cause = worded(&cause))),
                true,
            ),
        };
        self.store.send(CheckEvent::AddSource(SourceFile {
            name,
            text,
            bytes: Some(file.size() as u64),
            gap,
        }));
        is_doubtful
    }

    async fn take_answer(self, file: &File) -> bool {
        let name = file.name();
        self.problem.set(None);
        let may_be_log =
            LOGS.iter().any(|ending| name.to_lowercase().ends_with(&format!(".{ending}")));
        let mut no_log = None;
        if may_be_log && file.size() <= LARGEST {
            match ask(self.files, FileRequest::ReadLog { encoding: self.encoding() }.into(), file)
                .await
            {
                Ok(log) => {
                    self.store.send(CheckEvent::OpenLog(Some(
                        Log::new(name, file.size() as u64, log).into(),
                    )));
                    return false;
                }
                Err(cause) => no_log = Some(say!("no-log", name = &name, cause = worded(&cause))),
            }
        }
        match self.read(file).await {
            Ok((Imported { text, gap: None }, is_decoded)) => {
                self.problem.set(no_log);
                self.store.send(CheckEvent::OpenAnswer(text));
                is_decoded
            }
            Ok((Imported { gap: Some(cause), .. }, _)) | Err(cause) => {
                self.problem.set(Some(say!("cannot-read", name = &name, cause = worded(&cause))));
                true
            }
        }
    }

    fn encoding(self) -> String {
        self.store.peek(|state| state.check.encoding.clone())
    }

    /// With whether another encoding would give another text.
    async fn read(self, file: &File) -> Result<(Imported, bool), Message> {
        if file.size() > LARGEST {
            return Err(t("file-too-large").into());
        }
        Ok(
            match ask(self.files, FileRequest::ReadPlain { encoding: self.encoding() }.into(), file)
                .await?
            {
                Some(PlainText { text, is_decoded }) => (Imported { text, gap: None }, is_decoded),
                None => (self.import(file).await?, false),
            },
        )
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
