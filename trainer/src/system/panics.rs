//! The readers of Parquet and of old Excel files panic on some damage, where they should fail.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow};

thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// Does `read`, and takes a panic for a sign that the file is damaged.
pub fn as_damage<T>(read: impl FnOnce() -> T) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_READING.get() {
                usual(panic);
            }
        }));
    });
    let was_reading = IS_READING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_READING.set(was_reading);
    outcome.map_err(|_| anyhow!("it is damaged. Download it again, or save it as CSV."))
}
