//! What a flight hits first on a board, and the flight that follows.

use super::boxes::grown_box;
use super::fixtures::Fixture;
use crate::physics::contact::{disc_contact_in_passing, disc_contact_near, wall_contact};
use crate::{Board, Flight, Physics, Vec2, Wall, rebound};

/// The length of flight that is looked up among the fixtures at once, in peg spacings. Most
/// flights end within it.
const LOOKUP_LENGTH: f64 = 1.1;

/// How much longer each further piece of a flight is. One that has hit nothing is likely to be in
/// the open, and however long it is, it takes few pieces.
const LOOKUP_GROWTH: f64 = 1.2;

/// A flight's first contact with the board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Seconds from the flight's start.
    pub span: f64,
    /// The unit normal, pointing at the marble.
    pub normal: Vec2,
    /// The centre of the peg, or `None` for a wall.
    pub peg: Option<Vec2>,
    /// The index of the wall, or `None` for a peg.
    pub wall: Option<usize>,
    /// The distance from the marble's centre to the peg's, or to the wall.
    pub reach: f64,
}

impl Hit {
    /// The same hit, of a flight that started `span` seconds earlier on the same parabola.
    #[inline]
    pub fn after(self, span: f64) -> Self {
        Self { span: span + self.span, ..self }
    }
}

impl Board {
    /// The first peg or wall that the flight hits within `limit` seconds, which must be finite.
    #[inline]
    pub fn first_hit(&self, flight: &Flight, limit: f64) -> Option<Hit> {
        let Some(lattice) = &self.lattice else { return self.first_in_pieces(flight, limit) };
        let Physics { gravity, marble_radius, .. } = self.physics;
        let reach = self.peg_reach();
        let peg = lattice.first_peg(flight, gravity, reach, limit);
        let peg = peg.map(|(span, peg)| self.peg_hit(flight, span, peg, reach));
        let until = peg.map_or(limit, |hit| hit.span);
        let (from, to) = (flight.position, flight.after(until, gravity).position);
        let (left, right) = self.sides;
        let in_the_open = from.x.min(to.x) > left + marble_radius
            && from.x.max(to.x) < right - marble_radius
            && from.y.min(to.y) > self.fixtures_top + marble_radius;
        if in_the_open { peg } else { self.first_fixture(flight, 0.0, until).or(peg) }
    }

    /// The flight's hit on a usual peg centred at `peg`, about `guess` seconds from its start. This
    /// is much quicker than [`Self::first_hit`], and does not notice anything that is in the way.
    #[inline]
    pub fn hit_near(&self, flight: &Flight, peg: Vec2, guess: f64) -> Option<Hit> {
        let reach = self.peg_reach();
        let span = disc_contact_near(flight, self.physics.gravity, peg, reach, guess)?;
        Some(self.peg_hit(flight, span, peg, reach))
    }

    #[inline]
    fn peg_hit(&self, flight: &Flight, span: f64, peg: Vec2, reach: f64) -> Hit {
        let offset = flight.after(span, self.physics.gravity).position - peg;
        Hit { span, normal: offset * reach.recip(), peg: Some(peg), wall: None, reach }
    }

    /// The width of the widest region that a flight's first few pieces look up, margin included.
    pub(super) fn widest_lookup(&self) -> f64 {
        LOOKUP_GROWTH * LOOKUP_GROWTH * LOOKUP_LENGTH * self.peg_spacing
            + 2.1 * self.physics.marble_radius
    }

    /// Follows the flight a piece at a time, so that a long one is not tested against the whole
    /// board when it ends at the first peg.
    fn first_in_pieces(&self, flight: &Flight, limit: f64) -> Option<Hit> {
        let gravity = self.physics.gravity;
        let (mut from, mut length) = (0.0, LOOKUP_LENGTH * self.peg_spacing);
        loop {
            let speed_squared = flight.after(from, gravity).velocity.norm_squared();
            let until = limit.min(from + length / (speed_squared + gravity * length).sqrt());
            let hit = self.first_fixture(flight, from, until);
            if hit.is_some() || until >= limit || limit.is_nan() {
                return hit;
            }
            (from, length) = (until, length * LOOKUP_GROWTH);
        }
    }

    /// The first of the fixtures that the flight hits between two times from its start.
    fn first_fixture(&self, flight: &Flight, from: f64, mut until: f64) -> Option<Hit> {
        let Physics { gravity, marble_radius, .. } = self.physics;
        let swept = |until: f64| flight.after(from, gravity).bounds(until - from, gravity);
        let mut first = None;
        let region = grown_box(swept(until), marble_radius);
        // A curve is many short walls. Once one is hit, most of the others are out of reach.
        let mut before_wall: Option<(Vec2, Vec2)> = None;
        for fixture in self.fixtures.crossing(&region) {
            let hit =
                match fixture {
                    Fixture::Peg(_, peg) => {
                        let reach = peg.radius + marble_radius;
                        disc_contact_in_passing(flight, gravity, peg.centre, reach, (from, until))
                            .map(|span| self.peg_hit(flight, span, peg.centre, reach))
                    }
                    Fixture::Wall(_, wall)
                        if before_wall.is_some_and(|it| is_beyond(wall, it, marble_radius)) =>
                    {
                        None
                    }
                    Fixture::Wall(index, wall) => {
                        let (wall_index, reach) = (Some(index), marble_radius);
                        wall_contact(flight, gravity, reach, wall, until).map(|(span, normal)| {
                            Hit { span, normal, peg: None, wall: wall_index, reach }
                        })
                    }
                };
            if let Some(found) = hit {
                (until, first) = (found.span, hit);
                if found.wall.is_some() && until > from {
                    before_wall = Some(swept(until));
                }
            }
        }
        first
    }

    /// The restitution of whatever was hit.
    #[inline]
    pub fn restitution_of(&self, hit: &Hit) -> f64 {
        let restitution = self.physics.restitution;
        if hit.peg.is_some() { restitution.peg } else { restitution.wall }
    }

    /// The flight that follows `hit`.
    #[inline]
    pub fn bounce(&self, flight: &Flight, hit: &Hit) -> Flight {
        let arriving = flight.after(hit.span, self.physics.gravity);
        let velocity = rebound(arriving.velocity, hit.normal, self.restitution_of(hit));
        Flight { velocity, ..arriving }
    }
}

/// Whether no marble of this `radius` whose centre is in the box between two corners touches a wall.
#[inline]
fn is_beyond(wall: &Wall, (low, high): (Vec2, Vec2), radius: f64) -> bool {
    /// A marble's reach in radii, with room for rounding.
    const REACH: f64 = 1.001;
    let apart = |low: f64, high: f64, one: f64, other: f64| {
        (low - one.max(other)).max(one.min(other) - high).max(0.0)
    };
    let across = apart(low.x, high.x, wall.from.x, wall.to.x);
    let up = apart(low.y, high.y, wall.from.y, wall.to.y);
    across * across + up * up > (REACH * radius).powi(2)
}
