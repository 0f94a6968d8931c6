//! The ranges that several settings share, and numbers that carry their range into a list.

use std::ops::RangeInclusive;

use retrograde_show::settings::section::within;
use retrograde_show::settings::{Kind, Value};
use serde::{Deserialize, Deserializer};

use crate::limits;

/// Sizes on the board, in the board's own unit.
pub(super) const LENGTHS: RangeInclusive<f64> = 0.001..=1000.0;

/// Sizes on a drawn board's page, in the page's own unit.
pub(super) const EXTENTS: RangeInclusive<f64> = 1e-4..=100_000.0;

/// Declares numbers that refuse to be read outside their ranges.
macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident = $range:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name(pub f64);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                within(reader, Some($range)).map(Self)
            }
        }
    )*};
}

bounded! {
    /// A place on the board or its page.
    Coordinate = -100_000.0..=100_000.0;
    /// A size on a drawn board's page.
    Extent = EXTENTS;
    /// Degrees anticlockwise from the right.
    Angle = -720.0..=720.0;
    /// A moment of a scene, in seconds.
    Time = 0.0..=limits::SONG_SECONDS;
}

impl Value for Coordinate {
    fn kind() -> Kind {
        Kind::Ron
    }
}
