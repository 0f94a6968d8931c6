//! The solver of Retrograde: from final conditions to a take.
//!
//! [`solve`] takes an [`Ending`], which says where marbles must be and when, and finds a past for
//! each in which every bounce obeys the law. It uses rayon's current thread pool, and gives the same
//! take on any number of threads.
//!
//! ```
//! use retrograde_core::{BoardSpec, Ending, SolveSettings};
//! use retrograde_reverse::{Progress, solve};
//!
//! // A valley, which no ordinary Galton board would make.
//! let ending = Ending::bins(&BoardSpec::default(), &[5, 4, 3, 2, 1, 1, 1, 2, 3, 4, 5])?;
//! let take = solve(&ending, &SolveSettings::default(), &Progress::default())?;
//! assert_eq!(take.marbles.len(), 31);
//! assert!(take.audit().faults().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod afterwards;
mod controls;
mod lookup;
mod random;
mod refine;
mod search;
mod trace;
mod tuning;

pub use controls::chance::{Falls, PERCENTILES, Spread};
pub use controls::nudged::{HAIR, has_releases, nudge};
pub use retrograde_core::Progress;
use retrograde_core::{COLLISIONS, Ending, Finish, Method, SolveSettings, TOLERANCES, Take};

use crate::controls::{dropped, naive, swarm};
use crate::lookup::Lookup;
use crate::search::assemble;
use crate::tuning::MOST_ROUNDING;

/// Why there is no take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum SolveError {
    #[error("the tolerance is {0}: use a number from 1e-9 to 0.2")]
    Tolerance(f64),
    #[error("{0} collisions per marble were asked for: use a number from 0 to 8")]
    Collisions(f64),
    #[error(
        "marbles come to rest on this board and never get through: use a higher restitution, fewer rows or wider gaps"
    )]
    Impassable,
    #[error("no marble could reach its target: use wider targets, or keep them clear of the walls")]
    Unreachable,
    #[error(
        "most marbles stick at ({x:.2}, {y:.2}): open a way down there, or make the slope steeper"
    )]
    Stuck { x: f64, y: f64 },
    #[error("no fall through this board lands on {} of the targets: open a way to them, or add a spout", targets.len())]
    OutOfReach {
        /// Their indexes, in order.
        targets: Vec<usize>,
    },
    #[error(
        "marbles this small, so late in the scene or so far from its origin, are placed only to {rounding:.0e} by the computer's numbers: use larger marbles, a shorter scene, or a tolerance above that"
    )]
    Rounding { rounding: f64 },
    #[error("the solve was cancelled")]
    Cancelled,
}

/// Finds how a scene began. Goals that no marble could meet are listed in the take's `missed`.
pub fn solve(
    ending: &Ending,
    settings: &SolveSettings,
    progress: &Progress,
) -> Result<Take, SolveError> {
    if !TOLERANCES.contains(&settings.tolerance) {
        return Err(SolveError::Tolerance(settings.tolerance));
    }
    if let Some(hits) = settings.collisions.filter(|hits| !COLLISIONS.contains(hits)) {
        return Err(SolveError::Collisions(hits));
    }
    let mut take = ending.empty_take();
    (take.tolerance, take.method, take.seed) = (settings.tolerance, settings.method, settings.seed);
    if matches!(ending.finish(), Finish::Swarm { .. }) {
        swarm::scatter_and_return(&mut take, ending, progress)?;
    } else {
        find_marbles(&mut take, ending, settings, progress)?;
        assemble::start_at_zero(&mut take);
        afterwards::finish(&mut take);
    }
    progress.report(1.0);
    if take.marbles.is_empty() { Err(SolveError::Unreachable) } else { Ok(take) }
}

fn find_marbles(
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
            let tolerance = (settings.tolerance - rounding) / (1.0 + settings.tolerance);
            search::find_marbles(take, ending, lookup, (settings, tolerance), progress)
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

/// Reports progress, and stops the solve if it has been cancelled.
fn go_on(progress: &Progress, fraction: f64) -> Result<(), SolveError> {
    progress.report(fraction);
    if progress.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
}
