//! The first encoder on many pairs: in batches on WebGPU, and otherwise in a worker for each core to spare.
//!
//! Threads would share one copy of the model, but need headers that a plain static host does not send.

use std::cell::RefCell;
use std::time::Duration;

use futures::future::join_all;
use leptos::prelude::*;
use sequitur::Message;
use wasm_bindgen::prelude::*;

use super::handle::WorkerHandle;
use crate::protocol::{EngineInUse, Guess, Request, Status, WorkerKind};

/// How long the helpers keep their memory after the last pair.
const IDLE: Duration = Duration::from_secs(20);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = sequiturDevice, js_name = spareWorkers)]
    fn spare_workers() -> usize;
}

#[derive(Clone, Copy)]
pub struct Pool {
    encoder: WorkerHandle,
    helpers: StoredValue<Vec<WorkerHandle>>,
    /// Set for as long as the helpers are started.
    dismissal: StoredValue<Option<TimeoutHandle>>,
}

impl Pool {
    pub fn new(encoder: WorkerHandle) -> Self {
        let helper = |_| WorkerHandle::new(WorkerKind::Helper, Memo::new(|_| None));
        let helpers = StoredValue::new((0..spare_workers()).map(helper).collect());
        Self { encoder, helpers, dismissal: StoredValue::new(None) }
    }

    /// How many pairs to ask for at once, so that no worker waits long.
    pub fn appetite(self) -> usize {
        if self.is_on_gpu() { 16 } else { 4 * self.workers().len() }
    }

    /// The outer error is that the model has stopped.
    pub async fn guess(self, pairs: &[[String; 2]]) -> Result<Vec<Guess>, Message> {
        if self.is_on_gpu() {
            return self.encoder.request(Request::Guess(pairs.to_vec())).await;
        }
        self.keep_helpers();
        let mut guesses = vec![None; pairs.len()];
        let queue = RefCell::new(pairs.iter().zip(&mut guesses));
        let take = || queue.borrow_mut().next();
        let work = async |worker: WorkerHandle| {
            while let Some((pair, slot)) = take() {
                *slot = Some(worker.guess(pair.clone()).await.ok()?);
            }
            Some(())
        };
        join_all(self.workers().into_iter().map(work)).await;

        // What a helper had in hand as it failed is left for the model's own worker.
        let mut all = Vec::new();
        for (pair, slot) in pairs.iter().zip(guesses) {
            all.push(if let Some(guess) = slot {
                guess
            } else {
                self.encoder.guess(pair.clone()).await?
            });
        }
        Ok(all)
    }

    fn is_on_gpu(self) -> bool {
        let engine = self.encoder.answer.with_untracked(|answer| answer.as_ref()?.engine.clone());
        matches!(engine, Some(EngineInUse::WebGpu { .. }))
    }

    fn workers(self) -> Vec<WorkerHandle> {
        let ready =
            self.helpers.get_value().into_iter().filter(|helper| untrack(|| helper.is_ready()));
        [self.encoder].into_iter().chain(ready).collect()
    }

    /// Starts them, or puts off their end. Work goes on while they load.
    fn keep_helpers(self) {
        let helpers = self.helpers.get_value();
        match self.dismissal.get_value() {
            Some(dismissal) => dismissal.clear(),
            None => helpers.iter().for_each(|helper| helper.start()),
        }
        let dismiss = move || {
            helpers.iter().for_each(|helper| helper.stop(Status::Starting));
            self.dismissal.set_value(None);
        };
        self.dismissal.set_value(set_timeout_with_handle(dismiss, IDLE).ok());
    }
}
