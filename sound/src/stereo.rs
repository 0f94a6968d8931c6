//! Where on the board a sound comes from, as a place between the loudspeakers.

use retrograde_core::Take;

/// How far the board's edges lie towards one loudspeaker. All the way is tiring on headphones.
const WIDTH: f64 = 0.8;

/// The board's span from left to right.
pub(crate) struct StereoField {
    left: f64,
    right: f64,
}

impl StereoField {
    pub fn of(take: &Take) -> Self {
        let targets = take.targets.iter().flat_map(|target| [target.left, target.right]);
        let walls = take.walls.iter().flat_map(|wall| [wall.from.x, wall.to.x]);
        let places = targets.chain(walls).chain(take.pegs.iter().map(|peg| peg.centre.x));
        let (left, right) = places.fold((f64::MAX, f64::MIN), |(l, r), x| (l.min(x), r.max(x)));
        Self { left, right }
    }

    /// The pan of a sound made at `x`: -1 is left and 1 is right.
    pub fn pan(&self, x: f64) -> f32 {
        if self.left >= self.right {
            return 0.0;
        }
        let across = ((x - self.left) / (self.right - self.left)).clamp(0.0, 1.0);
        (WIDTH * (2.0 * across - 1.0)) as f32
    }
}

/// The left and right gains of a pan. Their power is constant, and both are 1 in the middle.
pub(crate) fn gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}
