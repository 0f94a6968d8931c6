//! A pegboard between two walls, and what a flight on it hits first.

pub(crate) mod fixtures;
pub(crate) mod lattice;
mod parts;

pub use parts::{BoardSpec, Peg, Wall};

use crate::board::fixtures::{Fixture, Fixtures, grown_box};
use crate::board::lattice::Lattice;
use crate::physics::contact::{disc_contact_near, wall_contact};
use crate::{Flight, Physics, Vec2, rebound};

/// How far above the top row marbles are released, at least and at most, in rows.
pub(crate) const RELEASE_ROWS: (f64, f64) = (1.2, 2.2);

/// A lattice of pegs between two side walls, with the dividers of any bins below.
/// An [`Ending`](crate::Ending) builds one to suit its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    physics: Physics,
    lattice: Lattice,
    peg_radius: f64,
    /// The two side walls, then the dividers.
    walls: Fixtures,
    /// The height of the dividers' tips.
    dividers_top: f64,
}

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
}

impl Board {
    /// `sides` are the x of the side walls, which like the dividers stand on `floor`.
    pub(crate) fn new(
        physics: Physics,
        (lattice, peg_radius): (Lattice, f64),
        sides: [f64; 2],
        floor: f64,
        dividers: &[Vec2],
    ) -> Self {
        let top = lattice.row_y(lattice.rows - 1) + RELEASE_ROWS.1 * lattice.row_height();
        let tips = sides.map(|x| Vec2::new(x, top + physics.marble_radius));
        let upright = |tip: &Vec2| Wall { from: Vec2::new(tip.x, floor), to: *tip };
        let walls: Vec<_> = tips.iter().chain(dividers).map(upright).collect();
        let dividers_top = dividers.iter().map(|tip| tip.y).fold(f64::NEG_INFINITY, f64::max);
        Self { physics, lattice, peg_radius, walls: Fixtures::new(&[], &walls), dividers_top }
    }

    /// The laws.
    #[inline]
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// The same board with every restitution inverted, on which a forward run goes back in time.
    pub fn reversed(&self) -> Self {
        let physics = Physics { restitution: self.physics.restitution.inverse(), ..self.physics };
        Self { physics, ..self.clone() }
    }

    /// Every peg, row by row from the bottom.
    pub fn pegs(&self) -> impl Iterator<Item = Peg> {
        let (left, right) = self.sides();
        (0..self.lattice.rows)
            .flat_map(move |row| self.lattice.pegs_between(row, left, right))
            .map(|centre| Peg { centre, radius: self.peg_radius })
    }

    /// The two side walls, then any dividers.
    pub fn walls(&self) -> &[Wall] {
        self.walls.walls()
    }

    /// The x of the left wall and of the right one. The board is symmetric between them.
    #[inline]
    pub fn sides(&self) -> (f64, f64) {
        (self.walls()[0].to.x, self.walls()[1].to.x)
    }

    /// The distance between neighbouring pegs.
    #[inline]
    pub fn peg_spacing(&self) -> f64 {
        self.lattice.spacing
    }

    /// The distance between the centres of a peg and of a marble that touches it.
    #[inline]
    pub fn peg_reach(&self) -> f64 {
        self.peg_radius + self.physics.marble_radius
    }

    /// The lowest and highest heights at which a marble's centre can touch a peg.
    pub fn peg_heights(&self) -> (f64, f64) {
        let top_row = self.lattice.row_y(self.lattice.rows - 1);
        (self.lattice.origin.y - self.peg_reach(), top_row + self.peg_reach())
    }

    /// The lowest and highest heights at which marbles are released.
    pub fn release_heights(&self) -> (f64, f64) {
        let above =
            |rows| self.lattice.row_y(self.lattice.rows - 1) + rows * self.lattice.row_height();
        (above(RELEASE_ROWS.0), above(RELEASE_ROWS.1))
    }

    /// Whether a marble centred on `point` is clear of every wall.
    pub fn clear_of_walls(&self, point: Vec2) -> bool {
        let radius = self.physics.marble_radius;
        self.walls.within(&grown_box((point, point), radius)).all(|fixture| match fixture {
            Fixture::Wall(_, wall) => (wall.nearest(point) - point).norm() > radius,
            Fixture::Peg(..) => true,
        })
    }

    /// The first peg or wall that the flight hits within `limit` seconds, which must be finite.
    #[inline]
    pub fn first_hit(&self, flight: &Flight, limit: f64) -> Option<Hit> {
        let Physics { gravity, marble_radius, .. } = self.physics;
        let reach = self.peg_reach();
        let peg = self.lattice.first_peg(flight, gravity, reach, limit);
        let peg = peg.map(|(span, peg)| self.peg_hit(flight, span, peg));
        let until = peg.map_or(limit, |hit| hit.span);
        let (from, to) = (flight.position, flight.after(until, gravity).position);
        let (left, right) = self.sides();
        let in_the_open = from.x.min(to.x) > left + marble_radius
            && from.x.max(to.x) < right - marble_radius
            && from.y.min(to.y) > self.dividers_top + marble_radius;
        if in_the_open { peg } else { self.first_wall(flight, until).or(peg) }
    }

    /// The flight's hit on the peg centred at `peg`, about `guess` seconds from its start. This is
    /// much quicker than [`Self::first_hit`], and does not notice anything that is in the way.
    #[inline]
    pub fn hit_near(&self, flight: &Flight, peg: Vec2, guess: f64) -> Option<Hit> {
        let span = disc_contact_near(flight, self.physics.gravity, peg, self.peg_reach(), guess)?;
        Some(self.peg_hit(flight, span, peg))
    }

    #[inline]
    fn peg_hit(&self, flight: &Flight, span: f64, peg: Vec2) -> Hit {
        let offset = flight.after(span, self.physics.gravity).position - peg;
        Hit { span, normal: offset * self.peg_reach().recip(), peg: Some(peg) }
    }

    fn first_wall(&self, flight: &Flight, mut until: f64) -> Option<Hit> {
        let Physics { gravity, marble_radius, .. } = self.physics;
        let mut first = None;
        for fixture in self.walls.within(&grown_box(flight.bounds(until, gravity), marble_radius)) {
            if let Fixture::Wall(_, wall) = fixture
                && let Some((span, normal)) =
                    wall_contact(flight, gravity, marble_radius, wall, until)
            {
                (until, first) = (span, Some(Hit { span, normal, peg: None }));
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
