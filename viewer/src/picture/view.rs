//! From the board's plane to pixels.

use retrograde_core::Vec2;

use crate::draw::{Point, Rect, Size};

/// Where the camera stands. On the board y points up; in pixels it points down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The pixel at the board's origin.
    pub origin: Point,
    /// Pixels to one unit of length.
    pub scale: f64,
}

impl View {
    /// Shows `scene`, a box on the board, as large as it fits in `frame`.
    ///
    /// It stands on the frame's lower edge, since spare room looks like sky above but a gap below.
    /// Up to `spare` of its height may be cut from the top, if that lets it reach both sides.
    pub fn fitting(scene: Rect, spare: f64, frame: Size) -> Self {
        let across = frame.width / scene.width();
        let fills_width = frame.height / (scene.height() - spare) >= across;
        let scale = if fills_width { across } else { frame.height / scene.height() };
        let x = 0.5 * frame.width - scale * scene.center().x;
        Self { origin: Point::new(x, frame.height + scale * scene.y0), scale }
    }

    pub fn pixel(&self, place: Vec2) -> Point {
        self.at(place.x, place.y)
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        Point::new(self.origin.x + self.scale * x, self.origin.y - self.scale * y)
    }

    /// The pixels between two x's and two y's of the board.
    pub fn area(&self, [left, right]: [f64; 2], [low, high]: [f64; 2]) -> Rect {
        Rect::from_points(self.at(left, high), self.at(right, low))
    }
}
