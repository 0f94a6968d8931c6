//! What a board is made of: its pegs, walls and spouts, and the numbers that describe them.

use serde::{Deserialize, Serialize};

use crate::{Physics, Vec2};

/// A fixed disc. Saved as `[x, y, radius]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
pub struct Peg {
    /// Its centre.
    pub centre: Vec2,
    /// Its radius.
    pub radius: f64,
}

impl From<[f64; 3]> for Peg {
    fn from([x, y, radius]: [f64; 3]) -> Self {
        Self { centre: Vec2::new(x, y), radius }
    }
}

impl From<Peg> for [f64; 3] {
    fn from(peg: Peg) -> Self {
        [peg.centre.x, peg.centre.y, peg.radius]
    }
}

/// A fixed segment of no thickness. Saved as `[x1, y1, x2, y2]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Wall {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
}

impl From<[f64; 4]> for Wall {
    fn from([x1, y1, x2, y2]: [f64; 4]) -> Self {
        Self { from: Vec2::new(x1, y1), to: Vec2::new(x2, y2) }
    }
}

impl From<Wall> for [f64; 4] {
    fn from(wall: Wall) -> Self {
        [wall.from.x, wall.from.y, wall.to.x, wall.to.y]
    }
}

/// The mouth of a hopper. Marbles' centres are released inside the hopper, and come down through
/// the mouth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spout {
    /// The middle of the mouth.
    pub x: f64,
    /// The height of the mouth.
    pub y: f64,
    /// The width within which centres are released, and pass the mouth.
    pub width: f64,
    /// How far above the mouth they may be released.
    pub height: f64,
}

impl Spout {
    /// The fastest release from a spout, in [unit speeds](Physics::unit_speed): a drop, not a throw.
    pub const FASTEST: f64 = 1.5;
}

/// Any pegs, walls and spouts, in a scene's own units, to put an [`Ending`](crate::Ending) under.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BoardParts {
    /// The pegs. There must be one at least.
    pub pegs: Vec<Peg>,
    /// The walls, apart from those at the sides.
    pub walls: Vec<Wall>,
    /// The spouts, which must be above every peg. With none, marbles rain from above.
    pub spouts: Vec<Spout>,
    /// The height above which marbles rain. It is raised if a peg or a wall is in their way.
    pub top: f64,
}

impl BoardParts {
    /// A board of these parts, with rain from above `top` if it has no spouts.
    pub fn new(pegs: Vec<Peg>, walls: Vec<Wall>, spouts: Vec<Spout>, top: f64) -> Self {
        Self { pegs, walls, spouts, top }
    }
}

/// The numbers that describe a pegboard. Its width comes from the targets that it stands over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoardSpec {
    /// The laws.
    pub physics: Physics,
    /// Rows of pegs, or `None` for as many as give the whole scene the shape `aspect`.
    pub rows: Option<u32>,
    /// Width over height of the frame that the scene should fill.
    pub aspect: f64,
    /// The distance between neighbouring pegs of the hexagonal lattice.
    pub peg_spacing: f64,
    /// The radius of every peg.
    pub peg_radius: f64,
}

impl Default for BoardSpec {
    fn default() -> Self {
        Self {
            physics: Physics::default(),
            rows: None,
            aspect: 16.0 / 9.0,
            peg_spacing: 2.0,
            peg_radius: 0.25,
        }
    }
}
