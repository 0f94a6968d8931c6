//! Fits the board to the frame: its shape, the size of its marbles and the strength of gravity.

use retrograde_core::{BoardSpec, Ending, EndingError, Goal, Physics, Target};

use super::draft::Draft;
use super::song::KeyboardShape;
use crate::format::{BoardSettings, Fault, PhysicsSettings};

/// The height up to which a scene has the usual gravity, in peg spacings.
const USUAL_HEIGHT: f64 = 14.0;
/// The most times that gravity that a taller one gets.
const MOST_TALLNESS: f64 = 4.0;

/// The board that a scenario asks for, in a frame of this size in pixels.
pub(super) fn spec(
    board: &BoardSettings,
    physics: &PhysicsSettings,
    (width, height): (u32, u32),
) -> BoardSpec {
    let mut spec = BoardSpec::default();
    spec.physics = physics.laws();
    spec.aspect = f64::from(width) / f64::from(height);
    spec.rows = board.rows.map(|rows| rows.0);
    spec.peg_spacing = board.peg_spacing.map_or(spec.peg_spacing, |length| length.0);
    spec.peg_radius = board.peg_radius.map_or(spec.peg_radius, |length| length.0);
    spec
}

impl Draft<'_> {
    /// What the board asks of a song's keyboard.
    pub(super) fn keyboard_shape(&self) -> KeyboardShape {
        KeyboardShape::new(&self.spec, self.board.key_width.map(|width| width.0))
    }

    /// Builds the ending of a song. Unless they were asked for, the marbles shrink and gravity
    /// grows with its density.
    pub(super) fn fit_keys(&mut self, targets: &[Target], goals: &[Goal]) -> Result<Ending, Fault> {
        if self.physics.marble_radius.is_none() {
            let suited = Physics::suited_to(targets, goals);
            self.spec.physics.marble_radius = suited.marble_radius;
            if self.physics.gravity.is_none() {
                self.spec.physics.gravity = suited.gravity;
            }
        }
        self.fit(|spec| self.on_keys(spec, targets, goals))
    }

    /// Builds an ending. A tall scene fills the same frame as a short one, so unless gravity was
    /// asked for it grows with the height, and the marbles do not seem to float.
    pub(super) fn fit(
        &self,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, Fault> {
        let build = |spec: &BoardSpec| self.on_board(spec, &build);
        let (ending, mut spec) = (build(&self.spec)?, self.spec);
        let side = ending.board().walls()[0];
        let tallness = (side.to - side.from).norm() / (USUAL_HEIGHT * spec.peg_spacing);
        if self.physics.gravity.is_some() || tallness <= 1.0 {
            return Ok(ending);
        }
        let strongest = MOST_TALLNESS * Physics::default().gravity;
        spec.physics.gravity = (spec.physics.gravity * tallness).min(strongest).round();
        Ok(build(&spec)?)
    }
}
