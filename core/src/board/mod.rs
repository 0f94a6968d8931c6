//! A board of pegs and walls, and what a flight on it hits first.

pub(crate) mod boxes;
pub mod design;
pub(crate) mod fixtures;
mod hit;
pub(crate) mod lattice;
mod neighbourhoods;
mod parts;

pub use hit::Hit;
pub use lattice::ROW_HEIGHT;
pub use parts::{BoardParts, BoardSpec, Peg, Spout, Wall};

use self::boxes::grown_box;
use self::fixtures::{Fixture, Fixtures};
use self::lattice::Lattice;
use crate::physics::contact::SETTLED_STEP;
use crate::{Physics, Vec2};

/// How far above the top row marbles are released, at least and at most, in rows.
pub(crate) const RELEASE_ROWS: (f64, f64) = (1.2, 2.2);

/// The peg spacing of a board with a single peg, in marble radii.
const LONE_SPACING: f64 = 8.0;

/// The most pegs whose neighbours are measured to find a board's usual spacing.
const MEASURED_PEGS: usize = 128;

/// Pegs and walls between two side walls, under any spouts.
/// An [`Ending`](crate::Ending) builds one to suit its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    physics: Physics,
    /// Pegs in even rows, which are much quicker to trace through than any others.
    lattice: Option<Lattice>,
    /// Every wall, the two at the sides first, and the pegs if there is no lattice.
    fixtures: Fixtures,
    /// The x of the side walls.
    sides: (f64, f64),
    /// Above this height, the only fixtures are the side walls.
    fixtures_top: f64,
    /// The radius of a usual peg, and its distance from the next.
    peg_radius: f64,
    peg_spacing: f64,
    /// The heights of the lowest and the highest point of any peg.
    peg_extent: (f64, f64),
    release_heights: (f64, f64),
    spouts: Vec<Spout>,
    /// How nearly a hit on the lattice is found: the last step, as a share of a peg's reach.
    settled: f64,
}

/// Where a board stands: its sides, and the walls below its pegs that belong to the targets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Base {
    pub sides: (f64, f64),
    /// The height on which the side walls stand.
    pub floor: f64,
    /// The dividers of bins, and raised pads.
    pub walls: Vec<Wall>,
}

impl Base {
    /// Side walls that reach up to `top`, and then the base's own walls.
    fn walls_up_to(&self, top: f64) -> Vec<Wall> {
        let upright = |x| Wall { from: Vec2::new(x, self.floor), to: Vec2::new(x, top) };
        let sides = [upright(self.sides.0), upright(self.sides.1)];
        sides.into_iter().chain(self.walls.iter().copied()).collect()
    }
}

