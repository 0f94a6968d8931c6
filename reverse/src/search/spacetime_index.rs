//! Flights, indexed by where they are and when.
//!
//! Most flights are hops among the pegs, and lie in a few cells of a grid over x, y and time. A long
//! drop, as onto a formation, would fill that grid, so those have one of their own, of wide columns.

use std::array;

use retrograde_core::{Board, Vec2};
use wide::f32x4;

use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{INDEX_CELL, INDEX_DROP, INDEX_SLAB};

/// The fewest and the most columns of cells. Between them there are enough to span the board.
const COLUMNS: (u32, u32) = (32, 1024);

/// One of a marble's flights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FlightId {
    pub marble: usize,
    pub flight: usize,
}

impl FlightId {
    /// The numbers of a route's tail, and of the first flight of its head. Any others follow that.
    pub const TAIL: usize = 1 << 30;
    pub const HEAD: usize = Self::TAIL + 1;
}

/// A flight's box, as `[x, y, t]` at its low corner and then negated at its high one. Two boxes meet
/// when each lane of one is at most that lane of the other turned round, which is one vector comparison.
/// That rounds nothing, so every processor finds the same.
#[derive(Clone, Copy, Debug)]
struct Entry {
    corners: [f32; 6],
    marble: u32,
    flight: u32,
    /// A bit for each axis along which its box begins in this cell.
    begins: u8,
}

/// Boxes by the cells that they cover. It wraps round, so a box may be anywhere. A column is `WIDTH`
/// cells wide, and each count is a power of two.
#[derive(Debug)]
struct Grid<const WIDTH: i32, const ROWS: i32, const SLABS: i32> {
    columns: i32,
    cells: Vec<Vec<Entry>>,
}

impl<const WIDTH: i32, const ROWS: i32, const SLABS: i32> Grid<WIDTH, ROWS, SLABS> {
    fn spanning(cells: i32) -> Self {
        let columns = cells / WIDTH;
        Self { columns, cells: vec![Vec::new(); (columns * ROWS * SLABS) as usize] }
    }

    /// Calls `visit` with the index of each cell that a box covers, and a bit for each axis along which
    /// the box begins there.
    #[inline]
    fn visit(columns: i32, corners: &[f32; 6], mut visit: impl FnMut(usize, u8)) {
        /// Keeps the usual coordinates positive, so that cutting off a fraction rounds down.
        const OFFSET: f32 = 4096.0;
        let lines = |axis: usize, width: i32, count: i32| {
            let [first, last] =
                [corners[axis], -corners[axis + 3]].map(|at| (at + OFFSET).min(1e9) as i32 / width);
            (first..last.min(first + count - 1) + 1)
                .map(move |line| (line & (count - 1), u8::from(line == first) << axis))
        };
        for (slab, in_time) in lines(2, 1, SLABS) {
            for (row, in_y) in lines(1, 1, ROWS) {
                for (column, in_x) in lines(0, WIDTH, columns) {
                    let cell = (slab * ROWS + row) * columns + column;
                    visit(cell as usize, in_time | in_y | in_x);
                }
            }
        }
    }

    fn insert(&mut self, id: FlightId, corners: [f32; 6]) {
        let (marble, flight) = (id.marble as u32, id.flight as u32);
        Self::visit(self.columns, &corners, |cell, begins| {
            self.cells[cell].push(Entry { corners, marble, flight, begins });
        });
    }

    fn remove(&mut self, id: FlightId, corners: [f32; 6]) {
        let is_it = |entry: &Entry| {
            (entry.marble as usize, entry.flight as usize) == (id.marble, id.flight)
        };
        Self::visit(self.columns, &corners, |cell, _| {
            if let Some(at) = self.cells[cell].iter().rposition(is_it) {
                self.cells[cell].swap_remove(at);
            }
        });
    }

    /// Calls `found` with the flights of marbles other than `marble` whose boxes meet this one. Two boxes may
    /// share many cells, and are counted in the one where their overlap begins.
    #[inline]
    fn near(&self, marble: usize, corners: &[f32; 6], found: &mut impl FnMut(FlightId)) {
        let turned: [f32; 6] = array::from_fn(|lane| -corners[(lane + 3) % 6]);
        // Two vectors of four lanes, which overlap, cover the six.
        let halves =
            |it: &[f32; 6]| [0, 2].map(|from| f32x4::from(array::from_fn(|lane| it[from + lane])));
        let [low, high] = halves(&turned);
        Self::visit(self.columns, corners, |cell, begins| {
            for entry in &self.cells[cell] {
                let [one, two] = halves(&entry.corners);
                // `&` and not `&&`, so that there is one branch, which is seldom taken.
                let meets = (one.simd_le(low) & two.simd_le(high)).all();
                if meets & (begins | entry.begins == 0b111) & (entry.marble != marble as u32) {
                    found(FlightId {
                        marble: entry.marble as usize,
                        flight: entry.flight as usize,
                    });
                }
            }
        });
    }
}

