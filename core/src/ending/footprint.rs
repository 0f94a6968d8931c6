//! Fits a board over a set of targets, and refuses one that cannot work.

use super::limits::MOST_PEGS;
use crate::board::lattice::{Lattice, ROW_HEIGHT};
use crate::board::{Base, RELEASE_ROWS};
use crate::{Board, BoardSpec, EndingError, Target, Vec2, Wall};

/// The fewest and most rows that a board gets when it is fitted to a frame.
const FITTED_ROWS: (f64, f64) = (10.0, 64.0);

/// The narrowest gap that a marble is asked to pass, in diameters.
const CLEARANCE: f64 = 1.15;

/// The space between the highest target and the lowest row, in rows.
const GAP_BELOW: f64 = 1.5;

/// The narrowest board, in peg spacings. Any narrower, and some rows would have no peg.
pub(super) const NARROWEST: f64 = 3.0;

/// The furthest that a target may lie from the origin.
const FURTHEST: f64 = 1e6;

impl BoardSpec {
    /// How many rows taller than its rows of pegs a board is: from the targets up to the mouths of
    /// its spouts, or to the highest release if it has none.
    pub fn open_rows(has_spouts: bool) -> f64 {
        GAP_BELOW - 1.0 + if has_spouts { RELEASE_ROWS.0 } else { RELEASE_ROWS.1 }
    }

    /// Refuses numbers that make no sense, and marbles that cannot pass between the pegs.
    pub fn validate(&self) -> Result<(), EndingError> {
        let (physics, restitution) = (self.physics, self.physics.restitution);
        let limits = [
            ("gravity", physics.gravity, 0.01, 1e5),
            ("the marble radius", physics.marble_radius, 1e-3, 1e3),
            ("the peg radius", self.peg_radius, 1e-3, 1e3),
            ("the peg spacing", self.peg_spacing, 1e-2, 1e4),
            ("the pegs' restitution", restitution.peg, 0.1, 1.0),
            ("the walls' restitution", restitution.wall, 0.1, 1.0),
            ("the marbles' restitution", restitution.marble, 0.1, 1.0),
            ("the number of rows", self.rows.map_or(1.0, f64::from), 1.0, 200.0),
            ("the aspect ratio", self.aspect, 1e-4, 1e4),
        ];
        for (name, value, least, most) in limits {
            if !(least..=most).contains(&value) {
                return Err(EndingError::OutOfRange { name, value, least, most });
            }
        }
        let (diameter, gap) =
            (2.0 * physics.marble_radius, self.peg_spacing - 2.0 * self.peg_radius);
        if diameter >= gap {
            return Err(EndingError::MarblesTooWide { diameter, gap });
        }
        Ok(())
    }
}

/// The room that the targets take up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub left: f64,
    pub right: f64,
    /// Where the walls stand.
    pub bottom: f64,
    pub top: f64,
    /// More height that the frame must hold.
    pub depth: f64,
}

impl Footprint {
    pub fn of(targets: &[Target]) -> Result<Self, EndingError> {
        let first = targets.first().ok_or(EndingError::Empty)?;
        let mut room = Self {
            left: first.left,
            right: first.right,
            bottom: first.y,
            top: first.y,
            depth: 0.0,
        };
        for (index, &Target { left, right, y, .. }) in targets.iter().enumerate() {
            if !([left, right, y].iter().all(|number| number.abs() <= FURTHEST) && left <= right) {
                return Err(EndingError::BadTarget { index });
            }
            (room.left, room.right) = (room.left.min(left), room.right.max(right));
            (room.bottom, room.top) = (room.bottom.min(y), room.top.max(y));
        }
        Ok(room)
    }

    pub fn widen(&mut self, margin: f64) {
        self.left -= margin;
        self.right += margin;
    }

    /// The board over this footprint, and its base, which has these `walls`.
    pub fn board(
        mut self,
        spec: &BoardSpec,
        mut walls: Vec<Wall>,
    ) -> Result<(Board, Base), EndingError> {
        spec.validate()?;
        let (spacing, radius) = (spec.peg_spacing, spec.physics.marble_radius);
        if self.right - self.left < NARROWEST * spacing {
            self.widen(0.5 * NARROWEST * spacing);
        }
        walls.retain(|wall| self.left < wall.to.x && wall.from.x < self.right);
        let (width, row_height) = (self.right - self.left, spacing * ROW_HEIGHT);
        let spare = width / spec.aspect - (self.top - self.bottom + self.depth);
        let fitted = (spare / row_height - BoardSpec::open_rows(false)).round();
        let fitted = fitted.min((MOST_PEGS as f64 * spacing / width).floor());
        let rows = spec.rows.map_or(fitted.clamp(FITTED_ROWS.0, FITTED_ROWS.1), f64::from);
        let count = rows * width / spacing;
        if count > MOST_PEGS as f64 {
            return Err(EndingError::TooManyPegs { count });
        }
        let lattice = Lattice {
            origin: Vec2::new(0.5 * (self.left + self.right), self.top + GAP_BELOW * row_height),
            spacing,
            peg_radius: spec.peg_radius,
            rows: rows as i32,
            half_width: 0.5 * width - spec.peg_radius - 2.0 * radius * CLEARANCE,
        };
        let base = Base { sides: (self.left, self.right), floor: self.bottom, walls };
        Ok((Board::of_lattice(spec.physics, lattice, &base), base))
    }
}
