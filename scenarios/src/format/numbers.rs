//! The numbers of a scenario, each with the range in which it makes sense.

use std::ops::RangeInclusive;

use retrograde_show::bounded::within;
use serde::{Deserialize, Deserializer};

use crate::import::notation;
use crate::limits;

/// Declares numbers that refuse to be read outside their ranges.
macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident($number:ty) = $range:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(pub $number);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                within(reader, $range).map(Self)
            }
        }
    )*};
}

/// The lengths that the video of a pour may be given.
pub(crate) const SECONDS: RangeInclusive<f64> = retrograde_show::output::POUR_SECONDS;

const MOST_MARBLES: u32 = limits::MARBLES as u32;

bounded! {
    /// A size on the board, in the board's own unit.
    Length(f64) = 0.001..=1000.0;
    /// A place on the board, in that unit.
    Coordinate(f64) = -100_000.0..=100_000.0;
    /// A size on a drawn board's page, in the page's own unit.
    Extent(f64) = 1e-4..=100_000.0;
    /// Degrees anticlockwise from the right.
    Angle(f64) = -720.0..=720.0;
    Seconds(f64) = SECONDS;
    /// Board units a second squared.
    Gravity(f64) = 0.01..=100_000.0;
    /// The share of the normal speed that a bounce returns.
    Bounce(f64) = 0.1..=1.0;
    Rows(u32) = 1..=200;
    Spouts(u32) = 1..=retrograde_core::MOST_SPOUTS as u32;
    Tolerance(f64) = retrograde_core::TOLERANCES;
    /// Marble radii to the right.
    Nudge(f64) = retrograde_core::NUDGES;
    /// Significant digits of a proof's releases.
    Digits(u32) = 1..=retrograde_core::precise::MOST_DIGITS;
    /// Marble hits for each marble.
    Collisions(f64) = retrograde_core::COLLISIONS;
    /// A moment of a scene, in seconds.
    Time(f64) = 0.0..=limits::SONG_SECONDS;
    /// A moment of a MIDI file, in seconds. The file may be longer than a scene can be.
    FileTime(f64) = 0.0..=1e9;
    Tempo(f64) = notation::TEMPOS;
    /// Beats in a bar.
    Bar(f64) = 0.25..=64.0;
    Semitones(i8) = -48..=48;
    Speed(f64) = 0.05..=20.0;
    Channel(u8) = 1..=16;
    BinCount(u32) = 0..=MOST_MARBLES;
    MarbleCount(u32) = 1..=MOST_MARBLES;
}
