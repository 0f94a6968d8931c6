//! Pegs and walls in any arrangement, indexed for questions about a place.

use std::iter;

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::math::Vector;
use parry2d_f64::partitioning::Bvh;
use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Segment;

use super::boxes::{grown_box, to_parry, tree_of};
use super::neighbourhoods::Neighbourhoods;
use crate::{Peg, Vec2, Wall};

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
    /// The box of each peg, and then of each wall.
    boxes: Vec<Aabb>,
    tree: Bvh,
    neighbourhoods: Neighbourhoods,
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
        let boxes: Vec<_> = peg_boxes.chain(wall_boxes).collect();
        let (tree, neighbourhoods) = (tree_of(&boxes), Neighbourhoods::default());
        Self { pegs: pegs.to_vec(), walls: walls.to_vec(), boxes, tree, neighbourhoods }
    }

    /// The same fixtures, with quick answers about regions that are at most `widest` across.
    pub fn listed_for(self, widest: f64) -> Self {
        let Aabb { mins, maxs } = self.tree.root_aabb();
        let corners = (Vec2::new(mins.x, mins.y), Vec2::new(maxs.x, maxs.y));
        let neighbourhoods = Neighbourhoods::new(&self.tree, corners, widest).unwrap_or_default();
        Self { neighbourhoods, ..self }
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
        self.tree.intersect_aabb(region).map(|leaf| self.fixture(leaf))
    }

    /// The same fixtures, less the sloping walls that pass the region by. For a small region this is
    /// much quicker.
    #[inline]
    pub fn crossing<'a>(&'a self, region: &'a Aabb) -> impl Iterator<Item = Fixture<'a>> {
        let listed = self.neighbourhoods.around(region);
        let mut in_tree = listed.is_none().then(|| self.tree.intersect_aabb(region));
        let meets = move |leaf: &&u32| {
            let Aabb { mins, maxs } = self.boxes[**leaf as usize];
            (mins - region.maxs).max(region.mins - maxs).cmple(Vector::ZERO).all()
        };
        let mut in_list = listed.unwrap_or_default().iter().filter(meets).copied();
        let leaves = iter::from_fn(move || in_list.next().or_else(|| in_tree.as_mut()?.next()));
        leaves.map(|leaf| self.fixture(leaf)).filter(|fixture| match fixture {
            Fixture::Peg(..) => true,
            Fixture::Wall(_, wall) => {
                let across = to_parry(wall.to - wall.from).perp();
                (region.center() - to_parry(wall.from)).dot(across).abs()
                    <= region.half_extents().dot(across.abs())
            }
        })
    }

    #[inline]
    fn fixture(&self, leaf: u32) -> Fixture<'_> {
        let leaf = leaf as usize;
        match leaf.checked_sub(self.pegs.len()) {
            None => Fixture::Peg(leaf, &self.pegs[leaf]),
            Some(wall) => Fixture::Wall(wall, &self.walls[wall]),
        }
    }
}