#[derive(Debug)]
pub(super) struct SpacetimeIndex {
    gravity: f64,
    /// How far each box reaches past the marble's centre.
    reach: f64,
    origin: Vec2,
    per_cell: [f64; 3],
    hops: Grid<1, 16, 32>,
    drops: Grid<4, 1, 1>,
    /// Whether any drop has been put in. Most scenes have none.
    has_drops: bool,
}

impl SpacetimeIndex {
    pub fn new(board: &Board, mean_flight: f64) -> Self {
        /// A box's reach in radii: room for the margin, and for rounding to `f32`.
        const REACH: f64 = 1.2;
        let (physics, edge) = (board.physics(), INDEX_CELL * board.peg_spacing());
        let (left, right) = board.sides();
        let columns = (((right - left) / edge) as u32).clamp(COLUMNS.0, COLUMNS.1);
        let columns = columns.next_power_of_two() as i32;
        Self {
            gravity: physics.gravity,
            reach: REACH * physics.marble_radius,
            origin: Vec2::new(left, board.peg_heights().0),
            per_cell: [edge, edge, INDEX_SLAB * mean_flight].map(f64::recip),
            hops: Grid::spanning(columns),
            drops: Grid::spanning(columns),
            has_drops: false,
        }
    }

    /// The corners of a flight's box, measured in cells.
    #[inline]
    fn corners(&self, flight: &TracedFlight) -> [f32; 6] {
        let (low, high) = flight.launch.bounds(flight.span(), self.gravity);
        let (low, high) = (
            (low - self.origin).add_scalar(-self.reach),
            (high - self.origin).add_scalar(self.reach),
        );
        let corners = [low.x, low.y, flight.launch.time, -high.x, -high.y, -flight.end];
        array::from_fn(|lane| (corners[lane] * self.per_cell[lane % 3]) as f32)
    }

    pub fn insert(&mut self, id: FlightId, flight: &TracedFlight) {
        let corners = self.corners(flight);
        if is_drop(&corners) {
            self.has_drops = true;
            self.drops.insert(id, corners);
        } else {
            self.hops.insert(id, corners);
        }
    }

    pub fn remove(&mut self, id: FlightId, flight: &TracedFlight) {
        let corners = self.corners(flight);
        if is_drop(&corners) {
            self.drops.remove(id, corners);
        } else {
            self.hops.remove(id, corners);
        }
    }

    /// Calls `found` with the flights of marbles other than `marble` whose boxes meet that of `flight`.
    #[inline]
    pub fn near(&self, marble: usize, flight: &TracedFlight, mut found: impl FnMut(FlightId)) {
        let corners = self.corners(flight);
        self.hops.near(marble, &corners, &mut found);
        if self.has_drops {
            self.drops.near(marble, &corners, &mut found);
        }
    }
}

fn is_drop(corners: &[f32; 6]) -> bool {
    -corners[4] - corners[1] > INDEX_DROP
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use retrograde_core::{BoardSpec, Ending, Flight};

    use super::*;
    use crate::random::{Purpose, stream};

    #[test]
    fn it_finds_every_meeting_that_trying_all_pairs_does() {
        [20, 400].into_iter().for_each(compare_over_bins);
    }

    fn compare_over_bins(count: usize) {
        let ending = Ending::bins(&BoardSpec::default(), &vec![1; count]).unwrap();
        let (mut index, mut random) =
            (SpacetimeIndex::new(ending.board(), 0.002), stream(1, Purpose::Sample, 0, 0));
        let mut flight = |_| {
            let mut vector = |size: f64| Vec2::from_fn(|_, _| random.random_range(-size..size));
            let (position, velocity, when) = (vector(70.0), vector(30.0), vector(1.0));
            TracedFlight::new(Flight::new(when.x, position, velocity), when.x + when.y.abs())
        };
        let flights: Vec<_> = (0..1500).map(&mut flight).collect();
        let drops = flights.iter().filter(|flight| is_drop(&index.corners(flight))).count();
        assert!((100..1400).contains(&drops), "{drops}");
        let id = |marble| FlightId { marble, flight: marble % 7 };
        flights.iter().enumerate().for_each(|(marble, flight)| index.insert(id(marble), flight));
        (0..flights.len()).step_by(3).for_each(|marble| index.remove(id(marble), &flights[marble]));
        let (mut found, mut meetings) = (Vec::new(), 0);
        for (marble, flight) in flights.iter().enumerate() {
            found.clear();
            index.near(marble, flight, |other| found.push(other));
            assert!(found.iter().all(|other| other.marble % 3 != 0 && other.marble != marble));
            for other in (0..flights.len()).filter(|&other| other % 3 != 0 && other != marble) {
                if flight.meets(&flights[other], 0.6, 0.65, 40.0).is_some() {
                    assert!(found.contains(&id(other)), "{marble} {other}");
                    meetings += 1;
                }
            }
        }
        assert!(meetings > 100, "{meetings}");
    }
}
