//! What stands on a page so far, indexed so that each new peg can ask whether it has room.

use parry2d_f64::partitioning::Bvh;

use crate::board::boxes::{grown_box, tree_of};
use crate::{Peg, Vec2, Wall};

/// Everything is kept as a capsule: a peg has no length, and a wall no radius.
#[derive(Default)]
pub(super) struct Space {
    capsules: Vec<(Wall, f64)>,
    tree: Bvh,
}

impl Space {
    /// The space that holds these pegs and then these walls, numbered in that order.
    pub fn of(pegs: &[Peg], walls: &[Wall]) -> Self {
        let pegs = pegs.iter().map(|peg| (Wall { from: peg.centre, to: peg.centre }, peg.radius));
        let capsules: Vec<_> = pegs.chain(walls.iter().map(|&wall| (wall, 0.0))).collect();
        let boxes = capsules.iter().map(|(axis, radius)| grown_box((axis.from, axis.to), *radius));
        Self { tree: tree_of(&boxes.collect::<Vec<_>>()), capsules }
    }

    pub fn add(&mut self, Peg { centre, radius }: Peg) {
        self.tree.insert(grown_box((centre, centre), radius), self.capsules.len() as u32);
        self.capsules.push((Wall { from: centre, to: centre }, radius));
    }

    /// Each thing whose surface is within `reach` of `point`: its number, that distance, and the
    /// nearest point of its axis.
    pub fn near(&self, point: Vec2, reach: f64) -> Vec<(usize, f64, Vec2)> {
        let region = grown_box((point, point), reach);
        let measured = self.tree.intersect_aabb(&region).map(|leaf| {
            let (axis, radius) = self.capsules[leaf as usize];
            let nearest = if axis.from == axis.to { axis.from } else { axis.nearest(point) };
            (leaf as usize, (nearest - point).norm() - radius, nearest)
        });
        measured.filter(|&(_, distance, _)| distance < reach).collect()
    }

    /// The axes of the things whose boxes meet the box between two corners.
    pub fn across(&self, corner: Vec2, opposite: Vec2) -> Vec<(Vec2, Vec2)> {
        let region = grown_box((corner, opposite), 0.0);
        let axes = self.tree.intersect_aabb(&region).map(|leaf| self.capsules[leaf as usize].0);
        axes.map(|axis| (axis.from, axis.to)).collect()
    }

    /// Whether nothing comes within `reach` of `point`.
    pub fn is_clear(&self, point: Vec2, reach: f64) -> bool {
        self.near(point, reach).is_empty()
    }
}
