//! The size of a hopper, which the camera needs as well as the picture, and what waits in it.

use retrograde_core::{Marble, Spout, Take};

use crate::draw::Rect;

// Lengths in marble radii.
/// How far the neck reaches past a released marble's centre.
const CLEARANCE: f64 = 1.15;
/// How far the bowl flares out on each side, and how tall it is.
pub(super) const FLARE: f64 = 2.6;
pub(super) const BOWL: f64 = 4.0;
const SHORTEST_NECK: f64 = 1.5;
/// How high the waiting marbles are heaped over its rim.
pub(super) const HEAP: f64 = 2.4;
/// The most marbles that are seen in a heap.
const MOST_HEAPED: usize = 64;

/// The box round a spout's hopper and its heap, with y pointing up. It hides every release.
pub(super) fn bounds(spout: &Spout, radius: f64) -> Rect {
    let half = 0.5 * spout.width + (CLEARANCE + FLARE) * radius;
    let height = (spout.height + radius).max((BOWL + SHORTEST_NECK) * radius);
    Rect::new(spout.x - half, spout.y, spout.x + half, spout.y + height + HEAP * radius)
}

pub(super) fn leaves_from(marble: &Marble, spout: &Spout, radius: f64) -> bool {
    let reach = 0.5 * spout.width + CLEARANCE * radius;
    let heights = spout.y - radius..=spout.y + spout.height + radius;
    let mut release = marble.flights.iter().take(1).map(|release| release.position);
    release.any(|at| (at.x - spout.x).abs() <= reach && heights.contains(&at.y))
}

/// The marbles at the top of a spout's hopper, which it releases last. The very last comes first.
pub(super) fn last_to_leave(take: &Take, spout: &Spout) -> Vec<usize> {
    let is_own = |&index: &usize| leaves_from(&take.marbles[index], spout, take.marble_radius);
    let mut own: Vec<usize> = (0..take.marbles.len()).filter(is_own).collect();
    let release = |index: usize| take.marbles[index].release();
    own.sort_by(|&one, &other| release(other).total_cmp(&release(one)));
    own.truncate(MOST_HEAPED);
    own
}
