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
mod search;
mod trace;

pub use controls::chance::{Falls, PERCENTILES, Spread};
pub use controls::nudged::{HAIR, has_releases, nudge};
pub use retrograde_core::Progress;
use retrograde_core::{COLLISIONS, Ending, Finish, Method, SolveSettings, TOLERANCES, Take};

use crate::controls::{dropped, naive, swarm};
use crate::lookup::Lookup;
use crate::search::Search;
use crate::search::assemble;
use crate::search::place_alone::Freedom;
use crate::trace::World;

/// The hits per marble that are sought at the tightest tolerance, and at a loose one.
const USUAL_HITS: (f64, f64) = (1.1, 2.4);
const LOOSE: f64 = 0.01;

/// The share of those hits that is sought in a pour, which is as dense as the board allows.
const POURED_SHARE: f64 = 0.6;

/// The mean fall that is sought for a song, as a share of that of dropped marbles.
const FALL_SHARE: f64 = 0.93;

/// The part of a splicing solve's progress that placing stands for.
const PLACING_SHARE: f64 = 0.8;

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
    let lookup = Lookup::build(ending.board(), settings.seed).ok_or(SolveError::Impassable)?;
    if settings.method == Method::Drop {
        return dropped::drop_all(take, ending, &lookup, progress);
    }
    let world =
        World::new(ending.board(), lookup, settings.tolerance, take.fastest_lawful_release());
    let mut search = Search::new(ending, world, settings.seed);
    match settings.method {
        Method::Naive => return naive::reverse_all(take, &search, progress),
        Method::Samples => search.place_all(Freedom::LookupOnly, progress, 1.0)?,
        _ => {
            let usual = usual_hits(ending.finish(), settings.tolerance);
            search.wanted_hits = settings.collisions.unwrap_or(usual);
            if ending.finish() == Finish::Rebound {
                search.wanted_fall =
                    FALL_SHARE * dropped::mean_fall(ending, &search.world.lookup, settings.seed);
            }
            search.place_all(Freedom::OnDemand, progress, PLACING_SHARE)?;
            search.add_collisions(progress, PLACING_SHARE)?;
        }
    }
    assemble::assemble(take, ending.goals(), &search.crowd.into_pasts());
    Ok(())
}

/// The hits per marble to seek when the settings do not say.
fn usual_hits(finish: Finish, tolerance: f64) -> f64 {
    let decades = |tolerance: f64| libm::log10(tolerance / TOLERANCES.start());
    let looseness = (decades(tolerance) / decades(LOOSE)).min(1.0);
    let hits = USUAL_HITS.0 + (USUAL_HITS.1 - USUAL_HITS.0) * looseness;
    if matches!(finish, Finish::Bins { .. }) { POURED_SHARE * hits } else { hits }
}

/// Reports progress, and stops the solve if it has been cancelled.
fn go_on(progress: &Progress, fraction: f64) -> Result<(), SolveError> {
    progress.report(fraction);
    if progress.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
}
