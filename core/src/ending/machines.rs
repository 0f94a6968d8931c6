//! The endings of the machines whose marbles strike again and again: the closed box, and the solo.

use std::ops::Range;

use super::footprint::Footprint;
use super::{Ending, EndingError, LONGEST_ENDING, MOST_GOALS, check_count};
use crate::board::Base;
use crate::{Board, BoardSpec, Finish, Goal, Physics, Restitution, Target, Vec2, Wall};

/// How thick a solo's bars are, in marble radii. Only a bar's face is a wall, but the marble keeps
/// clear of all of it.
pub const BAR_THICKNESS: f64 = 1.15;

/// How far a box's sides stand beyond its keys, in marble radii. It is less than 1, so that a marble
/// is always over a key.
const CHEEK: f64 = 0.9;

impl Wall {
    /// The target that stands for this wall as a key or a bar: as wide, and at the height of its middle.
    pub fn as_target(&self, pitch: Option<u8>) -> Target {
        let (from, to) = (self.from, self.to);
        Target { left: from.x.min(to.x), right: from.x.max(to.x), y: from.y.midpoint(to.y), pitch }
    }
}

impl Ending {
    /// A closed box whose floor is these `keys`, which lie side by side at one height. Each goal names
    /// the [`marble`](Goal::marble) that meets it. The marbles are elastic, whatever `spec` says, and
    /// are in the air at least `during` these times.
    ///
    /// If it `turns`, every velocity is reversed at the end of that time, and any later goals must
    /// mirror the earlier ones.
    pub fn closed_box(
        spec: &BoardSpec,
        keys: Vec<Target>,
        goals: Vec<Goal>,
        during: Range<f64>,
        turns: bool,
    ) -> Result<Self, EndingError> {
        check_count(goals.len(), MOST_GOALS)?;
        let mut spec = *spec;
        spec.physics.restitution = Restitution::ELASTIC;
        let mut footprint = Footprint::of(&keys)?;
        footprint.widen(CHEEK * spec.physics.marble_radius);
        let board = footprint.board(&spec, Vec::new())?;
        Self::new(board, keys, goals, Finish::Box { turns })?.lasting(during)
    }

    /// A solo, in which goal `i` is a bar of `pitches[i]` that the solver places. Each goal names the
    /// [`marble`](Goal::marble) that meets it, and every marble is in sight `during` these times. The
    /// marbles keep to a column of about this `width`.
    pub fn solo(
        (physics, width): (Physics, f64),
        pitches: &[u8],
        goals: Vec<Goal>,
        during: Range<f64>,
    ) -> Result<Self, EndingError> {
        check_count(goals.len(), MOST_GOALS)?;
        let unplaced = |&pitch: &u8| Target { left: 0.0, right: 0.0, y: 0.0, pitch: Some(pitch) };
        let base = Base { sides: (-0.5 * width, 0.5 * width), floor: 0.0, walls: Vec::new() };
        let board = Board::of_fixtures(physics, &[], &[], base.sides);
        Self::new((board, base), pitches.iter().map(unplaced).collect(), goals, Finish::Solo)?
            .lasting(during)
    }

    fn lasting(self, during: Range<f64>) -> Result<Self, EndingError> {
        match [during.start, during.end].into_iter().find(|it| !(0.0..=LONGEST_ENDING).contains(it))
        {
            Some(time) => Err(EndingError::BadTime { time }),
            None => Ok(Self { during, ..self }),
        }
    }

    /// The times for which the marbles of a box or a solo must be in sight, on the goals' clock.
    pub fn during(&self) -> Range<f64> {
        self.during.clone()
    }

    /// The height of a box's lid, which lies on its side walls.
    pub fn lid(&self) -> f64 {
        self.board.walls().first().map_or(f64::INFINITY, |side| side.to.y)
    }

    /// Every wall of a box: a key for each target, then the sides and the lid.
    pub(super) fn walls_of_box(&self) -> Vec<Wall> {
        let level = |left, right, y| Wall { from: Vec2::new(left, y), to: Vec2::new(right, y) };
        let keys = self.targets.iter().map(|key| level(key.left, key.right, key.y));
        let (left, right) = self.board.sides();
        let sides = self.board.walls().iter().copied();
        keys.chain(sides).chain([level(left, right, self.lid())]).collect()
    }
}
