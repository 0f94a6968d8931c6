//! The first stage: sweep back through time, and give every goal a marble.
//!
//! Each marble then meets only the half of the crowd that came before it, which is when it is
//! cheapest to steer it through a collision. One that finds none is placed alone.

use std::collections::VecDeque;

use rayon::prelude::*;
use retrograde_core::{Finish, Progress};

use crate::SolveError;
use crate::random::{Purpose, stream};
use crate::search::Search;
use crate::search::place_alone::{Freedom, Solo};
use crate::search::steer_collision::Pair;
use crate::trace::leg::{Fate, Past};

/// The fewest goals that are tried at once against the same crowd. The number depends on the goals
/// and never on the threads, so the result does not either.
const BATCH: usize = 12;

/// The shortest lane, in falls. A marble at the seam of two lanes meets the whole crowd.
const LANE_FALLS: f64 = 4.0;

/// The most lanes. Their batch already fills many cores.
const MOST_LANES: usize = 21;

/// Goals that a batch takes from each lane, if there are lanes enough.
const PER_LANE: usize = 2;

/// Tries at one goal before the sweep leaves it for last, and in all. Being lifted counts as one.
const SWEEP_TRIES: usize = 2;
const MOST_TRIES: usize = 60;

/// Searches for one goal, spoilt by others of their batches, before the sweep leaves it for last,
/// and before it stops seeking a collision.
const SWEEP_SEARCHES: usize = 64;
const SEEKS: usize = 3;

/// Tries after which a point of a formation, hemmed in by several marbles, lifts one on the chance.
const HEMMED_IN: usize = 5;

/// Searches for the goals that the sweep left: this many, and so many more for each goal.
const LAST_SEARCHES: (usize, usize) = (3000, 1);

enum Found {
    Alone(Solo),
    Colliding(Pair),
    /// No past, but a marble that stands in the way of one.
    Blocker(usize),
    Nothing,
}

/// How much has been spent on a goal.
#[derive(Clone, Copy, Default)]
struct Effort {
    /// Searches that found nothing, or that lifted another marble.
    tries: usize,
    /// All searches, with those whose find was spoilt by another of the same batch.
    searches: usize,
}

