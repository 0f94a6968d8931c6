//! What a run there and back found.

use crate::blocks::{CollisionCounts, Number, Reading};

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
