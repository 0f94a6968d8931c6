//! The search for every marble of a scene.
//!
//! The marbles are cut into stretches of a few falls. Every other stretch is solved alone, and those
//! between them keep clear of their neighbours. The cuts depend only on the goals, so any number of
//! threads gives the same take.
//!
//! [`stretch`] has the steps for one stretch: [`sweep`] finds routes, [`collide`] adds collisions, and
//! what [`verify`] finds fault with after straightening is routed again.

pub(crate) mod assemble;
mod best_first;
mod collide;
mod collision;
mod crowd;
mod quota;
mod race;
mod schedule;
mod spacetime_index;
mod stretch;
mod sweep;
mod tracer;
mod verify;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use retrograde_core::{Ending, Marble, Method, Progress, SolveSettings, Take};

use self::stretch::Stretch;
use crate::error::{SolveError, go_on};
use crate::lookup::Lookup;
use crate::trace::constraints::{Constraints, constraints_of};
use crate::trace::world::World;
use crate::tuning::{LONGEST_PAST, STRETCH_LENGTH};

/// Fills `take` with marbles, in the goals' own time, and lists the goals that got none. Any
/// marbles and misses that it has already stay as they are.
pub(crate) fn find_marbles(
    take: &mut Take,
    ending: &Ending,
    lookup: &Lookup,
    settings: &SolveSettings,
    progress: &Progress,
) -> Result<(), SolveError> {
    let world = World::new(ending, lookup, settings.method == Method::Samples, settings.seed);
    let plain = World::new(ending, lookup, true, settings.seed);
    let below = world.below_keys.as_ref().map_or(0.0, |below| below.mean_fall);
    // No marble is in the air for longer. Stretches are at least this long, so each meets only its neighbours.
    let longest = (LONGEST_PAST + 0.5) * (lookup.mean_fall + below);
    let met = take.marbles.iter().filter_map(|marble| marble.goal);
    let settled: BTreeSet<_> = met.chain(take.missed.iter().copied()).collect();
    let mut open = constraints_of(ending, below);
    open.retain(|it| it.goal.is_none_or(|goal| !settled.contains(&goal)));
    open.reverse();
    let stretches = cut(&open, longest);
    let done = AtomicUsize::new(0);
    let solve = |number: usize, neighbours: &[&Vec<Marble>]| {
        let marbles = stretches[number];
        let (first, last) = (marbles[marbles.len() - 1].time, marbles[0].time);
        let others = neighbours.iter().copied().flatten().chain(&take.marbles);
        let fixed = others.filter(|it| it.end > first - longest && it.release() < last + longest);
        let stretch = Stretch { world: &world, settings, number, marbles, fixed: fixed.collect() };
        let mut reported = 0;
        let mut report = |share: f64| {
            let more = ((share.min(1.0) * marbles.len() as f64) as usize).saturating_sub(reported);
            reported += more;
            go_on(progress, (done.fetch_add(more, Relaxed) + more) as f64 / (open.len() + 1) as f64)
        };
        let found = stretch.solve(&mut report)?;
        // On a very dull board hardly any route keeps the margins. Whole falls need none.
        let missing = marbles.iter().zip(&found).filter(|(_, marble)| marble.is_none());
        let missing: Vec<_> = missing.map(|(constraints, _)| *constraints).collect();
        let mut rest = Stretch { world: &plain, marbles: &missing, ..stretch };
        rest.fixed.extend(found.iter().flatten());
        let more = if missing.is_empty() || !plain.board.is_exact() {
            Vec::new()
        } else {
            rest.solve(&mut report)?
        };
        Ok::<_, SolveError>(found.into_iter().chain(more).flatten().collect())
    };
    // The more marbles a stretch has, the longer each of them takes.
    let works: Vec<_> = stretches.iter().map(|it| it.len().saturating_mul(it.len())).collect();
    let found = schedule::solve_all(&works, solve)?;
    take.marbles.extend(found.into_iter().flatten());
    // Silent marbles come last.
    take.marbles.sort_by_key(|marble| marble.goal.unwrap_or(usize::MAX));
    let met: BTreeSet<_> = take.marbles.iter().filter_map(|marble| marble.goal).collect();
    take.missed = (0..ending.goals().len()).filter(|goal| !met.contains(goal)).collect();
    let silent = open.iter().filter(|it| it.goal.is_none()).count();
    match silent.saturating_sub(take.marbles.len() - met.len()) {
        0 => Ok(()),
        missing => Err(SolveError::Unfilled(missing)),
    }
}

/// The `marbles`, which run from the latest back, in stretches that start at least so many `seconds` apart.
/// They are about equally long, so that the cores finish together. Each cut is at the longest pause that
/// is near, where the fewest marbles would have met across it.
fn cut(mut marbles: &[Constraints], seconds: f64) -> Vec<&[Constraints]> {
    /// The stretches that keep two cores at work, since neighbours cannot be solved together.
    const ROUND: f64 = 4.0;
    let mut stretches = Vec::new();
    while let [latest, .., earliest] | [latest @ earliest] = marbles {
        let span = latest.time - earliest.time;
        let usual = (span / (STRETCH_LENGTH * seconds)).round().max(ROUND - stretches.len() as f64);
        let count = usual.min((span / seconds).floor());
        // Two could only be solved in turn, and no collision would cross the cut.
        let length = if stretches.is_empty() && count < 3.0 { span } else { span / count.max(1.0) };
        let play = 0.25 * (length - seconds).max(0.0);
        let within = |seconds: f64| marbles.partition_point(|it| latest.time - it.time <= seconds);
        let pause = |&at: &usize| {
            marbles.get(at).map_or(f64::INFINITY, |next| marbles[at - 1].time - next.time)
        };
        let cuts = within(length - play).max(1)..=within(length + play).max(1);
        let at = cuts.max_by(|a, b| pause(a).total_cmp(&pause(b))).unwrap_or(marbles.len());
        let stretch;
        (stretch, marbles) = marbles.split_at(at);
        stretches.push(stretch);
    }
    stretches
}
