//! From a take to its proof.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use retrograde_core::precise::{Decimal, ExactBoard, Proof, Release};
use retrograde_core::{Finish, Goal, Marble, Method, Progress, TOLERANCES, Take};

use super::again::solve_again;
use super::clusters::Contacts;
use super::error::ProofError;
use super::lengthen::Failure;
use super::replay;
use crate::controls::landings::{floor_of, lowest};

/// The share of the work that refining stands for. The rest is the run.
const REFINING_SHARE: f64 = 0.7;

/// How often marbles that go astray are solved again. A graze is so rare that once is enough.
const MOST_MENDS: u64 = 3;

/// Refines a take into releases that are exact as a whole, and runs them. The result is the take of
/// that run, which holds the [`Proof`] and has passed its audit.
pub fn prove(take: &Take, progress: &Progress) -> Result<Take, ProofError> {
    take.validate()?;
    check_take(take)?;
    let audit = take.audit();
    if let Some(&fault) = audit.faults().first() {
        return Err(ProofError::Unlawful(fault));
    }
    let (mut take, mut mends) = (with_goals(take), 0);
    loop {
        let marbles = match refine_and_run(&take, progress) {
            Err(ProofError::Grazed { marbles }) => marbles,
            outcome => return outcome,
        };
        if audit.worst_bounce_error > *TOLERANCES.start() {
            return Err(ProofError::TooLoose { error: audit.worst_bounce_error });
        }
        mends += 1;
        let seed = take.seed.wrapping_add(mends);
        // A machine's marbles all depend on each other, so none can be solved again alone.
        let can_mend = mends <= MOST_MENDS && !take.finish.is_machine();
        let mended = can_mend.then(|| solve_again(&take, &marbles, seed, progress));
        take = match mended.flatten() {
            Some(mended) => Cow::Owned(mended),
            None if progress.is_cancelled() => return Err(ProofError::Cancelled),
            None => return Err(ProofError::Grazed { marbles }),
        };
    }
}

/// Whether a take is of a kind that has a proof.
pub fn can_be_proved(take: &Take) -> bool {
    check_take(take).is_ok()
}

fn check_take(take: &Take) -> Result<(), ProofError> {
    check_kind(take.finish, take.method)?;
    let lowest = lowest(take);
    let is_level = |marble: &Marble| take.targets[marble.target].y == lowest;
    if take.finish == Finish::Rebound && !take.marbles.iter().all(is_level) {
        return Err(ProofError::RaisedTargets);
    }
    Ok(())
}

/// Refuses the kinds of scene that have no proof.
pub(crate) fn check_kind(finish: Finish, method: Method) -> Result<(), ProofError> {
    match (finish, method) {
        (Finish::Swarm { .. }, _) => Err(ProofError::Swarm),
        (_, Method::Splice | Method::Samples) => Ok(()),
        _ => Err(ProofError::NotAimed),
    }
}

fn refine_and_run(take: &Take, progress: &Progress) -> Result<Take, ProofError> {
    let proof = Arc::new(progress.part(0.0..REFINING_SHARE, || refine(take, progress))?);
    let paths = progress.part(REFINING_SHARE..1.0, || replay::run(&proof, progress));
    let paths = paths.ok_or(ProofError::Cancelled)?;
    let arrivals = replay::arrivals(take, &proof);
    let is_astray = |&index: &usize| !arrivals.agree(&paths[index], &take.marbles[index]);
    let marbles: Vec<_> = (0..paths.len()).filter(is_astray).collect();
    if !marbles.is_empty() {
        return Err(ProofError::Grazed { marbles });
    }
    let mut empty = take.without_marbles();
    empty.tolerance = *TOLERANCES.start();
    empty.proof = Some(proof.clone());
    let mut run = replay::take_of(&empty, &proof, paths);
    // Settling may have made the bins deeper. That is all below the floor, where the run has ended.
    if run.walls != take.walls {
        let mut deeper = Proof::clone(&proof);
        deeper.board = ExactBoard::new(&run.physics(), &run.pegs, &run.walls);
        run.proof = Some(Arc::new(deeper));
    }
    run.audit().faults().first().map_or(Ok(()), |&fault| Err(ProofError::Unlawful(fault)))?;
    Ok(run)
}

fn refine(take: &Take, progress: &Progress) -> Result<Proof, ProofError> {
    let physics = take.physics();
    let board = ExactBoard::new(&physics, &take.pegs, &take.walls);
    let release = |marble: &Marble| Release {
        time: Decimal::of_f64(marble.release()),
        state: Default::default(),
        colour: Some(marble.colour),
    };
    let mut releases: Vec<_> = take.marbles.iter().map(release).collect();
    let (contacts, done) = (Contacts::of(take), AtomicUsize::new(0));
    let lengthen = |group: &Vec<usize>| {
        let times = group.iter().map(|&marble| &releases[marble].time);
        let found = contacts.cluster(group).lengthen(times, (&board, &physics), progress);
        let done = done.fetch_add(group.len(), Relaxed) + group.len();
        progress.report(done as f64 / releases.len() as f64);
        found
    };
    let groups = contacts.groups();
    let found: Vec<_> = groups.par_iter().with_max_len(1).map(lengthen).collect();
    let (mut digits, mut marbles) = (0, Vec::new());
    for (group, found) in groups.into_iter().zip(found) {
        match found {
            Ok(found) => {
                digits = digits.max(found.digits);
                let states = group.into_iter().zip(found.releases);
                states.for_each(|(marble, state)| releases[marble].state = state);
            }
            Err(Failure::NoPath) => marbles.extend(group),
            Err(Failure::TooManyDigits(digits)) => {
                return Err(ProofError::TooManyDigits { digits });
            }
            Err(Failure::Cancelled) => return Err(ProofError::Cancelled),
        }
    }
    if !marbles.is_empty() {
        return Err(ProofError::Grazed { marbles });
    }
    let mut proof = Proof::new(board, releases, digits, Decimal::of_f64(floor_of(take)));
    proof.instant =
        take.formation_instant().or(crate::machines::end_of_run(take)).map(Decimal::of_f64);
    Ok(proof)
}

/// A take that records no goals gets those that its marbles meet, and a stand-in for each miss.
fn with_goals(take: &Take) -> Cow<'_, Take> {
    if !take.goals.is_empty() {
        return Cow::Borrowed(take);
    }
    let mut take = take.clone();
    take.goals = vec![Goal::new(0, 0.0); take.marbles.len() + take.missed.len()];
    for (index, marble) in take.marbles.iter_mut().enumerate() {
        if let Some(goal) = take.goals.get_mut(*marble.goal.get_or_insert(index)) {
            *goal = Goal::new(marble.target, (marble.arrival - take.lead_in).max(0.0));
        }
    }
    Cow::Owned(take)
}
