//! A file of texts, and what came of reading it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::File;

use crate::page::connection::handle::WorkerHandle;
use crate::protocol::uses::Texts;
use crate::protocol::{Request, WorkerKind};

#[derive(Clone, Copy)]
pub struct Upload {
    pub reader: WorkerHandle,
    pub file: RwSignal<Option<File>, LocalStorage>,
    /// As the visitor typed it.
    pub column: RwSignal<String>,
    pub texts: RwSignal<Option<Result<Texts, String>>>,
}

impl Upload {
    /// It reads the file again whenever that or the column changes.
    pub fn new() -> Self {
        let reader = WorkerHandle::new(WorkerKind::Files, Memo::new(|_| None));
        let upload = Self {
            reader,
            file: RwSignal::new_local(None),
            column: RwSignal::default(),
            texts: RwSignal::default(),
        };
        Effect::new(move || {
            let column = upload.column.get();
            upload.texts.set(None);
            if let Some(file) = upload.file.get().filter(|_| reader.is_ready()) {
                spawn_local(async move {
                    let read = reader
                        .request_with(
                            Request::ReadTexts(column.clone()),
                            std::slice::from_ref(&file),
                        )
                        .await;
                    if upload.file.get_untracked().as_ref() == Some(&file)
                        && *upload.column.read_untracked() == column
                    {
                        upload
                            .texts
                            .set(Some(read.map_err(|cause| format!("{}: {cause}", file.name()))));
                    }
                });
            }
        });
        upload
    }

    pub fn open(self, files: Vec<File>) {
        if let Some(first) = files.into_iter().next() {
            if self.reader.is_untouched() {
                self.reader.start();
            }
            self.column.set(String::new());
            self.file.set(Some(first));
        }
    }
}
