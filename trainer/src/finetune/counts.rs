//! Counting what training asks of a GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use cubecl::logging::{LaunchObservation, LaunchObserver};
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Event {
    /// Of any kernel, ours or burn's. cubecl tells of each, during [`Counts::of`].
    Launch,
    OptimizerLaunch,
    MaskUpload,
    /// The host waits for the device.
    Read,
}

static TOTALS: [AtomicUsize; 4] = [const { AtomicUsize::new(0) }; 4];

pub fn add(event: Event, times: usize) {
    TOTALS[event as usize].fetch_add(times, Ordering::Relaxed);
}

pub fn total(event: Event) -> usize {
    TOTALS[event as usize].load(Ordering::Relaxed)
}

/// What happened in so many steps together.
#[derive(Serialize)]
pub struct Counts {
    pub steps: usize,
    pub launches: usize,
    pub optimizer_launches: usize,
    pub mask_uploads: usize,
    pub blocking_reads: usize,
}

impl Counts {
    /// Counts while `work` takes these `steps`. No other thread may be training.
    pub fn of(steps: usize, work: impl FnOnce() -> Result<()>) -> Result<Self> {
        TOTALS.iter().for_each(|total| total.store(0, Ordering::Relaxed));
        let _observation = LaunchObservation::new(Arc::new(Observer));
        work()?;
        Ok(Self {
            steps,
            launches: total(Event::Launch),
            optimizer_launches: total(Event::OptimizerLaunch),
            mask_uploads: total(Event::MaskUpload),
            blocking_reads: total(Event::Read),
        })
    }
}

struct Observer;

impl LaunchObserver for Observer {
    fn launched(&self, _: &'static str) {
        add(Event::Launch, 1);
    }
}
