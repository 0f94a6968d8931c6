//! A design, put together one part at a time.

use super::field::Field;
use super::shape;
use crate::{Peg, Spout, Vec2};

/// How far above a spout's mouth its marbles may be released, as a share of the page's width.
const HOPPER_HEIGHT: f64 = 1.0 / 36.0;

/// One thing on a page.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Peg(Peg),
    Field(Field),
    /// Walls along each of these lines.
    Walls(Vec<Vec<Vec2>>),
    /// Walls round these corners, and no field's pegs within them.
    Solid(Vec<Vec2>),
    Spout(Spout),
}

/// A board as it is drawn. Each method adds one part, and parts are numbered from 0 in that order.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub(super) size: Vec2,
    pub(super) parts: Vec<Part>,
}

impl Design {
    /// An empty page. Its lower edge will lie on the targets, and walls will stand at its sides.
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: Vec2::new(width, height), parts: Vec::new() }
    }

    fn with(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    /// Adds one peg.
    pub fn peg(self, centre: impl Into<Vec2>, radius: f64) -> Self {
        self.with(Part::Peg(Peg { centre: centre.into(), radius }))
    }

    /// Adds pegs that fill a shape. They keep clear of single pegs, of walls and of earlier fields.
    pub fn field(self, field: Field) -> Self {
        self.with(Part::Field(field))
    }

    /// Adds a wall that runs through these points.
    pub fn wall(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        self.with(Part::Walls(vec![points.into_iter().map(Into::into).collect()]))
    }

    /// Adds a solid shape with these corners. Marbles bounce off its outline, and fields leave it empty.
    pub fn solid(self, corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        self.with(Part::Solid(corners.into_iter().map(Into::into).collect()))
    }

    /// Adds one straight wall, for marbles to bounce down.
    pub fn ramp(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.wall([from.into(), to.into()])
    }

    /// Adds two walls that narrow from a `mouth` this wide, `height` above `outlet`, to a `neck` this
    /// wide on either side of `outlet`.
    pub fn funnel(self, outlet: impl Into<Vec2>, neck: f64, mouth: f64, height: f64) -> Self {
        let outlet = outlet.into();
        let side = |way: f64| {
            vec![outlet + Vec2::new(way * mouth, height), outlet + Vec2::new(way * neck, 0.0)]
        };
        self.with(Part::Walls(vec![side(-0.5), side(0.5)]))
    }

    /// Adds a wall along a circle, between two angles in degrees: 0 is to the right, and 90 is up.
    pub fn arc(self, centre: impl Into<Vec2>, radius: f64, from: f64, to: f64) -> Self {
        self.wall(shape::arc(centre.into(), Vec2::repeat(radius), from, to))
    }

    /// Adds a spout, whose mouth must lie above every peg. With none, marbles rain from above.
    pub fn spout(self, centre: impl Into<Vec2>, width: f64) -> Self {
        let (centre, height) = (centre.into(), HOPPER_HEIGHT * self.size.x);
        self.with(Part::Spout(Spout { x: centre.x, y: centre.y, width, height }))
    }
}