impl Search<'_> {
    /// Stretches of the goals, far enough apart to be swept side by side. Of the goals due at one
    /// instant the lowest go first, since they must pass the places of the others.
    fn lanes(&self) -> Vec<VecDeque<usize>> {
        let (goals, targets) = (self.ending.goals(), self.ending.targets());
        let mut order: Vec<_> = (0..goals.len()).collect();
        let key = |goal: usize| (-goals[goal].time, targets[goals[goal].target].y);
        order.sort_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
        let duration = key(order[order.len() - 1]).0 - key(order[0]).0;
        let lanes = (duration / (LANE_FALLS * self.world.lookup.mean_fall())) as usize;
        let length = order.len().div_ceil(lanes.clamp(1, MOST_LANES));
        order.chunks(length).map(|lane| lane.iter().copied().collect()).collect()
    }

    /// Places as many marbles as will fit, and reports progress up to `share`.
    pub fn place_all(
        &mut self,
        freedom: Freedom,
        progress: &Progress,
        share: f64,
    ) -> Result<(), SolveError> {
        let count = self.ending.goals().len();
        let mut efforts = vec![Effort::default(); count];
        let (mut lanes, mut stubborn) = (self.lanes(), VecDeque::new());
        while !lanes.is_empty() {
            let waiting: usize = lanes.iter().map(VecDeque::len).sum();
            crate::go_on(progress, share * (1.0 - waiting as f64 / count as f64))?;
            let each = BATCH.div_ceil(lanes.len()).max(PER_LANE);
            let mut batch = Vec::new();
            for (index, lane) in lanes.iter_mut().enumerate() {
                batch.extend(lane.drain(..each.min(lane.len())).map(|goal| (index, goal)));
            }
            for (lane, goal) in self.place_batch(&batch, freedom, &mut efforts) {
                if efforts[goal].tries < SWEEP_TRIES && efforts[goal].searches < SWEEP_SEARCHES {
                    lanes[lane].push_front(goal);
                } else {
                    stubborn.push_back((0, goal));
                }
            }
            lanes.retain(|lane| !lane.is_empty());
        }

        // Each lifts another in turn, so the hole wanders until it finds room.
        let mut searches = LAST_SEARCHES.0 + LAST_SEARCHES.1 * count;
        while !stubborn.is_empty() && searches > 0 {
            crate::go_on(progress, share)?;
            let batch: Vec<_> = stubborn.drain(..BATCH.min(stubborn.len())).collect();
            searches = searches.saturating_sub(batch.len());
            let homeless = self.place_batch(&batch, freedom, &mut efforts);
            stubborn
                .extend(homeless.into_iter().filter(|&(_, goal)| efforts[goal].tries < MOST_TRIES));
        }
        Ok(())
    }

    /// Tries each `(lane, goal)` once. Gives those, and any that they lifted, that have no marble.
    fn place_batch(
        &mut self,
        batch: &[(usize, usize)],
        freedom: Freedom,
        efforts: &mut [Effort],
    ) -> Vec<(usize, usize)> {
        let search = |&(_, goal): &(usize, usize)| self.find(goal, efforts[goal], freedom);
        let found: Vec<_> = batch.par_iter().with_max_len(1).map(search).collect();
        let (mut changed, mut homeless) = (Vec::new(), Vec::new());
        for (&(lane, goal), found) in batch.iter().zip(found) {
            homeless.extend(
                self.settle(goal, found, efforts, &mut changed)
                    .into_iter()
                    .map(|goal| (lane, goal)),
            );
        }
        homeless
    }

    fn find(&self, goal: usize, effort: Effort, freedom: Freedom) -> Found {
        let mut random = stream(self.seed, Purpose::Place, goal, effort.searches);
        if effort.tries == 0
            && effort.searches < SEEKS
            && !self.is_jammed(goal)
            && self.ending.finish() != Finish::Formation
            && self.collisions_owed() > 0
            && let Some(pair) = self.seek(goal, 0, &mut random)
        {
            return Found::Colliding(pair);
        }
        if let Some(solo) = self.find_alone(goal, (freedom, effort.tries), &mut random) {
            return Found::Alone(solo);
        }
        let mut past = Past { marble: goal, ..Past::default() };
        if self.ending.finish() == Finish::Formation && effort.tries >= HEMMED_IN {
            self.probe(&mut past, 0, &self.obstacles(goal), &mut random);
        }
        match past.fate {
            Fate::Blocked(block) => Found::Blocker(block.marble),
            _ => Found::Nothing,
        }
    }

    fn lift(
        &mut self,
        marble: usize,
        efforts: &mut [Effort],
        changed: &mut Vec<usize>,
    ) -> Vec<usize> {
        let homeless = self.crowd.lift_with_partners(marble);
        homeless.iter().for_each(|&other| efforts[other].tries += 1);
        changed.extend(&homeless);
        homeless
    }

    /// Puts a find into the crowd unless the batch's earlier ones have spoilt it. Gives the goals
    /// that now need a marble.
    fn settle(
        &mut self,
        goal: usize,
        found: Found,
        efforts: &mut [Effort],
        changed: &mut Vec<usize>,
    ) -> Vec<usize> {
        efforts[goal].searches += 1;
        match found {
            Found::Nothing => efforts[goal].tries += 1,
            Found::Blocker(other) => {
                efforts[goal].tries += 1;
                return [vec![goal], self.lift(other, efforts, changed)].concat();
            }
            Found::Colliding(pair) => {
                if self.commit(pair, changed) {
                    return Vec::new();
                }
            }
            Found::Alone(Solo { past, lifted }) => {
                if self.crowd.admits(&past, lifted.unwrap_or(goal)) {
                    let homeless =
                        lifted.map_or(Vec::new(), |other| self.lift(other, efforts, changed));
                    self.crowd.put(past);
                    return homeless;
                }
            }
        }
        vec![goal]
    }
}
