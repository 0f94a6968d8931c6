//! What the system says of one frame.

use crate::draw::{Point, Size};

pub(super) struct Frame {
    pub size: Size,
    /// Pixels to one point.
    pub density: f64,
    pub pointer: Point,
    /// Seconds since the last frame.
    pub elapsed: f64,
    /// Seconds since the user last did anything.
    pub still: f64,
}
