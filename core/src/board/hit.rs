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
        let peg = lattice.first_peg(flight, gravity, (reach, self.settled), limit);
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
        let Physics { gravity, marble_radius, .. } = self.physics;
        // A marble that chatters in a pocket hits something at once, so a slow one starts with a short piece.
        let (usual, hop) =
            (LOOKUP_LENGTH * self.peg_spacing, flight.velocity.norm_squared() / gravity);
        let (mut from, mut length) = (0.0, usual.min(marble_radius + 2.0 * hop));
        loop {
            let speed_squared = flight.after(from, gravity).velocity.norm_squared();
            let until = limit.min(from + length / (speed_squared + gravity * length).sqrt());
            let hit = self.first_fixture(flight, from, until);
            if hit.is_some() || until >= limit || limit.is_nan() {
                return hit;
            }
            (from, length) = (until, usual.max(length * LOOKUP_GROWTH));
        }
    }

    /// The first of the fixtures that the flight hits between two times from its start.
    fn first_fixture(&self, flight: &Flight, from: f64, mut until: f64) -> Option<Hit> {
        let Physics { gravity, marble_radius, .. } = self.physics;
        let start = flight.after(from, gravity);
        let region = grown_box(start.bounds(until - from, gravity), marble_radius);
        let (mut first, mut chord) = (None, Chord::of(&start, until - from, gravity));
        for fixture in self.fixtures.crossing(&region) {
            let hit =
                match fixture {
                    Fixture::Peg(_, peg) => {
                        let reach = peg.radius + marble_radius;
                        disc_contact_in_passing(flight, gravity, peg.centre, reach, (from, until))
                            .map(|span| self.peg_hit(flight, span, peg.centre, reach))
                    }
                    // A curve is many short walls, and a flight passes most of those in its box.
                    Fixture::Wall(_, wall) if chord.misses(wall, marble_radius) => None,
                    Fixture::Wall(index, wall) => {
                        let (index, reach) = (Some(index), marble_radius);
                        wall_contact(flight, gravity, reach, wall, until).map(|(span, normal)| {
                            Hit { span, normal, peg: None, wall: index, reach }
                        })
                    }
                };
            if let Some(found) = hit {
                (until, first) = (found.span, hit);
                chord = Chord::of(&start, until - from, gravity);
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

/// A straight line that a piece of flight keeps within `bulge` of.
struct Chord {
    ends: [Vec2; 2],
    bulge: f64,
}

impl Chord {
    #[inline]
    fn of(flight: &Flight, span: f64, gravity: f64) -> Self {
        // A parabola rises g·t²/8 over the line between its ends, so that is raised by half as much.
        let bulge = gravity * span * span / 16.0;
        let ends = [flight.position, flight.after(span, gravity).position];
        Self { ends: [ends[0] + Vec2::y() * bulge, ends[1] + Vec2::y() * bulge], bulge }
    }

    /// Whether a marble of this `radius` is sure not to touch `wall`: both ends of the one line are well to one
    /// side of the other, or past one of the wall's tips.
    #[inline]
    fn misses(&self, wall: &Wall, radius: f64) -> bool {
        /// Room for rounding.
        const ROOM: f64 = 1.001;
        let ([start, end], reach) = (self.ends, ROOM * (radius + self.bulge));
        let is_clear = |one: f64, other: f64, length_squared: f64| {
            (one * other > 0.0)
                & (one.abs().min(other.abs()).powi(2) > reach * reach * length_squared)
        };
        let (run, way) = (wall.to - wall.from, end - start);
        let (first, last, length) = (start - wall.from, end - wall.from, run.norm_squared());
        let past = |at: Vec2| run.dot(&at) - run.dot(&at).max(0.0).min(length);
        is_clear(way.perp(&first), way.perp(&(start - wall.to)), way.norm_squared())
            | is_clear(run.perp(&first), run.perp(&last), length)
            | is_clear(past(first), past(last), length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_rules_out_most_walls_and_none_that_is_hit() {
        let (mut hits, mut misses) = (0, 0);
        for index in 0..20_000_u32 {
            // The roots of primes, multiplied and less their whole parts, fill a cube evenly.
            let spread = |primes: [f64; 2], size: f64| {
                Vec2::from(primes).map(|it| size * ((it.sqrt() * f64::from(index)).fract() - 0.5))
            };
            let flight = Flight::new(0.0, spread([2.0, 3.0], 4.0), spread([5.0, 7.0], 20.0));
            let wall = Wall { from: spread([11.0, 13.0], 2.0), to: spread([17.0, 19.0], 2.0) };
            let is_hit = wall_contact(&flight, 40.0, 0.3, &wall, 0.3).is_some();
            let is_ruled_out = Chord::of(&flight, 0.3, 40.0).misses(&wall, 0.3);
            assert!(!(is_hit && is_ruled_out), "{flight:?} {wall:?}");
            (hits, misses) = (hits + u32::from(is_hit), misses + u32::from(is_ruled_out));
        }
        assert!(hits > 2_000 && misses > 10_000, "{hits} {misses}");
    }
}
