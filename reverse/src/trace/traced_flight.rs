//! One flight of a marble whose route is being searched for, and how it may be bent.
//!
//! Its time is that of the search, which runs backwards everywhere but under a finale's keys.
//!
//! A *bend* is a small change to the state in which a flight starts. It is always made along the
//! flight's *tangent*: the change that a slightly different path would have here. Each bounce
//! multiplies that change several times over, so the path with no bend at all is far closer to the old
//! one a bounce earlier, and straightening has next to nothing to move.

use rand::RngExt;
use retrograde_core::{Flight, Source, Vec2, marble_contact};

use super::tangent::{Tangent, Touch};
use crate::lookup::Guide;
use crate::random::Random;
use crate::refine::path::Start;
use crate::tuning::FIRST_BEND;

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

/// A flight, with what starts it and when it ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TracedFlight {
    /// The marble's state as the flight starts.
    pub launch: Flight,
    /// When it ends.
    pub end: f64,
    pub start: Start,
    /// The rest of the lookup's fall that it is part of, if any.
    pub guide: Option<Guide>,
    /// The bend of size 1, which turns the marble by a radian or moves it by a radius.
    tangent: Tangent,
    /// The size of the largest bend that it may have.
    largest_bend: f32,
    /// The size that a bend of size 1 in the flight before has grown to in this one.
    pub growth: f32,
    /// `log2` of how likely a marble is to get from the end of this flight to its finish. Only
    /// differences matter.
    pub promise: f32,
    /// `log2` of how usual it is for a falling marble to bounce as this flight ends. A usual bounce has 0.
    pub viability: f32,
    /// How far to either side of the flight the marble may really be, as it rattles down a bin.
    pub play: f32,
    /// The longest chain of collisions that leads to it from a finale's keys.
    pub chain: u8,
}

impl TracedFlight {
    /// A flight that follows no bounce, and lasts until `end`.
    #[inline]
    pub fn new(launch: Flight, end: f64) -> Self {
        Self {
            launch,
            end,
            start: Start::Release,
            guide: None,
            tangent: Tangent { position: Vec2::zeros(), velocity: perpendicular(launch.velocity) },
            largest_bend: FIRST_BEND as f32,
            growth: 1.0,
            promise: 0.0,
            viability: 0.0,
            play: 0.0,
            chain: 0,
        }
    }

    /// The first flight of a route, whose end has yet to be found.
    pub fn starting(launch: Flight, guide: Option<Guide>) -> Self {
        Self { guide, ..Self::new(launch, launch.time) }
    }

    /// The flight that a collision starts as `launch`.
    pub fn after_collision(launch: Flight, start: Start) -> Self {
        Self { start, ..Self::starting(Flight { source: Source::OnDemand, ..launch }, None) }
    }

    /// The flight that follows when the marble is `arriving` at a `touch` of a peg or a wall. Its bend may
    /// be as much larger than this one's as the bounce makes it, up to `bend`.
    #[inline]
    pub fn after(
        &self,
        arriving: Flight,
        touch: &Touch,
        start: Start,
        radius: f64,
        bend: f64,
    ) -> Self {
        let velocity = arriving.velocity + touch.kick();
        let change = touch.carry(self.tangent.after(self.span()), Tangent::ZERO);
        let turn = change.velocity.norm_squared() / velocity.norm_squared();
        let growth = (turn + change.position.norm_squared() / (radius * radius)).sqrt();
        let scale = growth.recip();
        Self {
            launch: Flight { velocity, source: Source::OnDemand, ..arriving },
            end: arriving.time,
            start,
            guide: None,
            tangent: Tangent {
                position: change.position * scale,
                velocity: change.velocity * scale,
            },
            largest_bend: (self.largest_bend * growth as f32).min(bend as f32),
            growth: growth as f32,
            promise: 0.0,
            viability: 0.0,
            play: 0.0,
            chain: self.chain,
        }
    }

    /// The same flight with a random bend of up to this `share` of its largest. Its end has yet to be found again.
    #[inline]
    pub fn bent(&self, share: f64, random: &mut Random) -> Self {
        self.bent_by(share * f64::from(self.largest_bend) * (2.0 * random.random::<f64>() - 1.0))
    }

    /// The size of the bend that would turn it by about so many radians to the left.
    pub fn bend_to_turn(&self, turn: f64) -> f64 {
        let velocity = self.launch.velocity;
        turn * velocity.norm_squared() / velocity.perp(&self.tangent.velocity)
    }

    pub fn may_bend_by(&self, size: f64) -> bool {
        size.abs() < self.largest_bend.into()
    }

    /// The same flight with a bend of this `size`.
    #[inline]
    pub fn bent_by(&self, size: f64) -> Self {
        let launch = Flight {
            time: self.launch.time,
            position: self.launch.position + self.tangent.position * size,
            velocity: self.launch.velocity + self.tangent.velocity * size,
            source: Source::OnDemand,
        };
        Self { launch, guide: None, ..*self }
    }

    /// The same flight with time running the other way.
    pub fn reversed(&self, gravity: f64) -> Self {
        let launch = self.launch.at(self.end, gravity).reversed();
        Self { play: self.play, ..Self::new(launch, -self.launch.time) }
    }

    #[inline]
    pub fn follows_a_collision(&self) -> bool {
        matches!(self.start, Start::Marble { .. })
    }

    /// How long it lasts.
    #[inline]
    pub fn span(&self) -> f64 {
        self.end - self.launch.time
    }

    /// When this flight's marble first closes to within `reach` of that of `other`, or is less than
    /// `touching` from it. Both distances are between centres.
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
