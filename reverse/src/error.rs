//! Why a solve stops short of a take.

use retrograde_core::Progress;

use crate::proof::error::ProofError;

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
    #[error(
        "{0} of the finale's silent marbles found no way to a bin: use a longer clip, or another seed"
    )]
    Unfilled(usize),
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
    #[error("each goal of a box or a solo must name its marble, from 0 to {}", crate::MOST_PLAYERS - 1)]
    Unshared,
    #[error(
        "the marble has no room for a bar {time:.1} s into its run: leave gravity and restitution as they are fitted, or use fewer marbles"
    )]
    Hemmed { time: f64 },
    #[error(
        "the marbles cannot be kept off the wrong keys {time:.1} s into their run: leave the pegs, gravity and the marbles' size as they are fitted, or use fewer marbles"
    )]
    Grounded { time: f64 },
    #[error(transparent)]
    Unproved(ProofError),
    #[error("the solve was cancelled")]
    Cancelled,
}

impl From<ProofError> for SolveError {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Cancelled => Self::Cancelled,
            error => Self::Unproved(error),
        }
    }
}

/// Reports progress, and stops the solve if it has been cancelled.
pub(crate) fn go_on(progress: &Progress, fraction: f64) -> Result<(), SolveError> {
    progress.report(fraction);
    if progress.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
}
