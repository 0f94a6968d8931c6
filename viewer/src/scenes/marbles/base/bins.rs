//! A row of bins, and the bell curve that chance would pile in them.

use retrograde_core::{Take, Target, Vec2, Wall};
use retrograde_reverse::expected_piles;

pub(in crate::scenes::marbles) struct Bins {
    pub floor: f64,
    mouths: f64,
    pub sides: [f64; 2],
    /// Points on the top of the piles that chance would make, with heights from the floor.
    expected: Vec<Vec2>,
    /// The top of each marble once the piles are whole.
    pub resting: Vec<Vec2>,
}

impl Bins {
    /// The bins of `take`, with the curve that chance would make of the marbles of `curve_of`.
    pub fn new(take: &Take, mouths: &[Target], floor: f64, curve_of: Option<&Take>) -> Self {
        let left = mouths.iter().map(|bin| bin.left).fold(f64::MAX, f64::min);
        let right = mouths.iter().map(|bin| bin.right).fold(f64::MIN, f64::max);
        let rests = take.marbles.iter().filter_map(|marble| marble.rest);
        Self {
            floor,
            mouths: mouths.first().map_or(floor, |bin| bin.y),
            sides: [left, right],
            expected: curve_of.map_or(Vec::new(), |solved| expected_piles(solved, mouths)),
            resting: rests.map(|rest| Vec2::new(rest.x, rest.y + take.marble_radius)).collect(),
        }
    }

    /// Points on the top of the piles that chance would make. None if they are not to be shown.
    pub fn curve(&self) -> impl Iterator<Item = Vec2> {
        self.expected.iter().map(|point| point + Vec2::y() * self.floor)
    }

    /// Whether a wall stands between two bins.
    pub fn is_divider(&self, wall: &Wall) -> bool {
        wall.from.y.max(wall.to.y) <= self.mouths + 0.01 * (self.mouths - self.floor)
    }
}
