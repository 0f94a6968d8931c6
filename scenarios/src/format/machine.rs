//! What plays a song.

use retrograde_core::Finish;
use retrograde_show::settings::Choice;
use serde::{Deserialize, Serialize};

/// What plays a song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Machine {
    /// A new marble for each note, which falls through pegs onto its key.
    #[default]
    Board,
    /// A few marbles in a closed box, whose floor is the keyboard.
    Box,
    /// One marble, and a bar for each note of the tune.
    Solo,
}

impl Choice for Machine {}

impl Machine {
    /// The machine of a take that has this finish.
    pub fn of(finish: Finish) -> Self {
        match finish {
            Finish::Box { .. } => Self::Box,
            Finish::Solo => Self::Solo,
            _ => Self::Board,
        }
    }
}
