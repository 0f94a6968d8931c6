//! The search for a marble for every goal.
//!
//! The goals are cut into stretches of a few falls. Every other stretch is solved alone, and those
//! between them keep clear of their neighbours. The cuts depend only on the goals, so any number of
//! threads gives the same take.

mod aim;
pub(crate) mod assemble;
mod attempts;
mod bend;
mod chance;
mod collide;
mod events;
mod filled;
mod judge;
mod onward;
mod retrace;
mod route;
mod schedule;
mod silent;
mod spacetime_index;
mod steer;
mod straightener;
mod stretch;
mod sweep;
mod tracer;
mod verify;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rand::RngExt;
use retrograde_core::{Ending, Goal, Marble, Method, Progress, SolveSettings, Take};

pub(crate) use self::filled::find_and_fill;
use self::stretch::Stretch;
use crate::error::SolveError;
use crate::lookup::Lookup;
use crate::random::{Purpose, stream};
use crate::trace::search_board::SearchBoard;
use crate::trace::to_bins::{BelowKeys, OpenBins};
use crate::trace::to_release::World;
use crate::tuning::{LONGEST_PAST, SLOWEST_CHANCE, STRETCH_FALLS, STRETCH_PLAY};

/// Fills `take` with marbles, in the goals' own time, and lists the goals that got none. Any
/// marbles and misses that it has already stay as they are.
/// `tolerance` is what the search may use of the one in `settings`. A finale's marbles may land in any
/// `open` bins, and with none given each is steered to its own.
pub(crate) fn find_marbles(
    take: &mut Take,
    ending: &Ending,
    lookup: &Lookup,
    open: Option<&OpenBins>,
    (settings, tolerance): (&SolveSettings, f64),
    progress: &Progress,
) -> Result<(), SolveError> {
    let world_of = |is_exact: bool| {
        let board = ending.board().reversed();
        let below_keys = ending.under_the_keys().map(|finale| BelowKeys::new(ending, finale, open));
        let is_bent = !is_exact || below_keys.is_some();
        World {
            ending,
            lookup,
            board: if is_bent { SearchBoard::new(board) } else { SearchBoard::exact(board) },
            below_keys,
            ranks: ranks(ending.goals(), settings.seed),
            fastest_release: crate::lookup::fastest_release(ending.board()),
            whole_falls: settings.method == Method::Samples,
        }
    };
    let (world, plain) = (world_of(settings.method == Method::Samples), world_of(true));
    let (goals, done) = (ending.goals(), AtomicUsize::new(0));
    let below = world.below_keys.as_ref().map_or(0.0, BelowKeys::mean_fall);
    // No marble is in the air for longer, so stretches that are this long are not seen across.
    let longest =
        LONGEST_PAST * (SLOWEST_CHANCE * world.lookup.mean_fall + below) + world.lookup.mean_fall;
    let mut is_open = vec![true; goals.len()];
    let settled = take.marbles.iter().filter_map(|marble| marble.goal).chain(take.missed.clone());
    settled.filter(|&goal| goal < goals.len()).for_each(|goal| is_open[goal] = false);
    let stretches = cut(ending, &is_open, longest.max(STRETCH_FALLS * world.lookup.mean_fall));
    let solve =
        |number: usize, neighbours: &[&Vec<Marble>]| {
            let own = &stretches[number];
            let (first, last) = (goals[own[own.len() - 1]].time, goals[own[0]].time);
            let fixed =
                neighbours.iter().copied().flatten().chain(&take.marbles).filter(|marble| {
                    marble.end > first - longest && marble.release() < last + longest
                });
            let stretch = Stretch {
                world: &world,
                settings,
                tolerance,
                number,
                goals: own.clone(),
                fixed: fixed.collect(),
            };
            let mut reported = 0;
            let mut go_on = |share: f64| {
                let more = ((share.min(1.0) * own.len() as f64) as usize).saturating_sub(reported);
                reported += more;
                crate::error::go_on(
                    progress,
                    (done.fetch_add(more, Relaxed) + more) as f64 / (goals.len() + 1) as f64,
                )
            };
            let mut marbles = stretch.clone().solve(&mut go_on)?;
            // On a very dull board hardly any fall keeps the margins. Paths that stay within the tolerance need none.
            if marbles.len() < own.len() && !world.whole_falls && world.below_keys.is_none() {
                marbles.extend(stretch.left_over(&marbles, &plain).solve(&mut go_on)?);
            }
            Ok::<_, SolveError>(marbles)
        };
    // Each marble of a crowd takes longer.
    let works: Vec<_> =
        stretches.iter().map(|goals| goals.len().saturating_mul(goals.len())).collect();
    let found = schedule::solve_all(&works, solve)?;
    take.marbles.extend(found.into_iter().flatten());
    take.marbles.sort_by_key(|marble| marble.goal);
    let has_marble =
        |goal: usize| take.marbles.binary_search_by_key(&Some(goal), |marble| marble.goal).is_ok();
    take.missed = (0..goals.len()).filter(|&goal| !has_marble(goal)).collect();
    Ok(())
}

/// The open goals from the latest back, in stretches that start at least `seconds` apart. Each cut is at
/// the longest pause that is near, where the fewest marbles would have met across it.
fn cut(ending: &Ending, is_open: &[bool], seconds: f64) -> Vec<Vec<usize>> {
    let goals = ending.goals();
    let mut order: Vec<_> = (0..goals.len()).filter(|&goal| is_open[goal]).collect();
    order.sort_by(|&a, &b| goals[b].time.total_cmp(&goals[a].time));
    let (mut stretches, mut rest) = (Vec::new(), order.as_slice());
    while let Some(&latest) = rest.first() {
        let within = |seconds: f64| {
            rest.partition_point(|&goal| goals[latest].time - goals[goal].time < seconds)
        };
        let pause = |&at: &usize| {
            rest.get(at).map_or(f64::INFINITY, |&next| goals[rest[at - 1]].time - goals[next].time)
        };
        let cuts = within(seconds).max(1)..=within(STRETCH_PLAY * seconds).max(1);
        let (stretch, others) =
            rest.split_at(cuts.max_by(|a, b| pause(a).total_cmp(&pause(b))).unwrap_or(rest.len()));
        stretches.push(stretch.to_vec());
        rest = others;
    }
    stretches
}

/// Each goal's rank in force. Ties share out their ranks at random, so that all the landings
/// together are as fast as chance would make them.
fn ranks(goals: &[Goal], seed: u64) -> Vec<Option<f64>> {
    let mut forces: Vec<_> = goals.iter().filter_map(|goal| goal.force).collect();
    forces.sort_by(f64::total_cmp);
    let mut random = stream(seed, Purpose::Rank, 0, 0);
    let mut rank = |force: f64| {
        let below = forces.partition_point(|&other| other < force);
        let equal = forces.partition_point(|&other| other <= force) - below;
        (equal < forces.len())
            .then(|| (below as f64 + equal as f64 * random.random::<f64>()) / forces.len() as f64)
    };
    goals.iter().map(|goal| goal.force.and_then(&mut rank)).collect()
}
