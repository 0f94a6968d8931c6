//! The words of final conditions: where marbles must be, and when.

use serde::{Deserialize, Serialize};

use crate::ON_TIME;

/// The most seconds between a strike in a box and its note. The ear hears two sounds this close as one.
const ON_TIME_IN_A_BOX: f64 = 0.010;

/// A level stretch that a marble's lowest point comes down to: a key, a bin's mouth or a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// The least x of the marble's centre.
    pub left: f64,
    /// The greatest x of the marble's centre.
    pub right: f64,
    /// The height.
    pub y: f64,
    /// The MIDI pitch, if it is a key.
    #[serde(default)]
    pub pitch: Option<u8>,
}

pub(crate) fn lowest(targets: &[Target]) -> f64 {
    targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min)
}

/// "A marble must be here at this time."
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// The index of the target.
    pub target: usize,
    /// When, in seconds. The take's time is this plus its `lead_in`.
    pub time: f64,
    /// How hard it should land beside the other goals, from 0 to 1, if that matters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub force: Option<f64>,
    /// In a box or a solo, the index of the marble that is to meet it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marble: Option<usize>,
}

impl Goal {
    /// A goal that may be struck at any speed.
    pub fn new(target: usize, time: f64) -> Self {
        Self { target, time, force: None, marble: None }
    }
}

/// What the targets are, and so what marbles do on reaching them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// Keys or plain pads. Marbles rebound from them.
    #[default]
    Rebound,
    /// The mouths of bins, in which marbles pile up.
    Bins {
        /// The height of the bins' floor.
        floor: f64,
    },
    /// Keys that marbles fall through. They go on through more pegs, and pile up in bins.
    Finale {
        /// The height of the bins' floor.
        floor: f64,
    },
    /// Points in mid-air, all reached at one instant. Marbles fall on.
    Formation,
    /// Marbles start on the points and scatter, until every velocity is negated and they return.
    Swarm {
        /// The take time at which the velocities are negated.
        turn: f64,
    },
    /// Keys that are the floor of a closed box. A few elastic marbles strike them again and again.
    Box {
        /// Whether every velocity is reversed at the marbles' `end`, so that they return.
        turns: bool,
    },
    /// A bar for each note, down which a marble bounces.
    Solo,
}

impl Finish {
    /// Whether it is a box or a solo. Its marbles strike many times, and target `i` is wall `i`.
    pub fn is_machine(self) -> bool {
        matches!(self, Self::Box { .. } | Self::Solo)
    }

    /// The most seconds between a strike and its goal.
    pub fn on_time(self) -> f64 {
        if matches!(self, Self::Box { .. }) { ON_TIME_IN_A_BOX } else { ON_TIME }
    }
}
