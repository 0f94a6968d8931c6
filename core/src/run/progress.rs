//! How far a long job has got, and the way to stop it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared by reference between a job and the thread that watches it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bits of an `f64`, which for positive numbers are in the same order.
    fraction: AtomicU64,
    /// The bits of the shares of the job that come before its present part, and after it.
    outside: [AtomicU64; 2],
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
            let fraction = self.of_whole(fraction.min(1.0));
            let before = f64::from_bits(self.fraction.fetch_max(fraction.to_bits(), Relaxed));
            if let Some(observer) = self.observer.filter(|_| fraction > before) {
                observer(fraction);
            }
        }
    }

    /// Does `work`, whose reports from 0 to 1 stand for only these `shares` of what is being done.
    pub fn part<T>(&self, shares: Range<f64>, work: impl FnOnce() -> T) -> T {
        let outside = [self.of_whole(shares.start), 1.0 - self.of_whole(shares.end)];
        let earlier = [0, 1].map(|side| self.outside[side].swap(outside[side].to_bits(), Relaxed));
        let result = work();
        self.outside.iter().zip(earlier).for_each(|(side, bits)| side.store(bits, Relaxed));
        result
    }

    fn of_whole(&self, fraction: f64) -> f64 {
        let [before, after] =
            self.outside.each_ref().map(|side| f64::from_bits(side.load(Relaxed)));
        before + fraction * (1.0 - before - after)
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
