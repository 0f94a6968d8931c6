//! Flights, indexed by where they are and when.
//!
//! Most flights are hops among the pegs, and lie in a few cells of a grid over x, y and time. A long
//! drop, as onto a formation, would fill that grid, so those have one of their own, of wide columns.
//!
//! A cell's flights are kept four together, and vector instructions try a flight against all four at
//! once. That is in `f32` with room to spare, and only picks those that are worth trying exactly, so every
//! processor gives the same take.

use retrograde_core::{Board, Flight, Vec2};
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

/// A flight in `f32`: its start and end in time, and its place and velocity as it starts.
type Parabola = [f32; 6];

/// A flight's box, measured in cells: `[x, y, t]` at its low corner, and at its high one.
type Corners = [[f32; 3]; 2];

/// Up to four flights, each in a lane.
#[derive(Clone, Copy, Debug)]
struct Bundle {
    /// Each number of a [`Parabola`], for all the lanes. An empty lane never starts.
    parabolas: [f32x4; 6],
    entries: [Option<Entry>; 4],
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    marble: u32,
    flight: u32,
    /// A bit for each axis along which its box begins in this cell.
    begins: u8,
}

impl Entry {
    fn id(&self) -> FlightId {
        FlightId { marble: self.marble as usize, flight: self.flight as usize }
    }
}

impl Bundle {
    const EMPTY: Self =
        Self { parabolas: [f32x4::from_array([f32::INFINITY; 4]); 6], entries: [None; 4] };

    fn set(&mut self, lane: usize, entry: Option<Entry>, parabola: Parabola) {
        self.entries[lane] = entry;
        self.parabolas.iter_mut().zip(parabola).for_each(|(all, it)| all.as_mut_array()[lane] = it);
    }

    /// A bit for each lane whose flight comes within `reach` of `own`. Both fall alike, so the one moves
    /// in a straight line as seen from the other.
    #[inline]
    fn passing(&self, own: &Parabola, gravity: f32, reach: f32) -> u32 {
        let own = |number: usize| f32x4::splat(own[number]);
        let [start, end, x, y, across, up] = self.parabolas;
        // The offset and the relative velocity, with both parabolas taken to where `own` starts.
        let age = own(0) - start;
        let (x, y) = (x + across * age - own(2), y + (up - 0.5 * gravity * age) * age - own(3));
        let (across, up) = (across - own(4), up - gravity * age - own(5));
        let (from, until) = (start.fast_max(own(0)), end.fast_min(own(1)));
        let closest = -(x * across + y * up) / (across * across + up * up + f32::MIN_POSITIVE);
        let wait = closest.fast_max(from - own(0)).fast_min(until - own(0));
        let (x, y) = (x + across * wait, y + up * wait);
        (from.simd_le(until) & (x * x + y * y).simd_le(f32x4::splat(reach * reach))).to_bitmask()
    }
}

/// Flights by the cells that their boxes cover. It wraps round, so a box may be anywhere. A column is `WIDTH`
/// cells wide, and each count is a power of two.
#[derive(Debug)]
struct Grid<const WIDTH: i32, const ROWS: i32, const SLABS: i32> {
    columns: i32,
    cells: Vec<Vec<Bundle>>,
}

impl<const WIDTH: i32, const ROWS: i32, const SLABS: i32> Grid<WIDTH, ROWS, SLABS> {
    fn spanning(cells: i32) -> Self {
        let columns = cells / WIDTH;
        Self { columns, cells: vec![Vec::new(); (columns * ROWS * SLABS) as usize] }
    }

