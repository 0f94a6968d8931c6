//! A marble's past: flights of backward time, each with a measure of how touchy it is.

use retrograde_core::{Flight, Hit, Physics, Vec2, marble_contact};

/// Two marbles block each other once they are this share inside touching. Partners in a collision
/// touch to within rounding, and so do not.
const INSIDE_TOUCHING: f64 = 1e-8;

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

/// A small change to a flight's start, scaled so that it turns the velocity by about one radian.
/// Carried along a path, it swings round to the direction that grows fastest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tangent {
    position: Vec2,
    velocity: Vec2,
}

/// `vector`, turned a quarter turn to the left.
#[inline]
pub(crate) fn perpendicular(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

/// One flight of backward time. Its `time` is the marble's age: seconds before its arrival.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub flight: Flight,
    /// How long it lasts.
    pub span: f64,
    /// The velocity that the law gives at its start. Any nudge is the difference.
    pub lawful: Vec2,
    /// `log2` of how much a turn at the arrival has grown by this leg's start.
    pub gain: f64,
    tangent: Tangent,
    /// The marble whose collision starts this leg.
    pub partner: Option<u32>,
    /// The centre of the peg whose bounce starts this leg.
    pub peg: Option<Vec2>,
}

impl Leg {
    /// A leg that starts with no history.
    pub fn first(flight: Flight) -> Self {
        let tangent = Tangent { position: Vec2::zeros(), velocity: perpendicular(flight.velocity) };
        Self {
            flight,
            span: 0.0,
            lawful: flight.velocity,
            gain: 0.0,
            tangent,
            partner: None,
            peg: None,
        }
    }

    #[inline]
    pub fn end(&self) -> f64 {
        self.flight.time + self.span
    }

    /// The leg of `next`, the flight that follows this leg's `hit`. `curvature` is one over the
    /// reach for a peg, and zero for a wall.
    ///
    /// A shifted marble touches `δt = −n·δx / n·v` later, at a point `δx + v·δt` along the surface,
    /// which turns the normal. Differentiating `v′ = v − (1 + e)(v·n)n` gives the rest.
    #[inline]
    pub fn bounced(
        &self,
        hit: &Hit,
        next: Flight,
        (e, curvature): (f64, f64),
        gravity: f64,
    ) -> Self {
        let (normal, pull) = (hit.normal, Vec2::new(0.0, -gravity));
        let velocity = self.flight.velocity + pull * hit.span;
        let shift = self.tangent.position + self.tangent.velocity * hit.span;
        let closing = velocity.dot(&normal);
        let delay = -normal.dot(&shift) / closing;
        let slide = shift + velocity * delay;
        let (turn, change) = (slide * curvature, self.tangent.velocity + pull * delay);
        let push = normal * (change.dot(&normal) + velocity.dot(&turn)) + turn * closing;
        let change = change - push * (1.0 + e) - pull * delay;
        let growth = (change.norm_squared() / next.velocity.norm_squared()).sqrt();
        let scale = growth.recip();
        let tangent =
            Tangent { position: (slide - next.velocity * delay) * scale, velocity: change * scale };
        Self { gain: self.gain + rough_log2(growth), tangent, peg: hit.peg, ..Self::first(next) }
    }

    /// This leg, moved a little so that it starts as `flight`.
    #[inline]
    pub fn moved_to(&self, flight: Flight) -> Self {
        Self { flight, lawful: flight.velocity, ..*self }
    }

    /// `log2` of how far a turn at the arrival moves the marble at this leg's end.
    pub fn gain_in_position(&self) -> f64 {
        self.gain + rough_log2((self.tangent.position + self.tangent.velocity * self.span).norm())
    }

    /// The age at which this leg's marble first blocks or is blocked by that of `other`, whose age
    /// is `lead` more at any instant.
    #[inline]
    pub fn blocked_by(&self, other: &Self, lead: f64, physics: &Physics) -> Option<f64> {
        let from = self.flight.time.max(other.flight.time - lead);
        let until = self.end().min(other.end() - lead);
        if from > until {
            return None;
        }
        let mine = self.flight.at(from, physics.gravity);
        let theirs = other.flight.at(from + lead, physics.gravity);
        let offset = mine.position - theirs.position;
        let reach = 2.0 * physics.marble_radius * (1.0 - INSIDE_TOUCHING);
        if offset.norm_squared() < reach * reach {
            return Some(from);
        }
        let wait = marble_contact(offset, mine.velocity - theirs.velocity, reach)?;
        (from + wait <= until).then_some(from + wait)
    }

    /// The first age at which this leg is blocked by any of `others`, the legs of one marble.
    #[inline]
    pub fn blocked_by_any(&self, others: &[Self], lead: f64, physics: &Physics) -> Option<f64> {
        let first = others.partition_point(|other| other.end() - lead < self.flight.time);
        let during =
            others[first..].iter().take_while(|other| other.flight.time - lead <= self.end());
        during.into_iter().find_map(|other| self.blocked_by(other, lead, physics))
    }
}

/// Where a trace ran into another marble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub marble: usize,
    /// The index of the other marble's leg.
    pub leg: usize,
    /// The traced marble's age.
    pub age: f64,
}

/// How a past ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Fate {
    /// Above the pegs, slowly enough to be released there. The past is complete.
    Released,
    /// In a state that no falling marble is ever in, or against its own partner.
    #[default]
    Unviable,
    /// Against a marble of the crowd.
    Blocked(Block),
}

/// A marble's legs from its arrival back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    pub marble: usize,
    pub legs: Vec<Leg>,
    /// The leg that its earliest collision starts, or 0. That leg's start and all before it are
    /// fixed, since another marble depends on them.
    pub anchor: usize,
    pub fate: Fate,
}

impl Past {
    /// Becomes the first `count` legs of `other`, reusing this past's memory.
    pub fn copy_from(&mut self, other: &Self, count: usize) {
        self.legs.clear();
        self.legs.extend_from_slice(&other.legs[..count]);
        (self.marble, self.anchor, self.fate) = (other.marble, other.anchor, other.fate);
    }

    /// The earliest leg. A past that is being traced always has one.
    #[inline]
    pub fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    pub fn is_released(&self) -> bool {
        self.fate == Fate::Released
    }

    pub fn hits(&self) -> usize {
        self.legs.iter().filter(|leg| leg.partner.is_some()).count()
    }

    /// How far it has lived since its anchor, in doublings of a change there. Nudges are sized in
    /// the same measure, so a nudge that changes a death spares every shorter life.
    pub fn life(&self) -> f64 {
        if self.is_released() {
            return f64::INFINITY;
        }
        self.last().gain - self.legs[self.anchor].gain + (self.legs.len() - self.anchor) as f64
    }
}
