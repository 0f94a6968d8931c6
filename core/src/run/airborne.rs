//! The marbles of a run that are in the air, in a grid, so that each looks only at its neighbours.

use crate::{Flight, Vec2};

/// Cells along each side of the grid. It wraps round, so a marble may be anywhere.
const CELLS: i64 = 64;

/// A marble's flight, when that meets the board, and the box that it sweeps on its present piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweptBox {
    pub flight: Flight,
    pub until: f64,
    pub low: Vec2,
    pub high: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Airborne {
    per_cell: f64,
    /// By marble.
    boxes: Vec<Option<SweptBox>>,
    /// The marbles whose boxes touch each cell.
    cells: Vec<Vec<usize>>,
}

impl Airborne {
    pub fn new(cell_size: f64) -> Self {
        let cells = vec![Vec::new(); (CELLS * CELLS) as usize];
        Self { per_cell: cell_size.recip(), boxes: Vec::new(), cells }
    }

    fn cells_of(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + use<> {
        let lines = |low: f64, high: f64| {
            let [first, last] =
                [low, high].map(|at| i64::from((at * self.per_cell).floor() as i32));
            (first..last.min(first + CELLS - 1) + 1).map(|line| line.rem_euclid(CELLS))
        };
        let (columns, rows) = (lines(low.x, high.x), lines(low.y, high.y));
        rows.flat_map(move |row| columns.clone().map(move |column| (row * CELLS + column) as usize))
    }

    pub fn insert(&mut self, marble: usize, swept: SweptBox) {
        self.boxes.resize(self.boxes.len().max(marble + 1), None);
        self.boxes[marble] = Some(swept);
        self.cells_of(swept.low, swept.high).for_each(|cell| self.cells[cell].push(marble));
    }

    pub fn remove(&mut self, marble: usize) {
        if let Some(swept) = self.boxes.get_mut(marble).and_then(Option::take) {
            for cell in self.cells_of(swept.low, swept.high) {
                self.cells[cell].retain(|&other| other != marble);
            }
        }
    }

    pub fn clear(&mut self) {
        (0..self.boxes.len()).for_each(|marble| self.remove(marble));
    }

    /// The marbles whose boxes meet this one. One that shares several cells with it comes up in each.
    pub fn near(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = (usize, &SweptBox)> {
        let marbles = self.cells_of(low, high).flat_map(|cell| &self.cells[cell]);
        marbles.filter_map(move |&marble| {
            let other = self.boxes[marble].as_ref()?;
            // `&` and not `&&`: one branch that is seldom taken costs less than four that often are.
            let across = (other.low.x <= high.x) & (low.x <= other.high.x);
            (across & (other.low.y <= high.y) & (low.y <= other.high.y)).then_some((marble, other))
        })
    }
}
