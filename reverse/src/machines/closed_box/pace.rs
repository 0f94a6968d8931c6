//! How quickly marbles can be got from one key to another in a box.

use retrograde_core::{Ending, Flight, Physics, Vec2};

use super::plan::Note;

/// The length of a trip, in peg spacings: the way from a key up among the pegs and back, with three or
/// four bounces. The search measures time in the seconds that this takes at full speed.
const TRIP: f64 = 7.2;

/// The trips between two strikes of one key. In fewer there are too few bounces to aim with.
const BETWEEN_STRIKES: f64 = 1.6;

/// The speed at which a marble can be steered across the pegs, as a share of its speed at the floor.
const CROSSING: f64 = 0.42;

/// The least distance between two releases, in radii.
const RELEASES_APART: f64 = 2.6;

/// The scales of one box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub physics: Physics,
    /// The height of a marble's centre as it strikes a key, and as it is released.
    pub floor: f64,
    pub top: f64,
    /// The x of the ends of the row of releases. A marble that started beside a wall would fall past
    /// all the pegs.
    pub row: (f64, f64),
    /// A marble's speed at the floor, until a collision changes its energy.
    pub speed: f64,
    /// The seconds of a [`TRIP`].
    pub trip: f64,
}

impl Pace {
    pub fn of(ending: &Ending) -> Self {
        let (board, physics) = (ending.board(), *ending.board().physics());
        let (floor, top) = (ending.lowest() + physics.marble_radius, board.release_heights().0);
        let speed = (2.0 * physics.gravity * (top - floor)).sqrt();
        let ((left, right), spacing) = (board.sides(), board.peg_spacing());
        let row = (left + spacing, right - spacing);
        Self { physics, floor, top, row, speed, trip: TRIP * spacing / speed }
    }

    /// The most marbles that fit in the row of releases.
    pub fn most_marbles(&self) -> usize {
        (((self.row.1 - self.row.0) / (RELEASES_APART * self.physics.marble_radius)) as usize)
            .max(1)
    }

    /// The seconds that a marble needs between strikes that are this far apart.
    pub fn between_strikes(&self, distance: f64) -> f64 {
        BETWEEN_STRIKES * self.trip + distance / (CROSSING * self.speed)
    }

    /// A marble's energy, as a share of that with which it was released.
    pub fn energy(&self, state: &Flight) -> f64 {
        (state.position.y - self.floor) / (self.top - self.floor)
            + state.velocity.norm_squared() / (self.speed * self.speed)
    }

    /// The share of the time left before a note that a marble would take to go straight to its key.
    pub fn hurry(&self, state: &Flight, note: &Note) -> f64 {
        let distance = (state.position - Vec2::new(note.x, self.floor)).norm();
        let speed = state.velocity.norm().midpoint(self.speed * self.energy(state).sqrt());
        distance / speed / (note.time - state.time).max(f64::MIN_POSITIVE)
    }
}
