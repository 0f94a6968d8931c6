//! What was done to a take's releases, to see whether its ending survives.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The nudges that can be asked for, in marble radii.
pub const NUDGES: RangeInclusive<f64> = -1.0..=1.0;

/// How a control differs from the take that it was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// Every release was moved sideways, or in a scene that turns round, every marble at the turn.
    Nudged {
        /// How far to the right, in marble radii.
        radii: f64,
    },
    /// A scene that turns round was simulated in ordinary floats.
    Floats,
    /// A proof's releases were rounded and run, all alike or in several parts.
    Cut {
        /// The parts, in order of time.
        runs: Vec<CutRun>,
    },
}

/// A part of a proof's run, whose releases were rounded alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutRun {
    /// The take time at which it starts.
    pub start: f64,
    /// The significant digits that the place and the velocity of each release kept.
    pub digits: u32,
    /// How many marbles it has.
    pub marbles: usize,
    /// How many of those still arrived as the proof's own do.
    pub met: usize,
}

impl Control {
    /// What was done, in a few words, to a scene that `turns` round or not.
    pub fn caption(&self, turns: bool) -> String {
        match self {
            Self::Nudged { radii } if turns => {
                format!("Each marble moved by {radii:?} of a radius")
            }
            Self::Nudged { radii } => format!("Each release moved by {radii:?} of a radius"),
            Self::Floats => "In ordinary floats".to_owned(),
            Self::Cut { .. } => "With the releases cut short".to_owned(),
        }
    }

    /// How far the releases were moved to the right, in marble radii.
    pub fn nudge(&self) -> f64 {
        match self {
            Self::Nudged { radii } => *radii,
            Self::Floats | Self::Cut { .. } => 0.0,
        }
    }
}
