//! A flight: one flight of a marble that is being searched for, with a measure of how touchy it is.
//!
//! Its time is that of the search, which as a rule runs backwards.

use retrograde_core::{Flight, Vec2, marble_contact};

use super::tangent::{Tangent, Touch};
use crate::refine::path::Start;

/// The bits of an `f64` that one doubling spans.
const OCTAVE: f64 = (1u64 << 52) as f64;

/// `log2` to within 0.09, read from the number's bits: quick, and the same on every platform.
#[inline]
pub(crate) fn rough_log2(value: f64) -> f64 {
    value.to_bits() as i64 as f64 / OCTAVE - 1023.0
}

/// The inverse of [`rough_log2`].
#[inline]
pub(crate) fn rough_exp2(power: f64) -> f64 {
    f64::from_bits(((power + 1023.0) * OCTAVE) as u64)
}

/// `vector`, turned a quarter turn to the left.
#[inline]
pub(crate) fn perpendicular(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TracedFlight {
    pub launch: Flight,
    /// When it ends.
    pub end: f64,
    pub start: Start,
    /// The velocity that the law gives at its start. Any bend is the difference.
    pub lawful: Vec2,
    /// `log2` of how much a turn of the marble's first flight has grown by this one's start.
    pub gain: f64,
    /// That change, scaled so that it turns the velocity by about one radian. Carried along a path,
    /// it swings round to the direction that grows fastest.
    tangent: Tangent,
    /// `log2` of how likely it is that a marble in this state gets where it should: by its
    /// velocity, for which 0 is usual, and by its place.
    pub by_velocity: f32,
    pub by_place: f32,
    /// The most that the second has been on its way.
    pub best_place: f32,
    /// How far to either side of its flight the marble may really be, as it rattles down a bin.
    pub play: f32,
    /// Tells it from any flight that later takes its place.
    pub stamp: u32,
}

impl TracedFlight {
    /// A flight that starts with no history, and lasts until `end`.
    pub fn new(launch: Flight, end: f64) -> Self {
        let tangent = Tangent { position: Vec2::zeros(), velocity: perpendicular(launch.velocity) };
        Self {
            launch,
            end,
            start: Start::Release,
            lawful: launch.velocity,
            gain: 0.0,
            tangent,
            by_velocity: 0.0,
            by_place: 0.0,
            best_place: f32::NEG_INFINITY,
            play: 0.0,
            stamp: 0,
        }
    }

    /// The same flight with time running the other way.
    pub fn reversed(&self, gravity: f64) -> Self {
        Self {
            play: self.play,
            ..Self::new(self.launch.at(self.end, gravity).reversed(), -self.launch.time)
        }
    }

    pub fn stamped(&self, stamp: u32) -> Self {
        Self { stamp, ..*self }
    }

    #[inline]
    pub fn follows_a_collision(&self) -> bool {
        matches!(self.start, Start::Marble { .. })
    }

    #[inline]
    pub fn span(&self) -> f64 {
        self.end - self.launch.time
    }

    /// The flight that follows when this one ends in `touch`.
    #[inline]
    pub fn after(&self, touch: &Touch, start: Start, gravity: f64) -> Self {
        let arriving = self.launch.at(self.end, gravity);
        let velocity = arriving.velocity + touch.kick();
        let launch = Flight { velocity, source: retrograde_core::Source::OnDemand, ..arriving };
        let change = touch.carry(self.tangent.after(self.span()), Tangent::ZERO);
        let growth = (change.velocity.norm_squared() / velocity.norm_squared()).sqrt();
        let scale = growth.recip();
        let tangent =
            Tangent { position: change.position * scale, velocity: change.velocity * scale };
        let best_place = self.best_place.max(self.by_place);
        Self {
            start,
            best_place,
            gain: self.gain + rough_log2(growth),
            tangent,
            ..Self::new(launch, self.end)
        }
    }

    /// When this flight's marble first closes to within `reach` of that of `other`, or is inside
    /// `touching` of it.
    #[inline]
    pub fn meets(&self, other: &Self, touching: f64, reach: f64, gravity: f64) -> Option<f64> {
        let (from, until) = (self.launch.time.max(other.launch.time), self.end.min(other.end));
        if from >= until {
            return None;
        }
        let (mine, theirs) = (self.launch.at(from, gravity), other.launch.at(from, gravity));
        let offset = mine.position - theirs.position;
        if offset.norm_squared() < touching * touching {
            return Some(from);
        }
        let wait = marble_contact(offset, mine.velocity - theirs.velocity, reach)?;
        (from + wait <= until).then_some(from + wait)
    }
}
