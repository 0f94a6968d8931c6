//! Pegs and walls in any arrangement, indexed for questions about a place.

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::math::Vector;
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Segment;

use crate::{Peg, Vec2, Wall};

fn to_parry(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

/// The box between two corners, grown by `margin` on every side.
pub(crate) fn grown_box((a, b): (Vec2, Vec2), margin: f64) -> Aabb {
    Aabb::new(to_parry(a.inf(&b).add_scalar(-margin)), to_parry(a.sup(&b).add_scalar(margin)))
}

/// A tree of boxes, whose leaves are numbered as the boxes are.
pub(crate) fn tree_of(boxes: &[Aabb]) -> Bvh {
    Bvh::from_leaves(BvhBuildStrategy::Binned, boxes)
}

impl Wall {
    /// The point of the wall that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let segment = Segment::new(to_parry(self.from), to_parry(self.to));
        let nearest = segment.project_local_point(to_parry(point), true).point;
        Vec2::new(nearest.x, nearest.y)
    }
}

/// A peg or a wall, with its index among its kind.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fixture<'a> {
    Peg(usize, &'a Peg),
    Wall(usize, &'a Wall),
}

#[derive(Clone, Debug)]
pub(crate) struct Fixtures {
    pegs: Vec<Peg>,
    walls: Vec<Wall>,
    tree: Bvh,
}

impl PartialEq for Fixtures {
    fn eq(&self, other: &Self) -> bool {
        self.pegs == other.pegs && self.walls == other.walls
    }
}

impl Fixtures {
    pub fn new(pegs: &[Peg], walls: &[Wall]) -> Self {
        let peg_boxes = pegs.iter().map(|peg| grown_box((peg.centre, peg.centre), peg.radius));
        let wall_boxes = walls.iter().map(|wall| grown_box((wall.from, wall.to), 0.0));
        let tree = tree_of(&peg_boxes.chain(wall_boxes).collect::<Vec<_>>());
        Self { pegs: pegs.to_vec(), walls: walls.to_vec(), tree }
    }

    pub fn pegs(&self) -> &[Peg] {
        &self.pegs
    }

    #[inline]
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// Everything whose own box meets `region`.
    pub fn within<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = Fixture<'a>> {
        self.tree.intersect_aabb(region).map(|leaf| {
            let leaf = leaf as usize;
            match leaf.checked_sub(self.pegs.len()) {
                None => Fixture::Peg(leaf, &self.pegs[leaf]),
                Some(wall) => Fixture::Wall(wall, &self.walls[wall]),
            }
        })
    }
}
