//! How far a long job has got, and the way to stop it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared by reference between a job and the thread that watches it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f64`, which for positive numbers are in the same order.
    fraction: AtomicU64,
    cancelled: AtomicBool,
    observer: Option<fn(f64)>,
}

impl Progress {
    /// Progress that also tells `observer` of each rise, on the job's own thread. It suits a job
    /// that no other thread can watch.
    pub fn observed(observer: fn(f64)) -> Self {
        Self { observer: Some(observer), ..Self::default() }
    }

    /// The share of the work that is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    /// Records the share of the work that is done.
    pub fn report(&self, fraction: f64) {
        if fraction > 0.0 {
            let fraction = fraction.min(1.0);
            let before = f64::from_bits(self.fraction.fetch_max(fraction.to_bits(), Relaxed));
            if let Some(observer) = self.observer.filter(|_| fraction > before) {
                observer(fraction);
            }
        }
    }

    /// Asks the job to stop soon, and to return an error.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the job has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
