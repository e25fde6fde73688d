//! Only so many requests are taken at once, and they share the cores.

use std::sync::Arc;

use rayon::ThreadPoolBuilder;
use sequitur::service::Cancellation;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// For requests that are being read or worked on.
const PLACES: usize = 64;
/// So many get a thread for each core. Each further one gets a single thread, which bounds the memory of all.
const WIDE_PLACES: usize = 4;

pub struct Queue {
    places: Arc<Semaphore>,
    wide_places: Arc<Semaphore>,
}

pub struct Place {
    place: OwnedSemaphorePermit,
    wide_places: Arc<Semaphore>,
}

/// The server drops the future of a request whose client has gone, and so this.
struct CancelOnDrop(Arc<Cancellation>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Queue {
    pub fn new() -> Self {
        Self {
            places: Semaphore::new(PLACES).into(),
            wide_places: Semaphore::new(WIDE_PLACES).into(),
        }
    }

    /// There is no place if it is full.
    pub fn join(&self) -> Option<Place> {
        Some(Place {
            place: self.places.clone().try_acquire_owned().ok()?,
            wide_places: self.wide_places.clone(),
        })
    }
}

impl Place {
    /// What `work` gives, unless it panics. It has threads of its own: one pool for all requests would finish
    /// each before it began the next, where the system's scheduler gives them turns.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Cancellation) -> T + Send + 'static,
    ) -> Option<T> {
        let guard = CancelOnDrop(Arc::default());
        let cancellation = guard.0.clone();
        let work = move || {
            let _place = self.place;
            let wide_place = self.wide_places.try_acquire();
            let threads = if wide_place.is_ok() { rayon::current_num_threads() } else { 1 };
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
            Some(pool.install(|| work(&cancellation)))
        };
        tokio::task::spawn_blocking(work).await.ok()?
    }
}