fn highest(walls: &[Wall]) -> f64 {
    walls.iter().map(|wall| wall.from.y.max(wall.to.y)).fold(f64::NEG_INFINITY, f64::max)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl Board {
    /// A board of even rows, on which marbles rain from above.
    pub(crate) fn of_lattice(physics: Physics, lattice: Lattice, base: &Base) -> Self {
        let top_row = lattice.row_y(lattice.rows - 1);
        let above = |rows: f64| top_row + rows * lattice.row_height();
        let release_heights = (above(RELEASE_ROWS.0), above(RELEASE_ROWS.1));
        let walls = base.walls_up_to(release_heights.1 + physics.marble_radius);
        Self {
            physics,
            fixtures: Fixtures::new(&[], &walls),
            sides: base.sides,
            fixtures_top: highest(&base.walls),
            peg_radius: lattice.peg_radius,
            peg_spacing: lattice.spacing,
            peg_extent: (lattice.origin.y - lattice.peg_radius, top_row + lattice.peg_radius),
            release_heights,
            spouts: Vec::new(),
            settled: SETTLED_STEP,
            lattice: Some(lattice),
        }
    }

    /// A board of any pegs and walls.
    pub(crate) fn of_parts(physics: Physics, parts: &BoardParts, base: &Base) -> Self {
        let board = Self::of_fixtures(physics, &parts.pegs, &[], base.sides);
        let row = board.peg_spacing * ROW_HEIGHT;
        let clear = board.peg_extent.1.max(highest(&parts.walls)) + 2.0 * physics.marble_radius;
        let lowest = parts.top.max(clear);
        let release_heights = (lowest, lowest + (RELEASE_ROWS.1 - RELEASE_ROWS.0) * row);
        let mut walls = base.walls_up_to(release_heights.1 + physics.marble_radius);
        walls.extend(&parts.walls);
        let fixtures = Fixtures::new(&parts.pegs, &walls);
        Self { fixtures, release_heights, ..board }.with_spouts(parts.spouts.clone()).listed()
    }

    /// The same board, made quicker to trace many flights through.
    pub(crate) fn listed(self) -> Self {
        let widest = self.widest_lookup();
        Self { fixtures: self.fixtures.listed_for(widest), ..self }
    }

    /// A board of exactly these pegs and walls, on which marbles rain from just above the pegs.
    pub(crate) fn of_fixtures(
        physics: Physics,
        pegs: &[Peg],
        walls: &[Wall],
        sides: (f64, f64),
    ) -> Self {
        let nearest = |peg: &Peg| {
            let distances = pegs.iter().map(|other| (other.centre - peg.centre).norm());
            distances.filter(|&distance| distance > 0.0).min_by(f64::total_cmp)
        };
        let measured = pegs.iter().step_by(pegs.len() / MEASURED_PEGS + 1);
        let lone = LONE_SPACING * physics.marble_radius;
        let spacing = median(measured.filter_map(nearest).collect()).unwrap_or(lone);
        let peg_spacing = spacing.max(2.0 * physics.marble_radius);
        let bottom = pegs.iter().map(|peg| peg.centre.y - peg.radius).min_by(f64::total_cmp);
        let top = pegs.iter().map(|peg| peg.centre.y + peg.radius).max_by(f64::total_cmp);
        let peg_extent = bottom.zip(top).unwrap_or_default();
        let above = |rows: f64| peg_extent.1 + rows * ROW_HEIGHT * peg_spacing;
        Self {
            physics,
            lattice: None,
            fixtures: Fixtures::new(pegs, walls),
            sides,
            fixtures_top: f64::INFINITY,
            peg_radius: median(pegs.iter().map(|peg| peg.radius).collect()).unwrap_or(0.0),
            peg_spacing,
            peg_extent,
            release_heights: (above(RELEASE_ROWS.0), above(RELEASE_ROWS.1)),
            spouts: Vec::new(),
            settled: SETTLED_STEP,
        }
    }

    /// The same board, on which marbles come only from `spouts`, if there are any.
    pub(crate) fn with_spouts(mut self, spouts: Vec<Spout>) -> Self {
        let lowest = spouts.iter().map(|spout| spout.y).min_by(f64::total_cmp);
        let highest = spouts.iter().map(|spout| spout.y + spout.height).max_by(f64::total_cmp);
        self.release_heights = lowest.zip(highest).unwrap_or(self.release_heights);
        Self { spouts, ..self }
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

    /// The same board for marbles whose radius is `margin` more. What they hit, a real marble comes
    /// within `margin` of. That needs no digits, so a hit may be found early by a small part of the margin.
    pub fn with_margin(&self, margin: f64) -> Self {
        let marble_radius = self.physics.marble_radius + margin;
        // The gap that is left is about half the square of the last step.
        let settled = (0.2 * margin / self.peg_reach()).sqrt().max(SETTLED_STEP);
        Self { physics: Physics { marble_radius, ..self.physics }, settled, ..self.clone() }
    }

    /// Whether the pegs are a lattice: the same when mirrored, or moved sideways by a spacing.
    pub fn is_lattice(&self) -> bool {
        self.lattice.is_some()
    }

    /// Every peg. Those of a lattice come row by row from the bottom.
    pub fn pegs(&self) -> impl Iterator<Item = Peg> {
        self.lattice.iter().flat_map(Lattice::pegs).chain(self.fixtures.pegs().iter().copied())
    }

    /// The two side walls, then any dividers or raised pads, then any that were drawn.
    #[inline]
    pub fn walls(&self) -> &[Wall] {
        self.fixtures.walls()
    }

    /// Where marbles come from. With no spout they rain from above the whole board.
    pub fn spouts(&self) -> &[Spout] {
        &self.spouts
    }

    /// The x of the left wall and of the right one.
    #[inline]
    pub fn sides(&self) -> (f64, f64) {
        self.sides
    }

    /// The usual distance between neighbouring pegs.
    #[inline]
    pub fn peg_spacing(&self) -> f64 {
        self.peg_spacing
    }

    /// The distance between the centres of a usual peg and of a marble that touches it.
    #[inline]
    pub fn peg_reach(&self) -> f64 {
        self.peg_radius + self.physics.marble_radius
    }

    /// The lowest and highest heights at which a marble's centre can touch a peg.
    #[inline]
    pub fn peg_heights(&self) -> (f64, f64) {
        let radius = self.physics.marble_radius;
        (self.peg_extent.0 - radius, self.peg_extent.1 + radius)
    }

    /// The lowest and highest heights at which marbles are released.
    #[inline]
    pub fn release_heights(&self) -> (f64, f64) {
        self.release_heights
    }

    /// Whether a marble centred on `point` is clear of every wall.
    pub fn clear_of_walls(&self, point: Vec2) -> bool {
        self.clear_of_walls_by(point, self.physics.marble_radius)
    }

    /// Whether `point` is more than `distance` from every wall.
    pub fn clear_of_walls_by(&self, point: Vec2, distance: f64) -> bool {
        self.fixtures.within(&grown_box((point, point), distance)).all(|fixture| match fixture {
            Fixture::Wall(_, wall) => (wall.nearest(point) - point).norm() > distance,
            Fixture::Peg(..) => true,
        })
    }
}
