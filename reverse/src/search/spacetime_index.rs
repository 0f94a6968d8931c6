//! The marbles placed so far, indexed by where they are and when.

use std::array;

use retrograde_core::{Ending, Goal, Physics};

use crate::lookup::Lookup;
use crate::trace::leg::{Block, Leg, Past};

/// Marbles that one cell should hold at an instant. Fewer means more cells to visit.
const MARBLES_PER_CELL: f64 = 1.5;

/// A slab's length, in typical flights.
const SLAB_FLIGHTS: f64 = 2.5;

/// A leg's box in space and time, as `[x, y, t]` at its low corner and then negated at its high
/// one. Two boxes meet when each lane of one is at most that lane of the other turned round, which
/// is one vector subtraction and a look at the signs.
#[derive(Clone, Copy, Debug)]
struct Entry {
    corners: [f32; 6],
    marble: u32,
    leg: u32,
}

/// A grid over the board for each slab of backward time.
#[derive(Debug)]
struct Grid {
    /// The low corner, as `[x, y, t]`.
    origin: [f64; 3],
    per_cell: [f64; 3],
    counts: [usize; 3],
    /// Rounding to `f32` is covered by growing each box this much.
    margin: [f64; 3],
}

/// A leg's box, and the first and last cells that it covers along each axis.
struct Extent {
    corners: [f32; 6],
    first: [usize; 3],
    last: [usize; 3],
}

impl Extent {
    /// Each slab that it covers, with each cell's index there.
    #[inline]
    fn visit(&self, columns: usize, mut visit: impl FnMut(usize, usize)) {
        for slab in self.first[2]..self.last[2] + 1 {
            for row in self.first[1]..self.last[1] + 1 {
                for column in self.first[0]..self.last[0] + 1 {
                    visit(slab, row * columns + column);
                }
            }
        }
    }
}

/// Sums over the crowd.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub marbles: usize,
    pub hits: usize,
    /// Seconds from release to arrival.
    pub falls: f64,
}

/// Every placed marble's past. No two overlap, so it is a lawful take at every moment.
#[derive(Debug)]
pub(crate) struct SpacetimeIndex<'a> {
    physics: Physics,
    goals: &'a [Goal],
    /// By goal. A goal with no marble has no legs.
    pasts: Vec<Past>,
    tally: Totals,
    grid: Grid,
    /// A slab gets its cells when a leg first enters it.
    slabs: Vec<Vec<Vec<Entry>>>,
}

impl<'a> SpacetimeIndex<'a> {
    /// An empty crowd, of which `density` marbles a second will land on each unit of width.
    pub fn new(ending: &'a Ending, lookup: &Lookup, density: f64) -> Self {
        let (board, goals, bottom) = (ending.board(), ending.goals(), ending.lowest());
        let ((left, right), top) = (board.sides(), board.release_heights().1);
        let latest = goals.iter().map(|goal| goal.time).fold(0.0, f64::max);
        let size = [right - left, top - bottom, latest + 4.0 * lookup.mean_fall()];
        let area_each = size[1] / (density * lookup.mean_fall());
        let edge = (MARBLES_PER_CELL * area_each).sqrt().max(1.5 * board.peg_spacing());
        let slab = (SLAB_FLIGHTS * lookup.mean_flight()).max(size[2] / (64 * goals.len()) as f64);
        let edges = [edge, edge, slab];
        let grid = Grid {
            origin: [left, bottom, -latest],
            per_cell: edges.map(f64::recip),
            counts: array::from_fn(|axis| (size[axis] / edges[axis]) as usize + 1),
            margin: size.map(|length| length * f64::from(4.0 * f32::EPSILON)),
        };
        let pasts = (0..goals.len()).map(|marble| Past { marble, ..Past::default() }).collect();
        let slabs = vec![Vec::new(); grid.counts[2]];
        Self { physics: *board.physics(), goals, pasts, tally: Totals::default(), grid, slabs }
    }

    pub fn pasts(&self) -> &[Past] {
        &self.pasts
    }

    pub fn tally(&self) -> Totals {
        self.tally
    }

    pub fn into_pasts(self) -> Vec<Past> {
        self.pasts
    }

    /// How much older `other` is than `marble` at any instant.
    #[inline]
    pub fn lead(&self, marble: usize, other: usize) -> f64 {
        self.goals[other].time - self.goals[marble].time
    }

