//! From an ending to marbles, by whichever method is asked for.

use retrograde_core::{Ending, Method, Progress, SolveSettings, Take};

use crate::controls::{dropped, naive};
use crate::error::SolveError;
use crate::lookup::Lookup;
use crate::search;
use crate::tuning::MOST_ROUNDING;

/// Fills `take` with marbles, in the goals' own time, as far as their arrivals.
pub(crate) fn find_marbles(
    take: &mut Take,
    ending: &Ending,
    settings: &SolveSettings,
    progress: &Progress,
) -> Result<(), SolveError> {
    let rounding = rounding(ending);
    let is_lawful = settings.method != Method::Naive;
    if is_lawful && rounding > MOST_ROUNDING * settings.tolerance {
        return Err(SolveError::Rounding { rounding: rounding / MOST_ROUNDING });
    }
    let lookup = Lookup::build(ending, settings.seed, progress)?;
    match settings.method {
        Method::Drop => dropped::drop_all(take, ending, &lookup, progress),
        Method::Naive => naive::reverse_all(take, ending, &lookup, progress),
        _ => {
            lookup.check_reach(ending)?;
            search::find_marbles(take, ending, &lookup, settings, progress)
        }
    }
}

/// The bounce error that saving a take's times and places as `f64` can cause. A time that is off by
/// its last digit moves a fast marble, and that turns the normal of a small one.
fn rounding(ending: &Ending) -> f64 {
    /// The height that a fast marble has fallen, in peg spacings.
    const FAST_FALL: f64 = 3.0;
    let (board, physics) = (ending.board(), ending.board().physics());
    let latest = ending.goals().iter().map(|goal| goal.time).fold(0.0, f64::max);
    let speed = (2.0 * physics.gravity * FAST_FALL * board.peg_spacing()).sqrt();
    let ((left, right), top) = (board.sides(), board.release_heights().1);
    let furthest =
        [left, right, top, ending.lowest()].map(f64::abs).into_iter().fold(0.0, f64::max);
    2.0 * f64::EPSILON * (latest * speed + 2.0 * furthest) / physics.marble_radius
}
