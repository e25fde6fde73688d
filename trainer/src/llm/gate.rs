//! Lets a few requests through at a time, and none once one has failed for good.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

pub struct Gate {
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    free: usize,
    failure: Option<String>,
}

impl Gate {
    pub fn new(places: usize) -> Self {
        Self { state: Mutex::new(State { free: places, failure: None }), freed: Condvar::new() }
    }

    pub fn pass<T>(&self, request: impl FnOnce() -> Result<T>) -> Result<T> {
        let waited = self.freed.wait_while(self.state(), |state| state.free == 0);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = &state.failure {
            bail!("{failure}");
        }
        state.free -= 1;
        drop(state);

        let outcome = request();
        let mut state = self.state();
        state.free += 1;
        if let Err(error) = &outcome {
            state.failure.get_or_insert_with(|| format!("{error:#}"));
        }
        self.freed.notify_all();
        outcome
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
