//! Final conditions with a board to match: all that the solver is told.

mod bins;
mod boards;
mod crowding;
mod error;
mod filled_finale;
mod finale;
mod footprint;
mod goal;
mod limits;
mod machines;
mod of_take;
mod pattern;
mod settings;
mod under_keys;

pub use bins::BIN_WIDTH;
pub use crowding::goal_densities;
pub use error::EndingError;
pub use filled_finale::FILLING_RATE;
pub(crate) use goal::lowest;
pub use goal::{Finish, Goal, Target};
pub use limits::{LONGEST_ENDING, MOST_GOALS, MOST_PEGS, MOST_POINTS, MOST_SPOUTS, MOST_WALLS};
pub use machines::BAR_THICKNESS;
pub use settings::{COLLISIONS, Method, SolveSettings, TOLERANCES};
pub use under_keys::Finale;

use std::ops::Range;

use self::footprint::Footprint;
use crate::board::Base;
use crate::{Board, BoardSpec, Take, Vec2, Wall};

/// How deep a keyboard is drawn, in key widths. The board leaves room for it in the frame.
pub const KEYBOARD_DEPTH: f64 = 6.5;

/// How a scene must end: a board, its targets, and the goals that marbles must meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    board: Board,
    base: Base,
    targets: Vec<Target>,
    goals: Vec<Goal>,
    finish: Finish,
    finale: Option<Finale>,
    /// The heights of the lowest target and of the highest, as they were first laid out.
    lowest: f64,
    highest: f64,
    /// When the marbles of a box or a solo are in sight.
    during: Range<f64>,
}

fn check_count(count: usize, limit: usize) -> Result<(), EndingError> {
    match count {
        0 => Err(EndingError::Empty),
        _ if count > limit => Err(EndingError::TooManyGoals { count, limit }),
        _ => Ok(()),
    }
}

impl Ending {
    fn new(
        (board, base): (Board, Base),
        targets: Vec<Target>,
        goals: Vec<Goal>,
        finish: Finish,
    ) -> Result<Self, EndingError> {
        for &Goal { target, time, .. } in &goals {
            if target >= targets.len() {
                return Err(EndingError::NoSuchTarget { target, targets: targets.len() });
            }
            if !(0.0..=LONGEST_ENDING).contains(&time) {
                return Err(EndingError::BadTime { time });
            }
        }
        let highest = targets.iter().map(|target| target.y).fold(f64::NEG_INFINITY, f64::max);
        let lowest = lowest(&targets);
        Ok(Self {
            board,
            base,
            targets,
            goals,
            finish,
            finale: None,
            lowest,
            highest,
            during: 0.0..0.0,
        })
    }

    /// Keys, or any other targets, under a board that is as wide as they are. Each is a solid pad.
    pub fn keys(
        spec: &BoardSpec,
        targets: Vec<Target>,
        goals: Vec<Goal>,
    ) -> Result<Self, EndingError> {
        check_count(goals.len(), MOST_GOALS)?;
        let mut footprint = Footprint::of(&targets)?;
        if let Some(key) = targets.iter().find(|target| target.pitch.is_some()) {
            footprint.depth = KEYBOARD_DEPTH * (key.right - key.left);
        } else {
            footprint.widen(spec.physics.marble_radius);
        }
        // Nothing comes down below the lowest targets, so only those above them can be in the way.
        let raised = targets.iter().filter(|target| target.y > footprint.bottom);
        let pad = |target: &Target| Wall {
            from: Vec2::new(target.left, target.y),
            to: Vec2::new(target.right, target.y),
        };
        let board = footprint.board(spec, raised.map(pad).collect())?;
        Self::new(board, targets, goals, Finish::Rebound)
    }

    /// A take with this ending's board and targets, and no marble yet. A finale's bins follow its
    /// keys among the targets.
    pub fn empty_take(&self) -> Take {
        let mut take = Take::new(*self.board.physics());
        take.pegs = self.board.pegs().collect();
        take.walls = match self.finish {
            Finish::Box { .. } => self.walls_of_box(),
            _ => self.board.walls().to_vec(),
        };
        take.spouts = self.board.spouts().to_vec();
        take.targets = self.targets.clone();
        take.goals = self.goals.clone();
        take.finish = self.finish;
        if let Some(Finale { board, bins, .. }) = &self.finale {
            take.pegs.extend(board.pegs());
            take.walls.extend(board.walls());
            take.spouts.extend(board.spouts());
            take.targets.extend(bins);
        }
        take
    }

    /// The board above the targets.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The places that marbles must reach.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The height of the lowest target.
    #[inline]
    pub fn lowest(&self) -> f64 {
        self.lowest
    }

    /// Which place each marble must reach, and when.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// What the targets are.
    pub fn finish(&self) -> Finish {
        self.finish
    }
}
