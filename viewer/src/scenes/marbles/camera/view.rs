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
    /// The view that shows `place`, a point of the board, at `pixel`.
    pub fn placing(place: Point, pixel: Point, scale: f64) -> Self {
        Self { origin: Point::new(pixel.x - scale * place.x, pixel.y + scale * place.y), scale }
    }

    /// The view in which a part of the board fills this share of `room`, in the middle of it.
    pub fn fitting(part: Rect, room: Rect, fill: f64) -> Self {
        let fits = (room.width() / part.width()).min(room.height() / part.height());
        Self::placing(part.center(), room.center(), (fill * fits).max(f64::MIN_POSITIVE))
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

    /// The pixels of a part of the board.
    pub fn pixels(&self, part: Rect) -> Rect {
        self.area([part.x0, part.x1], [part.y0, part.y1])
    }

    /// The part of the board that fills a frame.
    pub fn seen(&self, frame: Size) -> Rect {
        let corner = Point::new(-self.origin.x, self.origin.y - frame.height);
        Rect::from_origin_size(corner, frame).scale_from_origin(self.scale.recip())
    }

    /// As [`Self::towards`], but the picture grows by the same factor in each step. Over a long zoom
    /// even edges would seem to rush at its close end.
    pub fn zoomed_towards(self, other: Self, share: f64) -> Self {
        let (ratio, share) = (self.scale / other.scale, share.clamp(0.0, 1.0));
        let moved = (ratio.powf(share) - 1.0) / (ratio - 1.0);
        self.towards(other, if moved.is_finite() { moved } else { share })
    }

    /// The view `share` of the way to `other`. Each edge of what it sees moves evenly.
    pub fn towards(self, other: Self, share: f64) -> Self {
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { self } else { other };
        }
        let weights = [(1.0 - share) / self.scale, share / other.scale];
        let scale = (weights[0] + weights[1]).recip();
        Self { origin: self.origin.lerp(other.origin, weights[1] * scale), scale }
    }
}
