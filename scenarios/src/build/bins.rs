//! A `Bins` ending: so many marbles in each bin, poured in so many seconds.

use retrograde_core::Ending;
use retrograde_show::output::TAIL;

use super::draft::Draft;
use super::fit::time_pour;
use crate::format::{Bins, Fault};

impl Draft<'_> {
    pub(super) fn bins(&mut self, bins: Bins) -> Result<Ending, Fault> {
        self.pour(&bins.counts)
    }

    /// Bins that hold these `counts`. If the video's length is set, they are poured as nearly in
    /// that time as the board allows, and the timeline makes up the rest.
    pub(super) fn pour(&mut self, counts: &[u32]) -> Result<Ending, Fault> {
        let ending = self.fit_shape(|spec| Ending::bins(spec, counts))?;
        let tail = self.presentation.look.tail.unwrap_or(TAIL);
        Ok(time_pour(ending, self.presentation.seconds.map(|seconds| seconds - tail)))
    }
}
