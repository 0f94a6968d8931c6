//! The events of a show and their gains, ready to be mixed.

use retrograde_show::output::{Instrument, Material, Timeline};

use crate::hits::Hit;
use crate::soundfont::Band;
use crate::soundtrack::Soundtrack;
use crate::strikes::Strike;

/// The factor of each source in the mix. One that is 0 is not played.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gains {
    pub keys: f64,
    /// The keys' in reverse, when they stand in for a soundfont, which cannot play so.
    pub stand_in: f64,
    pub band: f64,
    pub stems: [f64; 3],
}

/// One kind of collision, ready to play.
pub(crate) struct Stem {
    pub hits: Vec<Hit>,
    pub material: Material,
    /// The gain that sets it under music of the usual loudness.
    pub balance: f64,
}

/// What every mixer of a soundscape shares.
pub(crate) struct Parts {
    pub timeline: Timeline,
    pub strikes: Vec<Strike>,
    pub instrument: Instrument,
    pub band: Option<Band>,
    /// The pegs, the marbles and the floor.
    pub stems: [Stem; 3],
    pub room: f64,
    pub gains: Gains,
    pub soundtrack: Option<Soundtrack>,
}
