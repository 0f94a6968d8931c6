//! How far an export has got, and the way to stop it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::ExportError;

/// Shared by reference between an export and the thread that watches it.
#[derive(Debug, Default)]
pub struct ExportProgress {
    /// The bits of an `f64`.
    fraction: AtomicU64,
    cancelled: AtomicBool,
}

impl ExportProgress {
    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    /// Asks the export to stop, clean up and return [`ExportError::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(super) fn report(&self, done: u64, total: u64) {
        self.fraction.store((done as f64 / total as f64).to_bits(), Relaxed);
    }

    pub(super) fn go_on(&self) -> Result<(), ExportError> {
        if self.cancelled.load(Relaxed) { Err(ExportError::Cancelled) } else { Ok(()) }
    }
}
