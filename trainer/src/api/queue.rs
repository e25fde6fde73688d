//! Requests wait their turn, and only so many.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::service::Cancellation;

/// Those that wait and those that are being worked on.
const PLACES: usize = 64;

pub struct Queue {
    places: Arc<Semaphore>,
    turns: Arc<Semaphore>,
}

pub struct Place {
    place: OwnedSemaphorePermit,
    turns: Arc<Semaphore>,
}

/// The server drops the future of a request whose client has gone, and so this.
struct CancelOnDrop(Arc<Cancellation>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Queue {
    /// Each thread has one request in hand and the next beside it, so that it never idles.
    pub fn new(threads: usize) -> Self {
        Self { places: Semaphore::new(PLACES).into(), turns: Semaphore::new(2 * threads).into() }
    }

    /// There is no place if it is full.
    pub fn join(&self) -> Option<Place> {
        Some(Place {
            place: self.places.clone().try_acquire_owned().ok()?,
            turns: self.turns.clone(),
        })
    }
}

impl Place {
    /// What `work` gives in its turn, unless it panics.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Cancellation) -> T + Send + 'static,
    ) -> Option<T> {
        let held = [self.turns.acquire_owned().await.ok()?, self.place];
        let guard = CancelOnDrop(Arc::default());
        let cancellation = guard.0.clone();
        let work = move || {
            let _held = held;
            work(&cancellation)
        };
        tokio::task::spawn_blocking(work).await.ok()
    }
}
