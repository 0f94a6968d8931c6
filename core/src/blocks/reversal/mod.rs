//! Running the blocks forwards, turning their velocities round, and running them again.

mod grid;
mod law;
mod outcome;
mod powers;
mod stepper;
mod way_back;

use super::BlockRun;
use crate::Progress;
use grid::Grid;
pub use outcome::{Arithmetic, Reversal};
pub use way_back::WayBack;

impl BlockRun {
    /// Verifies time reversal collision by collision, or by powers if there are too many to step.
    /// It gives `None` only if `progress` is cancelled.
    pub fn verify(&self, progress: &Progress) -> Option<Reversal> {
        let reversal = match Grid::fitting(self) {
            Some(grid) => grid.retrace(self, progress),
            None => self.verify_by_powers(),
        };
        (!progress.is_cancelled()).then_some(reversal)
    }

    /// Verifies time reversal by powers of the collision map, however few the collisions are.
    pub fn verify_by_powers(&self) -> Reversal {
        powers::retrace(self)
    }
}
