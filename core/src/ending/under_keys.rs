//! The part of a finale that lies under the keys.

use crate::{Board, Target};

/// What lies under the keys of a finale.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finale {
    /// The pegs and walls from the keys down, and any spouts for silent marbles.
    pub board: Board,
    /// The mouths of the bins, from the left.
    pub bins: Vec<Target>,
    /// The marbles that every bin ends with, if silent ones make up what the song does not supply.
    pub filled_rows: Option<usize>,
}
