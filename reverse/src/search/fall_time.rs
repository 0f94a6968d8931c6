//! How quickly a past should climb the board.
//!
//! Quick falls meet fewer marbles, so a search left alone favours them, and the scene looks hurried.
//! Where there is room, a pace rules out the quickest, or the slowest if the crowd has come to
//! dawdle. Where there is none, quick falls are all that fits.

use retrograde_core::{Board, Flight};

use crate::search::spacetime_index::Totals;
use crate::trace::leg::Past;

/// The share of the board by which a past may be ahead of a steady pace, or behind a brisk one.
const HEAD_START: f64 = 0.2;

/// The steady pace when falls are as long as wanted, as a share of that, and the seconds that it
/// gains for each that they are short.
const USUAL_PACE: f64 = 0.7;
const PACE_GAIN: f64 = 8.0;

/// The mean fall past which the pace turns brisk, and that pace, as shares of the fall wanted.
const DAWDLING: f64 = 1.01;
const BRISK_PACE: f64 = 1.1;

/// What a bounce counts for in a quick climb, in peg spacings.
const BOUNCE_CREDIT: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    /// A past dies if it climbs faster than one board in this many seconds.
    Steady(f64),
    /// A past dies if it climbs slower than one board in this many seconds.
    Brisk(f64),
    /// The higher that a past has climbed, the better. Each bounce that it survives counts for this
    /// much height, so that it can step down to get round something.
    Quick(f64),
}

impl Pace {
    pub fn quick(board: &Board) -> Self {
        Self::Quick(BOUNCE_CREDIT * board.peg_spacing())
    }

    /// The pace that brings the crowd's mean fall towards `wanted` seconds. 0 wants nothing.
    pub fn towards(wanted: f64, tally: Totals) -> Self {
        let mean = (tally.falls + wanted) / (tally.marbles + 1) as f64;
        if wanted > 0.0 && mean > DAWDLING * wanted {
            return Self::Brisk(BRISK_PACE * wanted);
        }
        Self::Steady((USUAL_PACE * wanted + PACE_GAIN * (wanted - mean)).clamp(0.0, wanted))
    }

    /// Whether a flight of backward time may start where it does, among pegs at these heights.
    #[inline]
    pub fn allows(self, flight: &Flight, (bottom, top): (f64, f64)) -> bool {
        let climbed = (flight.position.y - bottom) / (top - bottom);
        match self {
            Self::Steady(seconds) => (climbed - HEAD_START) * seconds <= flight.time,
            Self::Brisk(seconds) => (climbed + HEAD_START) * seconds >= flight.time,
            Self::Quick(_) => true,
        }
    }

    /// Whether `trial` is nearer to a release than `past`, which may have no legs.
    #[inline]
    pub fn prefers(self, trial: &Past, past: &Past) -> bool {
        if trial.is_released() || past.legs.is_empty() {
            return true;
        }
        match self {
            Self::Steady(_) | Self::Brisk(_) => trial.legs.len() > past.legs.len(),
            Self::Quick(credit) => {
                let score =
                    |past: &Past| past.last().flight.position.y + credit * past.legs.len() as f64;
                score(trial) > score(past)
            }
        }
    }
}
