//! The progress of a run in one direction.

use crate::Progress;

/// Turns the steps done in one run into a share of the whole job.
pub(super) struct StepProgress<'a> {
    pub progress: &'a Progress,
    /// How many runs come before this one.
    pub runs_before: u8,
    /// How many runs there are.
    pub runs: u8,
    /// The steps that one run should take.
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
        self.progress.report((f64::from(self.runs_before) + share) / f64::from(self.runs));
        !self.progress.is_cancelled()
    }
}
