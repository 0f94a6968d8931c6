//! Fits the board to the frame: its shape, the size of its marbles and the strength of gravity.

mod fall_time;
mod pace;
mod shapes;
mod song;

use retrograde_core::{BoardSpec, Ending, EndingError};

pub(super) use self::shapes::time_pour;
pub(super) use self::song::SPOUT_HEIGHT;
use super::draft::Draft;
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
    spec.rows = board.rows;
    spec.peg_spacing = board.peg_spacing.unwrap_or(spec.peg_spacing);
    spec.peg_radius = board.peg_radius.unwrap_or(spec.peg_radius);
    spec
}

impl Draft<'_> {
    /// The evenly spaced spouts that are asked for.
    fn spouts(&self) -> Option<usize> {
        self.board.spouts.map(|count| count as usize)
    }

    /// The ending that `build` makes, under any drawn board and any `spouts`.
    fn whole_board(
        &self,
        spec: &BoardSpec,
        spouts: Option<usize>,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, EndingError> {
        let ending = self.on_board(spec, spouts, build)?;
        match spouts {
            Some(count) => ending.with_spouts(count),
            None => Ok(ending),
        }
    }

    /// Builds an ending. A tall scene fills the same frame as a short one, so unless gravity was
    /// asked for it grows with the height, and the marbles do not seem to float.
    pub(super) fn fit(
        &self,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, Fault> {
        let build = |spec: &BoardSpec| self.whole_board(spec, self.spouts(), &build);
        let (ending, mut spec) = (build(&self.spec)?, self.spec);
        let side = ending.board().walls()[0];
        let tallness = (side.to - side.from).norm() / (USUAL_HEIGHT * spec.peg_spacing);
        if self.physics.gravity.is_some() || tallness <= 1.0 {
            return Ok(ending);
        }
        spec.physics.gravity = (spec.physics.gravity * tallness.min(MOST_TALLNESS)).round();
        Ok(build(&spec)?)
    }
}
