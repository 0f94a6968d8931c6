//! The progress of one way of a run.

use crate::Progress;

/// Turns the steps done on one way into a share of the whole job.
pub(super) struct StepProgress<'a> {
    pub progress: &'a Progress,
    /// How many ways come before this one.
    pub ways_before: u8,
    /// How many ways there are.
    pub ways: u8,
    /// The steps that one way should take.
    pub steps: u64,
}

impl StepProgress<'_> {
    /// Steps between two reports.
    pub const BATCH: u64 = 1 << 16;

    /// Whether to go on after `done` steps. It reports, and looks for a cancellation, once a batch.
    #[inline(always)]
    pub fn allows(&self, done: u64) -> bool {
        !done.is_multiple_of(Self::BATCH) || self.report(done)
    }

    #[cold]
    fn report(&self, done: u64) -> bool {
        let share = (done as f64 / self.steps.max(1) as f64).min(1.0);
        self.progress.report((f64::from(self.ways_before) + share) / f64::from(self.ways));
        !self.progress.is_cancelled()
    }
}
