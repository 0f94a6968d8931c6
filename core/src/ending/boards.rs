//! Other boards for the same ending: a drawn one in place of the lattice, and spouts.

use super::bins::spare_bins;
use super::limits::{MOST_PEGS, MOST_SPOUTS, MOST_WALLS};
use super::{Ending, EndingError};
use crate::{Board, BoardParts, Finish, Spout};

/// The width of an evenly spaced spout, as a share of the board's, and at most of its own part of it.
const SPOUT_WIDTH: f64 = 0.07;
const WIDEST_SPOUT: f64 = 0.5;

/// The furthest that any part of a board may lie from the origin.
const FURTHEST: f64 = 1e7;

impl Ending {
    /// The x of the side walls, and the height on which a drawn board's bottom edge lies.
    pub fn span(&self) -> (f64, f64, f64) {
        let (left, right) = self.board.sides();
        (
            left,
            right,
            if matches!(self.finish, Finish::Swarm { .. }) { self.lowest } else { self.highest },
        )
    }

    /// The same ending between side walls that are `width` apart, if that is further than they are.
    /// Put a board [`on`](Self::on) it next, since its pegs stay as they are.
    pub fn widened_to(mut self, width: f64) -> Self {
        let (left, right) = self.base.sides;
        let mut margin = 0.5 * (width.min(FURTHEST) - (right - left)).max(0.0);
        if let Finish::Bins { floor } = self.finish {
            let radius = self.board.physics().marble_radius;
            let (filled, dividers) = spare_bins((left, right), margin, radius, floor);
            margin = filled;
            self.base.walls.extend(dividers);
        }
        self.base.sides = (left - margin, right + margin);
        let pegs = self.board.pegs().collect();
        let parts = BoardParts::new(pegs, Vec::new(), Vec::new(), self.board.release_heights().0);
        Self { board: Board::of_parts(*self.board.physics(), &parts, &self.base), ..self }
    }

    /// The same ending under these pegs, walls and spouts, in place of its own.
    pub fn on(mut self, parts: &BoardParts) -> Result<Self, EndingError> {
        let BoardParts { pegs, walls, spouts, top } = parts;
        if pegs.is_empty() {
            return Err(EndingError::NoPegs);
        }
        if pegs.len() > MOST_PEGS {
            return Err(EndingError::TooManyPegs { count: pegs.len() as f64 });
        }
        if walls.len() > MOST_WALLS {
            return Err(EndingError::TooManyWalls { count: walls.len() });
        }
        let of_pegs = pegs.iter().flat_map(|&peg| <[f64; 3]>::from(peg));
        let of_walls = walls.iter().flat_map(|&wall| <[f64; 4]>::from(wall));
        let of_spouts = spouts.iter().flat_map(|s| [s.x, s.y, s.width, s.height]);
        let mut numbers = of_pegs.chain(of_walls).chain(of_spouts).chain([*top]);
        if !numbers.all(|number| number.abs() <= FURTHEST)
            || pegs.iter().any(|peg| peg.radius <= 0.0)
        {
            return Err(EndingError::BadParts);
        }
        let mut parts = parts.clone();
        parts.walls.retain(|wall| wall.from != wall.to);
        let board = Board::of_parts(*self.board.physics(), &parts, &self.base);
        if matches!(self.finish, Finish::Swarm { .. }) {
            // The pattern stands above the pegs, and the last target is the foot of the board.
            let rise = board.release_heights().0 - self.board.release_heights().0;
            self.targets.iter_mut().rev().skip(1).for_each(|target| target.y += rise);
        }
        check_spouts(&board)?;
        Ok(Self { board, ..self })
    }

    /// The same ending, with marbles released only from `count` evenly spaced spouts.
    pub fn with_spouts(self, count: usize) -> Result<Self, EndingError> {
        if !(1..=MOST_SPOUTS).contains(&count) {
            return Err(EndingError::SpoutCount { count });
        }
        let ((left, right), (low, high)) = (self.board.sides(), self.board.release_heights());
        let pitch = (right - left) / count as f64;
        let width = (SPOUT_WIDTH * (right - left)).min(WIDEST_SPOUT * pitch);
        let x = |index: usize| left + (index as f64 + 0.5) * pitch;
        let spouts =
            (0..count).map(|index| Spout { x: x(index), y: low, width, height: high - low });
        let board = self.board.with_spouts(spouts.collect());
        Ok(Self { board, ..self })
    }
}

fn check_spouts(board: &Board) -> Result<(), EndingError> {
    let ((left, right), spouts) = (board.sides(), board.spouts());
    if spouts.len() > MOST_SPOUTS {
        return Err(EndingError::SpoutCount { count: spouts.len() });
    }
    let radius = board.physics().marble_radius;
    for (index, spout) in spouts.iter().enumerate() {
        if spout.y < board.peg_heights().1 {
            return Err(EndingError::SpoutAmongPegs { index });
        }
        if !(left + radius < spout.x
            && spout.x < right - radius
            && spout.width > 0.0
            && spout.height > 0.0)
        {
            return Err(EndingError::BadSpout { index });
        }
    }
    Ok(())
}
