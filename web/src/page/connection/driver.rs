//! Doing the work that the state asks for, one piece at a time.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::handle::WorkerHandle;
use crate::state::Ticket;

/// Has `work` do whatever is `wanted`, once the `workers` for that are ready. The state drops a reply that
/// has come too late, so nothing here has to be stopped.
pub fn drive<Ask: Copy + PartialEq + Send + Sync + 'static>(
    wanted: Memo<Option<(Ticket, Ask)>>,
    workers: impl Fn(Ask) -> Vec<WorkerHandle> + 'static,
    work: impl AsyncFn(Ticket, Ask) + Copy + 'static,
) {
    let is_busy = RwSignal::new(false);
    Effect::new(move || {
        let Some((ticket, ask)) = wanted.get().filter(|_| !is_busy.get()) else { return };
        if workers(ask).into_iter().all(WorkerHandle::is_ready) {
            is_busy.set(true);
            spawn_local(async move {
                work(ticket, ask).await;
                is_busy.set(false);
            });
        }
    });
}
