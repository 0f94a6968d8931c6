//! The ending that a saved take was solved for.

use super::{Ending, EndingError, Finale};
use crate::board::Base;
use crate::{Board, Finish, Peg, Take, Target, Wall};

impl Ending {
    /// The board and the goals of a take, so that some of its marbles can be solved again.
    /// It asks for no silent marbles.
    pub fn of_take(take: &Take) -> Result<Self, EndingError> {
        let highest = take.targets.iter().map(|key| key.y).fold(f64::NEG_INFINITY, f64::max);
        // A finale is two boards, one on each side of its keys.
        let is_finale = matches!(take.finish, Finish::Finale { .. });
        let split = if is_finale { highest } else { f64::NEG_INFINITY };
        let [upper, lower] = [true, false].map(|is_upper| {
            let mut half = Take::new(take.physics());
            let has_peg = |peg: &&Peg| (peg.centre.y > split) == is_upper;
            let has_wall = |wall: &&Wall| (wall.from.y.max(wall.to.y) > split) == is_upper;
            let has_target = |target: &&Target| (target.y >= split) == is_upper;
            half.pegs = take.pegs.iter().filter(has_peg).copied().collect();
            half.walls = take.walls.iter().filter(has_wall).copied().collect();
            half.targets = take.targets.iter().filter(has_target).copied().collect();
            half
        });
        let board: Board = upper.board().with_spouts(take.top_spouts().copied().collect());
        let base =
            Base { sides: board.sides(), floor: super::lowest(&upper.targets), walls: Vec::new() };
        let ending = Self::new((board, base), upper.targets, take.goals.clone(), take.finish)?;
        let finale = is_finale.then(|| Finale {
            board: lower.board(),
            bins: lower.targets,
            filled_rows: None,
        });
        Ok(Self { finale, ..ending })
    }
}
