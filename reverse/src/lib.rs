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
mod error;
mod lookup;
mod machines;
mod methods;
mod proof;
mod random;
mod refine;
mod search;
mod trace;
mod tuning;

pub use controls::chance::{Falls, PERCENTILES, Spread};
pub use controls::expected::expected_piles;
pub use controls::nudged::{HAIR, has_releases, nudge};
pub use controls::rewound::rewind;
pub use controls::turned::spoil_turn;
pub use controls::twins::{TWIN_HAIRS, Twins};
pub use error::SolveError;
pub use machines::MOST_PLAYERS;
pub use machines::closed_box::share_notes;
pub use machines::solo::solo_gravity;
pub use proof::digits::{cut, fewest_digits};
pub use proof::error::ProofError;
pub use proof::prove::{can_be_proved, prove};
pub use proof::replay::replay;
pub use retrograde_core::Progress;
use retrograde_core::{COLLISIONS, Ending, Finish, SolveSettings, TOLERANCES, Take};

use crate::controls::swarm;
use crate::methods::find_marbles;
use crate::search::assemble;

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
    if settings.prove {
        return solve_and_prove(ending, settings, progress);
    }
    let mut take = ending.empty_take();
    (take.tolerance, take.method, take.seed) = (settings.tolerance, settings.method, settings.seed);
    if matches!(ending.finish(), Finish::Swarm { .. }) {
        swarm::scatter_and_return(&mut take, ending, progress)?;
    } else if ending.finish().is_machine() {
        machines::solve(&mut take, ending, progress)?;
    } else {
        find_marbles(&mut take, ending, settings, progress)?;
        assemble::start_at_zero(&mut take);
        afterwards::finish(&mut take);
    }
    progress.report(1.0);
    if take.marbles.is_empty() { Err(SolveError::Unreachable) } else { Ok(take) }
}

fn solve_and_prove(
    ending: &Ending,
    settings: &SolveSettings,
    progress: &Progress,
) -> Result<Take, SolveError> {
    /// The share of the work that the search stands for.
    const SEARCH_SHARE: f64 = 0.5;
    proof::prove::check_kind(ending.finish(), settings.method)?;
    let mut settings = *settings;
    settings.prove = false;
    let take = progress.part(0.0..SEARCH_SHARE, || solve(ending, &settings, progress))?;
    Ok(progress.part(SEARCH_SHARE..1.0, || prove(&take, progress))?)
}
