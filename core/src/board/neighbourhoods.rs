//! What stands near each place on a board, listed beforehand.
//!
//! The solver asks about millions of short pieces of flight. A grid answers with one lookup, where a
//! tree would be walked from its root each time.

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::partitioning::Bvh;

use super::boxes::grown_box;
use crate::Vec2;

/// The side of a cell, as a share of the widest region that it answers for.
const CELL_SHARE: f64 = 0.35;

/// The most cells, and the most entries in all their lists. A board that needs more gets no grid.
const MOST_CELLS: f64 = 65_536.0;
const MOST_ENTRIES: usize = 1 << 21;

/// For each cell of a grid, the leaves of a tree that a small region centred in it may meet.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbourhoods {
    origin: Vec2,
    per_cell: f64,
    columns: u32,
    rows: u32,
    widest: f64,
    /// Where each cell's list starts in `leaves`, and where the last one ends.
    starts: Vec<u32>,
    leaves: Vec<u32>,
}

impl Neighbourhoods {
    /// For regions that are at most `widest` across, and centred between two `corners`.
    pub fn new(tree: &Bvh, (origin, far): (Vec2, Vec2), widest: f64) -> Option<Self> {
        let cell = CELL_SHARE * widest;
        let counts = ((far - origin) / cell).map(f64::ceil);
        if !(counts.x >= 1.0 && counts.y >= 1.0 && counts.product() <= MOST_CELLS) {
            return None;
        }
        let (columns, rows) = (counts.x as u32, counts.y as u32);
        let (mut starts, mut leaves) = (vec![0], Vec::new());
        for index in 0..columns * rows {
            let low = origin + Vec2::new((index % columns).into(), (index / columns).into()) * cell;
            let around = grown_box((low, low.add_scalar(cell)), 0.5 * widest);
            leaves.extend(tree.intersect_aabb(&around));
            if leaves.len() > MOST_ENTRIES {
                return None;
            }
            starts.push(leaves.len() as u32);
        }
        Some(Self { origin, per_cell: cell.recip(), columns, rows, widest, starts, leaves })
    }

    /// Every leaf that meets `region` and some that do not, unless it is too wide or off the grid.
    #[inline]
    pub fn around(&self, region: &Aabb) -> Option<&[u32]> {
        let (centre, size) = (region.center(), region.extents());
        let place = (Vec2::new(centre.x, centre.y) - self.origin) * self.per_cell;
        let (column, row) = (place.x as u32, place.y as u32);
        let is_on_grid =
            place.x >= 0.0 && place.y >= 0.0 && column < self.columns && row < self.rows;
        (is_on_grid && size.x < self.widest && size.y < self.widest).then(|| {
            let cell = (row * self.columns + column) as usize;
            &self.leaves[self.starts[cell] as usize..self.starts[cell + 1] as usize]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::boxes::tree_of;

    /// Points that fill a square of side 40 evenly, in no order.
    fn scattered(index: u32) -> Vec2 {
        Vec2::new(0.754_877_666, 0.569_840_291).map(|step| (step * f64::from(index)).fract() * 40.0)
    }

    #[test]
    fn a_list_holds_all_that_the_tree_finds() {
        let small = |index, size| grown_box((scattered(index), scattered(index)), size);
        let tree = tree_of(&(0..300).map(|index| small(index, 0.4)).collect::<Vec<_>>());
        let grid = Neighbourhoods::new(&tree, (Vec2::zeros(), Vec2::repeat(40.0)), 3.0).unwrap();
        let mut found = 0;
        for region in (1000..3000).map(|index| small(index, 1.49)) {
            let listed = grid.around(&region).unwrap();
            assert!(tree.intersect_aabb(&region).all(|leaf| listed.contains(&leaf)));
            found += tree.intersect_aabb(&region).count();
        }
        assert!(found > 2000, "{found}");
        assert!(grid.around(&small(7, 1.6)).is_none());
    }
}
