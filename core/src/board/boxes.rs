//! Bounding boxes, and trees of them, as parry2d has them.

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::math::Vector;
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy};

use crate::Vec2;

#[inline]
pub(super) fn to_parry(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

/// The box between two corners, grown by `margin` on every side.
#[inline]
pub(crate) fn grown_box((a, b): (Vec2, Vec2), margin: f64) -> Aabb {
    Aabb::new(to_parry(a.inf(&b).add_scalar(-margin)), to_parry(a.sup(&b).add_scalar(margin)))
}

/// A tree of boxes, whose leaves are numbered as the boxes are.
pub(crate) fn tree_of(boxes: &[Aabb]) -> Bvh {
    Bvh::from_leaves(BvhBuildStrategy::Binned, boxes)
}