    #[inline]
    fn extent(&self, marble: usize, leg: &Leg) -> Extent {
        let Grid { origin, per_cell, counts, margin } = &self.grid;
        let (low, high) = leg.flight.bounds(leg.span, self.physics.gravity);
        let (radius, start) =
            (self.physics.marble_radius, leg.flight.time - self.goals[marble].time);
        let low = [low.x - radius, low.y - radius, start];
        let high = [high.x + radius, high.y + radius, start + leg.span];
        let low: [f64; 3] = array::from_fn(|axis| low[axis] - origin[axis] - margin[axis]);
        let high: [f64; 3] = array::from_fn(|axis| high[axis] - origin[axis] + margin[axis]);
        let cell = |corner: [f64; 3]| {
            array::from_fn(|axis| {
                ((corner[axis] * per_cell[axis]) as u32 as usize).min(counts[axis] - 1)
            })
        };
        let corners = array::from_fn(|i| (if i < 3 { low[i] } else { -high[i - 3] }) as f32);
        Extent { corners, first: cell(low), last: cell(high) }
    }

    /// The first marble that blocks this leg of `marble`, apart from itself and `ignored`.
    #[inline]
    pub fn first_block(&self, marble: usize, leg: &Leg, ignored: usize) -> Option<Block> {
        let extent = self.extent(marble, leg);
        let turned: [f32; 6] = array::from_fn(|i| -extent.corners[(i + 3) % 6]);
        let mut first: Option<Block> = None;
        extent.visit(self.grid.counts[0], |slab, cell| {
            for entry in self.slabs[slab].get(cell).map_or(&[][..], Vec::as_slice) {
                let signs =
                    (0..6).fold(0, |signs, i| signs | (turned[i] - entry.corners[i]).to_bits());
                let meets = f32::from_bits(signs).is_sign_positive();
                let (other, index) = (entry.marble as usize, entry.leg as usize);
                if !meets || other == marble || other == ignored {
                    continue;
                }
                let theirs = &self.pasts[other].legs[index];
                if let Some(age) = leg.blocked_by(theirs, self.lead(marble, other), &self.physics)
                    && first.is_none_or(|first| age < first.age)
                {
                    first = Some(Block { marble: other, leg: index, age });
                }
            }
        });
        first
    }

    /// Whether `past` could replace its marble's, were `ignored` not there.
    pub fn admits(&self, past: &Past, ignored: usize) -> bool {
        let changed = &past.legs[self.pasts[past.marble].anchor..];
        changed.iter().all(|leg| self.first_block(past.marble, leg, ignored).is_none())
    }

    /// Takes a marble out, and returns its past.
    fn lift(&mut self, marble: usize) -> Past {
        let past = std::mem::replace(&mut self.pasts[marble], Past { marble, ..Past::default() });
        for leg in &past.legs {
            self.extent(marble, leg).visit(self.grid.counts[0], |slab, cell| {
                self.slabs[slab][cell].retain(|entry| entry.marble as usize != marble);
            });
        }
        if let Some(last) = past.legs.last() {
            self.tally.marbles -= 1;
            self.tally.hits -= past.hits();
            self.tally.falls -= last.end();
        }
        past
    }

    /// Takes out a marble and all whose pasts depend on it through collisions, and lists them.
    pub fn lift_with_partners(&mut self, marble: usize) -> Vec<usize> {
        let (mut lifted, mut waiting) = (Vec::new(), vec![marble]);
        while let Some(marble) = waiting.pop() {
            let past = self.lift(marble);
            lifted.extend(past.is_released().then_some(marble));
            waiting.extend(past.legs.iter().filter_map(|leg| Some(leg.partner? as usize)));
        }
        lifted
    }

    /// Puts in a past that the crowd admits, in place of any that its marble had.
    pub fn put(&mut self, mut past: Past) {
        let (marble, [columns, rows, _]) = (past.marble, self.grid.counts);
        self.lift(marble);
        for (index, leg) in past.legs.iter().enumerate() {
            let extent = self.extent(marble, leg);
            let entry = Entry { corners: extent.corners, marble: marble as u32, leg: index as u32 };
            extent.visit(columns, |slab, cell| {
                self.slabs[slab].resize_with(columns * rows, Vec::new);
                self.slabs[slab][cell].push(entry);
            });
        }
        self.tally.marbles += 1;
        self.tally.hits += past.hits();
        self.tally.falls += past.last().end();
        past.legs.shrink_to_fit();
        self.pasts[marble] = past;
    }
}
