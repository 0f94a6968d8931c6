//! Running the blocks forwards, turning their velocities round, and running them again.

mod grid;
mod law;
mod powers;
mod stepper;

use super::{BlockRun, CollisionCounts, Number, Reading};
use crate::Progress;
use grid::Grid;

/// The most collisions that are stepped one by one: a little over 11 digits.
pub const MAX_STEPPED: u64 = 40_000_000_000;

/// How a reversal was computed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Arithmetic {
    /// Collision by collision, in fractions with no rounding at all.
    Fractions,
    /// Collision by collision, in whole numbers, with a rounding that undoes itself.
    Grid {
        /// The length of the numbers.
        bits: usize,
    },
    /// By powers of the collision map, with no collision visited.
    Powers {
        /// How far from the start the rounded powers land, as a share of its size.
        miss: Reading,
    },
}

/// The outcome of a run there and back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reversal {
    /// How it was computed.
    pub arithmetic: Arithmetic,
    /// The model time of each way.
    pub model_time: Number,
    /// The collisions on the way out.
    pub forward: CollisionCounts,
    /// The collisions on the way back.
    pub reverse: CollisionCounts,
    /// Whether the way out had the proved count. A wrong law can be perfectly reversible.
    pub matches_proof: bool,
    /// Whether the way back met the same collisions, last first.
    pub mirrored: bool,
    /// Whether it ended at the start positions, with the start velocities negated.
    pub returned_exactly: bool,
}

impl Reversal {
    /// Whether every check passed.
    pub fn holds(&self) -> bool {
        self.forward == self.reverse && self.matches_proof && self.mirrored && self.returned_exactly
    }
}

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
