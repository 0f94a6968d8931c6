//! Boxes round parts of a take. Their y points up.

use retrograde_core::{Take, Vec2};

use crate::draw::Rect;

pub(super) fn target_ends(take: &Take) -> impl Iterator<Item = Vec2> {
    take.targets.iter().flat_map(|it| [Vec2::new(it.left, it.y), Vec2::new(it.right, it.y)])
}

/// The box round the marbles that come to rest, if any do.
pub(super) fn at_rest(take: &Take) -> Option<Rect> {
    let mut rests = take.marbles.iter().filter_map(|marble| marble.rest).peekable();
    rests.peek()?;
    let centres = hull(rests.map(|rest| Vec2::new(rest.x, rest.y)));
    Some(centres.inflate(take.marble_radius, take.marble_radius))
}

pub(super) fn hull(points: impl Iterator<Item = Vec2>) -> Rect {
    let dots = points.map(|point| Rect::new(point.x, point.y, point.x, point.y));
    dots.reduce(|hull, dot| hull.union(dot)).unwrap_or_default()
}
