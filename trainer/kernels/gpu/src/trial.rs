//! Work that may panic without ending the run.
//!
//! wgpu and cubecl fail by panicking, at times on a thread of their own. Whoever watches for that must
//! be able to tell a kernel that was only being tried.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};

static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// Whether a panic at this time, on any thread, is the failure of a kernel that will not be used.
pub fn is_in_trial() -> bool {
    UNDER_WAY.load(Ordering::SeqCst) > 0
}

/// What `work` gives, unless it panics.
pub fn trial<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    UNDER_WAY.fetch_add(1, Ordering::SeqCst);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    UNDER_WAY.fetch_sub(1, Ordering::SeqCst);
    outcome.ok().flatten()
}
