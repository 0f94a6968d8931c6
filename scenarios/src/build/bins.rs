//! A `Bins` ending: so many marbles in each bin, poured in so many seconds.

use retrograde_core::Ending;
use retrograde_show::output::TAIL;

use super::draft::Draft;
use crate::format::{Bins, Fault, Seconds};

/// The slowest falls of a pour, in flights for each peg spacing that they come down. A usual fall
/// takes two. Guessing high only leaves the finished piles up for a little longer.
const SLOW_FALL: f64 = 4.0;

impl Draft<'_> {
    pub(super) fn bins(&mut self, bins: Bins) -> Result<Ending, Fault> {
        let counts: Vec<u32> = bins.counts.iter().map(|count| count.0).collect();
        self.pour(&counts, bins.seconds)
    }

    /// Bins that hold these `counts`. If the video's length is set, they are poured as nearly in
    /// that time as the board allows, and the timeline makes up the rest.
    pub(super) fn pour(
        &mut self,
        counts: &[u32],
        written: Option<Seconds>,
    ) -> Result<Ending, Fault> {
        let ending = self.fit(|spec| Ending::bins(spec, counts))?;
        let Some(seconds) = self.overrides.seconds.or(written.map(|seconds| seconds.0)) else {
            return Ok(ending);
        };
        self.presentation.seconds = Some(seconds);
        let board = ending.board();
        let (spacing, (bottom, top)) = (board.peg_spacing(), board.peg_heights());
        let fall =
            SLOW_FALL * (top - bottom) / spacing * (spacing / board.physics().gravity).sqrt();
        let tail = self.presentation.look.tail.unwrap_or(TAIL);
        Ok(ending.poured_over(seconds - fall - tail))
    }
}