    /// Calls `visit` with the index of each cell that a box covers, and a bit for each axis along which
    /// the box begins there.
    #[inline]
    fn visit(columns: i32, corners: &Corners, mut visit: impl FnMut(usize, u8)) {
        /// Keeps the usual coordinates positive, so that cutting off a fraction rounds down.
        const OFFSET: f32 = 4096.0;
        let lines = |axis: usize, width: i32, count: i32| {
            let line = |corner: usize| (corners[corner][axis] + OFFSET).min(1e9) as i32 / width;
            let (first, last) = (line(0), line(1));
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

    fn insert(&mut self, id: FlightId, corners: &Corners, parabola: Parabola) {
        let (marble, flight) = (id.marble as u32, id.flight as u32);
        Self::visit(self.columns, corners, |cell, begins| {
            let cell = &mut self.cells[cell];
            let (at, lane) = lane_of(cell, None).unwrap_or_else(|| {
                cell.reserve_exact(1);
                cell.push(Bundle::EMPTY);
                (cell.len() - 1, 0)
            });
            cell[at].set(lane, Some(Entry { marble, flight, begins }), parabola);
        });
    }

    fn remove(&mut self, id: FlightId, corners: &Corners) {
        Self::visit(self.columns, corners, |cell, _| {
            let cell = &mut self.cells[cell];
            if let Some((at, lane)) = lane_of(cell, Some(id)) {
                cell[at].set(lane, None, [f32::INFINITY; 6]);
                if cell[at].entries.iter().all(Option::is_none) {
                    cell.swap_remove(at);
                }
            }
        });
    }

    /// Calls `found` with the flights in the cells of a box whose lanes are `passing`. Two boxes may
    /// share many cells, and are counted in the one where their overlap begins.
    #[inline]
    fn near(
        &self,
        corners: &Corners,
        passing: impl Fn(&Bundle) -> u32,
        found: &mut impl FnMut(FlightId),
    ) {
        Self::visit(self.columns, corners, |cell, begins| {
            for bundle in &self.cells[cell] {
                let mut lanes = passing(bundle);
                while lanes != 0 {
                    let entry = bundle.entries[lanes.trailing_zeros() as usize % 4];
                    if let Some(entry) = entry.filter(|it| begins | it.begins == 0b111) {
                        found(entry.id());
                    }
                    lanes &= lanes - 1;
                }
            }
        });
    }
}

/// The bundle of a `cell` and the lane that hold the flight `id`, or with `None`, that are free.
fn lane_of(cell: &[Bundle], id: Option<FlightId>) -> Option<(usize, usize)> {
    cell.iter().enumerate().find_map(|(at, bundle)| {
        Some((at, bundle.entries.iter().position(|it| it.as_ref().map(Entry::id) == id)?))
    })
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

    #[inline]
    fn corners(&self, flight: &TracedFlight) -> Corners {
        let (low, high) = flight.launch.bounds(flight.span(), self.gravity);
        let corner = |at: Vec2, room: f64, time: f64| {
            let (at, [across, up, later]) = ((at - self.origin).add_scalar(room), self.per_cell);
            [(at.x * across) as f32, (at.y * up) as f32, (time * later) as f32]
        };
        [corner(low, -self.reach, flight.launch.time), corner(high, self.reach, flight.end)]
    }

    #[inline]
    fn parabola(&self, flight: &TracedFlight) -> Parabola {
        let Flight { time, position, velocity, .. } = flight.launch;
        let at = position - self.origin;
        let (at, velocity) = (at.cast::<f32>(), velocity.cast::<f32>());
        [time as f32, flight.end as f32, at.x, at.y, velocity.x, velocity.y]
    }

    pub fn insert(&mut self, id: FlightId, flight: &TracedFlight) {
        let (corners, parabola) = (self.corners(flight), self.parabola(flight));
        if is_drop(&corners) {
            self.has_drops = true;
            self.drops.insert(id, &corners, parabola);
        } else {
            self.hops.insert(id, &corners, parabola);
        }
    }

    pub fn remove(&mut self, id: FlightId, flight: &TracedFlight) {
        let corners = self.corners(flight);
        if is_drop(&corners) {
            self.drops.remove(id, &corners);
        } else {
            self.hops.remove(id, &corners);
        }
    }

    /// Calls `found` with the flights of marbles other than `marble` that come close to `flight`.
    #[inline]
    pub fn near(&self, marble: usize, flight: &TracedFlight, mut found: impl FnMut(FlightId)) {
        let (corners, own) = (self.corners(flight), self.parabola(flight));
        let (gravity, reach) = (self.gravity as f32, 2.0 * self.reach as f32);
        let passing = |bundle: &Bundle| bundle.passing(&own, gravity, reach);
        let mut found = |other: FlightId| {
            if other.marble != marble {
                found(other);
            }
        };
        self.hops.near(&corners, passing, &mut found);
        if self.has_drops {
            self.drops.near(&corners, passing, &mut found);
        }
    }
}

fn is_drop([low, high]: &Corners) -> bool {
    high[1] - low[1] > INDEX_DROP
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use retrograde_core::{BoardSpec, Ending};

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
