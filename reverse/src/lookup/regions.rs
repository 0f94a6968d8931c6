//! What falling marbles are like in each part of the board: how many, how fast, and how long since
//! their release.

use nalgebra::Vector3;
use retrograde_core::{Board, Vec2};

use super::fall::{Fall, is_uniform};
use crate::trace::traced_flight::rough_log2;
use crate::tuning::{MOST_REGIONS, REGION_SIZE};

/// What is known of one part of the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    /// One over the usual speed of a marble here.
    pub per_speed: f64,
    /// The mean seconds since its release.
    pub age: f64,
    /// `log2` of how densely marbles fill the places and velocities here. It rises towards a spout,
    /// which is what leads a backward path to one.
    pub density: f64,
}

/// Moments that marbles spend in a region, and the sums of their squared speeds and of their ages.
type Sums = Vector3<f64>;

/// A grid over the board. Where the board is the same all the way across, it has one column.
#[derive(Debug)]
pub(crate) struct Regions {
    corner: Vec2,
    per_cell: f64,
    columns: usize,
    rows: usize,
    cells: Vec<Region>,
}

impl Regions {
    /// From `falls`, each looked at every `interval` seconds down to the height `bottom`.
    pub(super) fn new(board: &Board, falls: &[Fall], interval: f64, bottom: f64) -> Self {
        /// Each blur is spread wider than the last, and counts for this share of it. The widest
        /// stand in where no fall came, and slope towards where falls did.
        const FAINTER: f64 = 0.03;
        const BLURS: usize = 6;
        let ((left, right), gravity) = (board.sides(), board.physics().gravity);
        let (width, height) = (right - left, board.release_heights().1 - bottom);
        let cell = (REGION_SIZE * board.peg_spacing()).max(width.max(height) / MOST_REGIONS);
        let mut regions = Self {
            corner: Vec2::new(left, bottom),
            per_cell: cell.recip(),
            columns: if is_uniform(board) { 1 } else { (width / cell).round().max(1.0) as usize },
            rows: (height / cell) as usize + 1,
            cells: Vec::new(),
        };
        let mut sums = vec![Sums::zeros(); regions.columns * regions.rows];
        for fall in falls {
            let last = fall.exit().time + fall.exit().descent_to(bottom, gravity).unwrap_or(0.0);
            let ends = fall.flights[1..].iter().map(|next| next.time).chain([last]);
            let mut time = 0.5 * interval;
            for (flight, end) in fall.flights.iter().zip(ends) {
                while time < end {
                    let state = flight.at(time, gravity);
                    sums[regions.index(state.position)] +=
                        Sums::new(1.0, state.velocity.norm_squared(), time);
                    time += interval;
                }
            }
        }
        let overall = sums.iter().sum::<Sums>();
        let (mut known, mut weight) =
            (vec![overall * (1e-9 / overall.x.max(1.0)); sums.len()], 1.0);
        for _ in 0..BLURS {
            sums = regions.blurred(&sums);
            known.iter_mut().zip(&sums).for_each(|(known, sum)| *known += sum * weight);
            weight *= FAINTER;
        }
        let region = |sum: Sums| Region {
            per_speed: (sum.x / sum.y).sqrt(),
            age: sum.z / sum.x,
            density: rough_log2(sum.x * sum.x / sum.y),
        };
        regions.cells = known.into_iter().map(region).collect();
        regions
    }

    /// Each cell's sums, mixed with a little of its neighbours'.
    fn blurred(&self, sums: &[Sums]) -> Vec<Sums> {
        /// The weight of a neighbour.
        const SPILL: f64 = 0.1;
        let around = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
        let blur = |(index, &own): (usize, &Sums)| {
            let (row, column) = (index / self.columns, index % self.columns);
            let near = around(row, self.rows).flat_map(|row| {
                around(column, self.columns).map(move |column| row * self.columns + column)
            });
            let (sum, weight) = near
                .fold((own, 1.0), |(sum, weight), cell| (sum + sums[cell] * SPILL, weight + SPILL));
            sum / weight
        };
        sums.iter().enumerate().map(blur).collect()
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The number of the region that holds `point`.
    #[inline]
    pub fn index(&self, point: Vec2) -> usize {
        let cell = (point - self.corner) * self.per_cell;
        let line = |at: f64, lines: usize| (at as u32 as usize).min(lines - 1);
        line(cell.y, self.rows) * self.columns + line(cell.x, self.columns)
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> &Region {
        &self.cells[self.index(point)]
    }
}
