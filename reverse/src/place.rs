//! The first stage: give every goal a marble that touches no other.

use std::collections::VecDeque;

use rayon::prelude::*;
use retrograde_core::Progress;

use crate::SolveError;
use crate::leg::{Fate, Past};
use crate::random::{Purpose, Random, stream};
use crate::search::Search;
use crate::trace::Company;

/// Goals that are tried at once against the same crowd. It is fixed, and not set by the number of
/// threads, so that the result is too.
const BATCH: usize = 16;

/// Falls of the lookup that are tried before the longest-lived is steered on demand.
const PROBES: usize = 24;

/// Failed nudges in a row before a climb is given up.
const PATIENCE: usize = 40;

/// Rounds of probing and climbing in one try at a goal.
const ROUNDS: usize = 6;

/// Tries at one goal, counting those after it has been lifted for another.
const TRIES: usize = 6;

/// How marbles may find their pasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Freedom {
    LookupOnly,
    OnDemand,
}

/// A past for a goal, and the marble that must be lifted to make room, if any.
struct Found {
    past: Past,
    lifted: Option<usize>,
}

impl Search<'_> {
    /// Places as many marbles as will fit, and reports progress up to `share`.
    pub fn place_all(
        &mut self,
        freedom: Freedom,
        progress: &Progress,
        share: f64,
    ) -> Result<(), SolveError> {
        let (goals, targets) = (self.ending.goals(), self.ending.targets());
        // In order of time, each marble meets only half of the crowd. Of those due at one instant
        // the lowest go first, since they must pass the places of the others.
        let mut order: Vec<_> = (0..goals.len()).collect();
        let key = |goal: usize| (goals[goal].time, targets[goals[goal].target].y);
        order.sort_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
        if crate::knob("REV", 0.0) > 0.0 {
            order.reverse();
        }
        let mut waiting = VecDeque::from(order);
        let (mut tries, mut streams) = (vec![0; goals.len()], vec![0; goals.len()]);
        while !waiting.is_empty() {
            crate::go_on(progress, share * (1.0 - waiting.len() as f64 / goals.len() as f64))?;
            let batch: Vec<_> = waiting.drain(..BATCH.min(waiting.len())).collect();
            let search = |&goal: &usize| {
                let mut random = stream(self.seed, Purpose::Place, goal, streams[goal]);
                self.find(goal, freedom, tries[goal], &mut random)
            };
            let found: Vec<_> = batch.par_iter().with_max_len(1).map(search).collect();
            let mut again = Vec::new();
            for (goal, found) in batch.into_iter().zip(found) {
                streams[goal] += 1;
                let Some(Found { past, lifted }) = found else {
                    tries[goal] += 1;
                    again.push(goal);
                    continue;
                };
                if !self.crowd.admits(&past, lifted.unwrap_or(goal)) {
                    // Another of this batch took its way. That costs no try, within reason.
                    tries[goal] += usize::from(streams[goal] > BATCH * TRIES);
                    again.push(goal);
                    continue;
                }
                if let Some(other) = lifted.filter(|&other| !self.crowd.lift(other).legs.is_empty())
                {
                    tries[other] = (tries[other] + 1).min(TRIES - 1);
                    tries[goal] += 1;
                    again.push(other);
                }
                self.crowd.put(past);
            }
            for goal in again
                .into_iter()
                .rev()
                .filter(|&goal| tries[goal] < crate::knob("TRIES", TRIES as f64) as usize)
            {
                waiting.push_front(goal);
            }
        }
        Ok(())
    }

    /// One try at a goal. After the first, it may lift the marble that blocks its best past.
    fn find(
        &self,
        marble: usize,
        freedom: Freedom,
        tries: usize,
        random: &mut Random,
    ) -> Option<Found> {
        let everyone = Company::all(&self.crowd, marble);
        let past = self.best_past(marble, freedom, everyone, tries, random)?;
        match past.fate {
            Fate::Released => Some(Found { past, lifted: None }),
            Fate::Blocked(block) if (1..TRIES - 1).contains(&tries) => {
                let company = Company { ignored: block.marble, ..everyone };
                let past = self.best_past(marble, freedom, company, tries, random)?;
                past.is_released().then_some(Found { past, lifted: Some(block.marble) })
            }
            _ => None,
        }
    }

    /// A released past, or failing that the longest-lived that was seen.
    fn best_past(
        &self,
        marble: usize,
        freedom: Freedom,
        company: Company,
        tries: usize,
        random: &mut Random,
    ) -> Option<Past> {
        let fresh = || Past { marble, ..Past::default() };
        let is_better =
            |past: &Past, best: &Past| past.is_released() || past.legs.len() > best.legs.len();
        let probes = if freedom == Freedom::LookupOnly {
            50 * PROBES
        } else {
            crate::knob("PROBES", PROBES as f64) as usize
        };
        let (mut best, mut trial) = (fresh(), fresh());
        for round in tries * ROUNDS..(tries + 1) * ROUNDS {
            let mut past = fresh();
            for probe in 0..probes {
                if !self.probe(&mut trial, round * probes + probe, &company, random) {
                    break;
                }
                if is_better(&trial, &past) {
                    std::mem::swap(&mut past, &mut trial);
                }
                if past.is_released() {
                    return Some(past);
                }
            }
            if freedom == Freedom::OnDemand && !past.legs.is_empty() {
                self.world.climb(
                    &mut past,
                    company,
                    crate::knob("PP", PATIENCE as f64) as usize,
                    random,
                );
            }
            if is_better(&past, &best) {
                best = past;
            }
            if best.is_released() {
                break;
            }
        }
        (!best.legs.is_empty()).then_some(best)
    }
}
