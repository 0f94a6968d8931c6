//! The size of a hopper, which the camera needs as well as the picture.

use retrograde_core::Spout;

use crate::draw::Rect;

/// How far the neck reaches past a released marble's centre, in its radii.
const CLEARANCE: f64 = 1.3;
/// How far the bowl flares out on each side, and how tall it is, in marble radii.
pub(super) const FLARE: f64 = 2.6;
pub(super) const BOWL: f64 = 3.6;

/// The box round a spout's hopper, with y pointing up.
pub(super) fn bounds(spout: &Spout, radius: f64) -> Rect {
    let half = 0.5 * spout.width + (CLEARANCE + FLARE) * radius;
    // A marble at the top of the spout is hidden by the lower part of the bowl.
    let top = spout.y + (spout.height - 0.4 * BOWL * radius).max(radius) + BOWL * radius;
    Rect::new(spout.x - half, spout.y, spout.x + half, top)
}
