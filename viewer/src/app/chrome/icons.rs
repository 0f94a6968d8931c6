//! The buttons' pictures. Each is drawn in points about its middle, with y pointing down.

use super::Chrome;
use crate::draw::{Offset, Point, Rgba};

const STROKE: f64 = 1.6;

type Figure = &'static [(f64, f64)];

/// Lines, and convex shapes that are filled.
#[derive(Clone, Copy)]
pub(super) struct Icon {
    lines: &'static [Figure],
    solids: &'static [Figure],
    /// −1 if it faces left.
    facing: f64,
}

const fn icon(lines: &'static [Figure], solids: &'static [Figure]) -> Icon {
    Icon { lines, solids, facing: 1.0 }
}

const SPEAKER: &[Figure] = &[
    &[(-8.0, -3.0), (-4.0, -3.0), (-4.0, 3.0), (-8.0, 3.0)],
    &[(-5.0, -2.5), (0.0, -7.0), (0.0, 7.0), (-5.0, 2.5)],
];

#[rustfmt::skip]
impl Icon {
    pub const LIST: Self = icon(
        &[&[(-7.0, -5.0), (7.0, -5.0)], &[(-7.0, 0.0), (7.0, 0.0)], &[(-7.0, 5.0), (7.0, 5.0)]],
        &[],
    );
    pub const FOLDER: Self = icon(
        &[&[(-7.5, -6.0), (-2.5, -6.0), (-0.5, -3.5), (7.5, -3.5), (7.5, 6.0), (-7.5, 6.0), (-7.5, -6.0)]],
        &[],
    );
    pub const EXPORT: Self = icon(
        &[
            &[(-7.0, 2.0), (-7.0, 6.5), (7.0, 6.5), (7.0, 2.0)],
            &[(0.0, 2.5), (0.0, -7.0)],
            &[(-3.5, -3.5), (0.0, -7.0), (3.5, -3.5)],
        ],
        &[],
    );
    pub const REVERSE: Self = icon(
        &[
            &[(-6.5, -3.5), (6.5, -3.5)], &[(3.5, -6.5), (6.5, -3.5), (3.5, -0.5)],
            &[(6.5, 3.5), (-6.5, 3.5)], &[(-3.5, 0.5), (-6.5, 3.5), (-3.5, 6.5)],
        ],
        &[],
    );
    pub const PLAY: Self = icon(&[], &[&[(-5.0, -8.0), (8.0, 0.0), (-5.0, 8.0)]]);
    pub const PAUSE: Self = icon(
        &[],
        &[
            &[(-6.0, -7.0), (-2.0, -7.0), (-2.0, 7.0), (-6.0, 7.0)],
            &[(2.0, -7.0), (6.0, -7.0), (6.0, 7.0), (2.0, 7.0)],
        ],
    );
    pub const STEP: Self = icon(&[&[(4.5, -5.0), (4.5, 5.0)]], &[&[(-5.0, -5.5), (3.0, 0.0), (-5.0, 5.5)]]);
    pub const LESS: Self = icon(&[&[(-4.5, 0.0), (4.5, 0.0)]], &[]);
    pub const MORE: Self = icon(&[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.0, -4.5), (0.0, 4.5)]], &[]);
    pub const LOOP: Self = icon(
        &[
            &[(6.0, 2.5), (4.6, 4.6), (2.5, 6.0), (0.0, 6.5), (-2.5, 6.0), (-4.6, 4.6), (-6.0, 2.5),
              (-6.5, 0.0), (-6.0, -2.5), (-4.6, -4.6), (-2.5, -6.0), (0.0, -6.5), (2.5, -6.0), (6.5, -2.5)],
            &[(6.5, -6.5), (6.5, -2.5), (2.5, -2.5)],
        ],
        &[],
    );
    pub const SOUND: Self = icon(
        &[
            &[(3.0, -2.6), (3.9, -1.0), (3.9, 1.0), (3.0, 2.6)],
            &[(5.5, -5.5), (7.2, -3.0), (7.9, 0.0), (7.2, 3.0), (5.5, 5.5)],
        ],
        SPEAKER,
    );
    pub const MUTED: Self = icon(&[&[(3.5, -2.7), (8.9, 2.7)], &[(3.5, 2.7), (8.9, -2.7)]], SPEAKER);
    pub const FULL_SCREEN: Self = icon(
        &[
            &[(-6.0, -2.5), (-6.0, -6.0), (-2.5, -6.0)], &[(6.0, -2.5), (6.0, -6.0), (2.5, -6.0)],
            &[(-6.0, 2.5), (-6.0, 6.0), (-2.5, 6.0)], &[(6.0, 2.5), (6.0, 6.0), (2.5, 6.0)],
        ],
        &[],
    );
}

impl Icon {
    /// The same icon, facing left if `direction` is negative.
    pub fn facing(self, direction: f64) -> Self {
        Self { facing: direction.signum(), ..self }
    }

    pub fn draw(self, chrome: &mut Chrome, middle: Point, colour: Rgba) {
        let unit = chrome.px(1.0);
        let at = |&(x, y): &(f64, f64)| middle + Offset::new(x * self.facing, y) * unit;
        for solid in self.solids {
            chrome.canvas.polygon(solid.iter().map(at), colour);
        }
        for line in self.lines {
            chrome.canvas.path(line.iter().map(at), STROKE * unit, colour);
        }
    }
}
