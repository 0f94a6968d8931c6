//! From a proof to the take that its run makes.

use retrograde_core::precise::Proof;
use retrograde_core::{Flight, MOST_POINTS, ON_TIME, Path, Progress, Take};

use crate::controls::landings::{self, Arrivals, is_on};

/// Runs the proof that `take` holds, and gives the take of that run: each marble lands where the
/// releases send it, whatever was asked for. A take with no proof stays as it is. `None` if
/// `progress` is cancelled.
pub fn replay(take: &Take, progress: &Progress) -> Option<Take> {
    match &take.proof {
        Some(proof) => Some(take_of(take, proof, run(proof, progress)?)),
        None => Some(take.clone()),
    }
}

pub(crate) fn run(proof: &Proof, progress: &Progress) -> Option<Vec<Path>> {
    proof.run(|share| crate::error::go_on(progress, share).is_ok())
}

/// How the marbles of `proof` arrive on the targets of `take`.
pub(super) fn arrivals<'a>(take: &'a Take, proof: &Proof) -> Arrivals<'a> {
    Arrivals::new(take, proof.instant.as_ref().map(|instant| instant.to_f64()))
}

pub(super) fn take_of(take: &Take, proof: &Proof, paths: Vec<Path>) -> Take {
    let arrivals = arrivals(take, proof);
    let goals = goals_met(take, paths.iter().map(|path| arrivals.of(path)));
    let mut run = arrivals.take_of(paths, &goals);
    let colours = proof.releases.iter().map(|release| release.colour.unwrap_or_default());
    landings::finish(&mut run, colours);
    run
}

/// The goal that each arrival meets. A proof does not say which marble is meant for which.
fn goals_met(take: &Take, arrivals: impl Iterator<Item = Option<Flight>>) -> Vec<Option<usize>> {
    let time = |goal: usize| take.goals[goal].time + take.lead_in;
    let mut order: Vec<_> = (0..take.goals.len()).collect();
    order.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
    let mut is_open = vec![true; order.len()];
    for &goal in take.missed.iter().filter(|&&goal| goal < order.len()) {
        is_open[goal] = false;
    }
    let meet = |arrival: Option<Flight>| {
        let arrival = arrival?;
        let due = &order[order.partition_point(|&goal| time(goal) < arrival.time - ON_TIME)..];
        // No scene has more goals at one instant than a formation can.
        let due = due.iter().copied().take(MOST_POINTS);
        let goal = due.take_while(|&goal| time(goal) <= arrival.time + ON_TIME).find(|&goal| {
            is_open[goal]
                && is_on(&take.targets[take.goals[goal].target], &arrival, take.marble_radius)
        })?;
        is_open[goal] = false;
        Some(goal)
    };
    arrivals.map(meet).collect()
}
