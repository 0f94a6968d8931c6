//! Legs, indexed by where they are and when.

use std::array;

use retrograde_core::{Board, Vec2};

use crate::trace::leg::Leg;
use crate::tuning::{INDEX_CELL, INDEX_SLAB};

/// Cells along x, y and time. The grid wraps round, so a leg may be anywhere.
const CELLS: [i32; 3] = [32, 16, 32];

/// One of a marble's legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LegId {
    pub marble: usize,
    pub leg: usize,
}

impl LegId {
    /// The number of the first leg of a marble's tail. Any others follow it.
    pub const TAIL: usize = 1 << 30;

    pub fn is_tail(self) -> bool {
        self.leg >= Self::TAIL
    }
}

/// A leg's box, as `[x, y, t]` at its low corner and then negated at its high one. Two boxes meet
/// when each lane of one is at most that lane of the other turned round, which is one vector
/// subtraction and a look at the signs.
#[derive(Clone, Copy, Debug)]
struct Entry {
    corners: [f32; 6],
    marble: u32,
    leg: u32,
    /// A bit for each axis along which its box begins in this cell.
    begins: u8,
}

#[derive(Debug)]
pub(super) struct SpacetimeIndex {
    gravity: f64,
    /// How far each box reaches past the marble's centre.
    reach: f64,
    origin: Vec2,
    per_cell: [f64; 3],
    cells: Vec<Vec<Entry>>,
}

impl SpacetimeIndex {
    pub fn new(board: &Board, mean_flight: f64) -> Self {
        /// A box's reach in radii: room for the margin, and for rounding to `f32`.
        const REACH: f64 = 1.15;
        let (physics, edge) = (board.physics(), INDEX_CELL * board.peg_spacing());
        Self {
            gravity: physics.gravity,
            reach: REACH * physics.marble_radius,
            origin: Vec2::new(board.sides().0, board.peg_heights().0),
            per_cell: [edge, edge, INDEX_SLAB * mean_flight].map(f64::recip),
            cells: vec![Vec::new(); CELLS.iter().product::<i32>() as usize],
        }
    }

    /// The corners of a leg's box, measured in cells.
    #[inline]
    fn corners(&self, leg: &Leg) -> [f32; 6] {
        let (low, high) = leg.flight.bounds(leg.span(), self.gravity);
        let (low, high) = (
            (low - self.origin).add_scalar(-self.reach),
            (high - self.origin).add_scalar(self.reach),
        );
        let corners = [low.x, low.y, leg.flight.time, -high.x, -high.y, -leg.end];
        array::from_fn(|lane| (corners[lane] * self.per_cell[lane % 3]) as f32)
    }

    /// Calls `visit` with the index of each cell that a box covers, and a bit for each axis along which
    /// the box begins there.
    #[inline]
    fn visit(corners: &[f32; 6], mut visit: impl FnMut(usize, u8)) {
        /// Keeps the usual coordinates positive, so that cutting off a fraction rounds down.
        const OFFSET: f32 = 4096.0;
        let lines = |axis: usize| {
            let [first, last] =
                [corners[axis], -corners[axis + 3]].map(|at| (at + OFFSET).min(1e9) as i32);
            (first..last.min(first + CELLS[axis] - 1) + 1)
                .map(move |line| (line & (CELLS[axis] - 1), u8::from(line == first) << axis))
        };
        for (slab, in_time) in lines(2) {
            for (row, in_y) in lines(1) {
                for (column, in_x) in lines(0) {
                    let cell = (slab * CELLS[1] + row) * CELLS[0] + column;
                    visit(cell as usize, in_time | in_y | in_x);
                }
            }
        }
    }

    pub fn insert(&mut self, id: LegId, leg: &Leg) {
        let (corners, marble, leg) = (self.corners(leg), id.marble as u32, id.leg as u32);
        Self::visit(&corners, |cell, begins| {
            self.cells[cell].push(Entry { corners, marble, leg, begins });
        });
    }

    pub fn remove(&mut self, id: LegId, leg: &Leg) {
        let is_it =
            |entry: &Entry| (entry.marble as usize, entry.leg as usize) == (id.marble, id.leg);
        Self::visit(&self.corners(leg), |cell, _| {
            if let Some(at) = self.cells[cell].iter().rposition(is_it) {
                self.cells[cell].swap_remove(at);
            }
        });
    }

    /// Fills `found` with the legs of marbles other than `marble` whose boxes meet that of `leg`.
    /// Two boxes may share many cells, and are counted in the one where their overlap begins.
    #[inline]
    pub fn near(&self, marble: usize, leg: &Leg, found: &mut Vec<LegId>) {
        let corners = self.corners(leg);
        let turned: [f32; 6] = array::from_fn(|lane| -corners[(lane + 3) % 6]);
        found.clear();
        Self::visit(&corners, |cell, begins| {
            for entry in &self.cells[cell] {
                // Each reason to pass an entry over is a minus sign, so that there is one branch.
                let elsewhere = u32::from(begins | entry.begins).wrapping_sub(0b111);
                let is_own = (entry.marble ^ marble as u32).wrapping_sub(1);
                let signs = (0..6).fold(elsewhere | is_own, |signs, lane| {
                    signs | (turned[lane] - entry.corners[lane]).to_bits()
                });
                if f32::from_bits(signs).is_sign_positive() {
                    found.push(LegId { marble: entry.marble as usize, leg: entry.leg as usize });
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use retrograde_core::{BoardSpec, Ending, Flight};

    use super::*;
    use crate::random::{Purpose, stream};

    #[test]
    fn it_finds_every_meeting_that_trying_all_pairs_does() {
        let ending = Ending::bins(&BoardSpec::default(), &[1; 20]).unwrap();
        let (mut index, mut random) =
            (SpacetimeIndex::new(ending.board(), 0.002), stream(1, Purpose::Sample, 0, 0));
        let mut leg = |_| {
            let mut vector = |size: f64| Vec2::from_fn(|_, _| random.random_range(-size..size));
            let (position, velocity, when) = (vector(70.0), vector(30.0), vector(1.0));
            Leg::new(Flight::new(when.x, position, velocity), when.x + when.y.abs())
        };
        let legs: Vec<_> = (0..1500).map(&mut leg).collect();
        let id = |marble| LegId { marble, leg: marble % 7 };
        legs.iter().enumerate().for_each(|(marble, leg)| index.insert(id(marble), leg));
        (0..legs.len()).step_by(3).for_each(|marble| index.remove(id(marble), &legs[marble]));
        let (mut found, mut meetings) = (Vec::new(), 0);
        for (marble, leg) in legs.iter().enumerate() {
            index.near(marble, leg, &mut found);
            assert!(found.iter().all(|other| other.marble % 3 != 0 && other.marble != marble));
            for other in (0..legs.len()).filter(|&other| other % 3 != 0 && other != marble) {
                if leg.meets(&legs[other], 0.6, 0.65, 40.0).is_some() {
                    assert!(found.contains(&id(other)), "{marble} {other}");
                    meetings += 1;
                }
            }
        }
        assert!(meetings > 100, "{meetings}");
    }
}
