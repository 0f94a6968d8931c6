//! A `Bins` ending: so many marbles in each bin.

use retrograde_core::Ending;

use super::draft::Draft;
use crate::format::{Bins, Fault};

impl Draft<'_> {
    pub(super) fn bins(&self, bins: Bins) -> Result<Ending, Fault> {
        let counts: Vec<u32> = bins.counts.iter().map(|count| count.0).collect();
        self.fit(|spec| Ending::bins(spec, &counts))
    }
}
