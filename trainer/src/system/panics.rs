//! Some libraries panic where they should fail: the readers of Parquet and of old Excel files on damage, and
//! the writer of workbooks on a full disk.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow};

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Does `work`, and gives the message of any panic, which is not printed.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_EXPECTED.get() {
                usual(panic);
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(was_expected);
    outcome.map_err(|panic| panic.downcast().map(|message| *message).unwrap_or_default())
}

/// Does `read`, and takes a panic for a sign that the file is damaged.
pub fn as_damage<T>(read: impl FnOnce() -> T) -> Result<T> {
    caught(read).map_err(|_| anyhow!("it is damaged. Download it again, or save it as CSV."))
}
