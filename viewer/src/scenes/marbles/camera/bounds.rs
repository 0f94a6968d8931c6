//! Boxes round parts of a take. Their y points up.

use retrograde_core::{Take, Vec2};

use crate::draw::Rect;

pub(super) fn target_ends(take: &Take) -> impl Iterator<Item = Vec2> {
    take.targets.iter().flat_map(|it| [Vec2::new(it.left, it.y), Vec2::new(it.right, it.y)])
}

pub(super) fn hull(points: impl Iterator<Item = Vec2>) -> Rect {
    let dots = points.map(|point| Rect::new(point.x, point.y, point.x, point.y));
    dots.reduce(|hull, dot| hull.union(dot)).unwrap_or_default()
}
