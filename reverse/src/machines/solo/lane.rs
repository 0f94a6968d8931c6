//! Where a marble should keep to: its own column of the frame, and level with any other marbles.

use retrograde_core::{Board, Flight, Physics};

use super::beam::Link;

/// The least width of a lane, in radii. In less, a marble has no room for its bars but by falling fast.
const NARROWEST: f64 = 16.0;

/// The radii by which one marble may be above or below another before that counts for much.
const LEVEL: f64 = 7.0;

/// The cost of being at a lane's edge.
const AT_THE_EDGE: f64 = 1.5;

pub(super) struct Lane {
    /// The x of its middle.
    pub middle: f64,
    half_width: f64,
    physics: Physics,
    /// The flights of the marble that leads, unless it is this one.
    leader: Vec<Flight>,
}

impl Lane {
    /// The lane with this `place` from the left, of so many. They stand `spread` widths apart.
    pub fn new(
        (place, count): (usize, usize),
        leader: Option<&Vec<Link>>,
        board: &Board,
        spread: f64,
    ) -> Self {
        let (physics, (left, right)) = (*board.physics(), board.sides());
        let width = ((right - left) / count as f64).max(NARROWEST * physics.marble_radius);
        let middle = (place as f64 + 0.5 - 0.5 * count as f64) * width * spread;
        let leader = leader.into_iter().flatten().map(|link| link.hop.flight).collect();
        Self { middle, half_width: 0.5 * width, physics, leader }
    }

    /// How far out of place a marble in this state is: next to nothing inside the lane, and soon much.
    pub fn cost(&self, state: &Flight) -> f64 {
        let aside = (state.position.x - self.middle) / self.half_width;
        let begun = self.leader.partition_point(|flight| flight.time <= state.time);
        let lead = self.leader[..begun].last().map_or(0.0, |flight| {
            let height = flight.at(state.time, self.physics.gravity).position.y;
            (state.position.y - height) / (LEVEL * self.physics.marble_radius)
        });
        let squared = aside * aside;
        AT_THE_EDGE * squared * squared * squared + lead * lead
    }
}
