//! Fits the board over bins and formations, whose width their own marbles set.
//!
//! The cost of a marble grows with its bounces. So however tall the frame is, the board has few rows,
//! and its pegs are as far apart as it takes to fill it.

use retrograde_core::{BoardSpec, Ending, EndingError, ROW_HEIGHT};

use super::fall_time::lone_fall_time;
use super::pace::SPOUT_RATE;
use super::song::{MOST_ROWS, SPOUT_HEIGHT};
use crate::build::draft::Draft;
use crate::format::Fault;

/// The most marbles of a pour that are in the air at once, for each radius of the board's width: where
/// they rain, and where all must squeeze in under spouts and spread out from there.
const RAIN_CROWD: f64 = 0.85;
const SPOUT_CROWD: f64 = 0.3;

/// How many times as long as a lone marble the first of a pour may take to come down. Guessing high
/// only leaves the finished piles up for a little longer.
const SLOWEST_FALL: f64 = 3.0;

/// The least height under a spout, as a share of that of the most rows at the usual spacing.
const LOWEST: f64 = 0.6;

/// The tallest that pegs stand to fill a frame, in radii. Marbles are then about a pixel wide. With
/// pegs any further apart, each flight would cross those of a growing share of all the marbles.
const TALLEST: f64 = 2500.0;

impl Draft<'_> {
    /// Builds bins or a formation under pegs that suit them, unless the scenario has its own.
    pub(in crate::build) fn fit_shape(
        &mut self,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, Fault> {
        if self.drawn.is_some() || self.board.shapes_the_lattice() {
            return self.fit(build);
        }
        let mut spec = self.spec;
        spec.rows = Some(1);
        let bare = build(&spec)?;
        let ((left, right, top), bottom) = (bare.span(), bare.board().walls()[0].from.y);
        let framed = (right - left) / spec.aspect - (top - bottom);
        let served = self.spouts().map_or(0.0, |spouts| (right - left) / spouts as f64);
        let height = framed.min(TALLEST * spec.physics.marble_radius).max(SPOUT_HEIGHT * served);
        let usual = (MOST_ROWS + BoardSpec::open_rows(false)) * ROW_HEIGHT * spec.peg_spacing;
        if height > usual || self.spouts().is_some() {
            spec.rows = None;
            self.fit_pegs(&mut spec, height.max(LOWEST * usual), self.spec.physics.marble_radius);
            // A flight lasts as long as on the usual board.
            if self.physics.gravity.is_none() {
                let stronger = spec.physics.gravity * spec.peg_spacing / self.spec.peg_spacing;
                spec.physics.gravity = stronger.round();
            }
            self.spec = spec;
        }
        self.fit(build)
    }
}

/// Times a pour so that its last marble is at rest after so many `seconds`, or else at its usual
/// pace. It is never quicker than the board can carry.
pub(in crate::build) fn time_pour(ending: Ending, seconds: Option<f64>) -> Ending {
    let (board, goals) = (ending.board(), ending.goals());
    let (fall, (left, right)) = (lone_fall_time(&ending).unwrap_or(0.0), board.sides());
    let crowd = if board.spouts().is_empty() { RAIN_CROWD } else { SPOUT_CROWD };
    let room = crowd * (right - left) / board.physics().marble_radius;
    let physics = board.physics();
    let let_through = match board.spouts().len() {
        0 => f64::INFINITY,
        spouts => SPOUT_RATE * spouts as f64 * physics.unit_speed() / physics.marble_radius,
    };
    let quickest = goals.len() as f64 / (room / fall).min(let_through);
    let usual = goals.iter().map(|goal| goal.time).fold(0.0, f64::max);
    ending.poured_over(seconds.map_or(usual, |all| all - SLOWEST_FALL * fall).max(quickest))
}
