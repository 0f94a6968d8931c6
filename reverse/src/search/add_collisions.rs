//! The second stage: give marbles new pasts in which they collide.

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use retrograde_core::Progress;

use crate::SolveError;
use crate::random::{Purpose, Random, stream};
use crate::search::Search;
use crate::search::steer_collision::{Encounter, Pair};
use crate::trace::leg::{Fate, Past};

/// The fewest and most marbles that seek at once. A batch's finds can spoil each other, so a small
/// crowd gets small batches. The size never depends on the number of threads.
const BATCH: (usize, usize) = (8, 256);

/// Pasts that one seeker tries in one round.
const PROBES: usize = 400;

/// Collisions that one seeker tries to steer out of in one round.
const CLIMBS: usize = 6;

/// Collisions that are looked at for each that is steered. The longest-lived is chosen.
const CHOICES: usize = 6;

/// How much higher collisions may be in each round, in boards over the hits wanted.
const CEILING_STEP: f64 = 1.1;

/// Rounds in which each marble may seek, beyond one for each hit wanted.
const SPARE_ROUNDS: usize = 4;

/// A round ends early if, after this many seekers, less than this share have found a collision.
const FAIR_TRIAL: usize = 200;
const LEAST_YIELD: f64 = 0.05;

impl Search<'_> {
    /// Adds collisions until none is owed, or the rounds run out. Reports progress from `start` on.
    pub fn add_collisions(&mut self, progress: &Progress, start: f64) -> Result<(), SolveError> {
        let placed = self.crowd.pasts().iter().filter(|past| past.is_released());
        let mut order: Vec<_> = placed.map(|past| past.marble).collect();
        let batch_size = (order.len() / 24).clamp(BATCH.0, BATCH.1);
        let at_first = self.collisions_owed();
        for round in 0..2 * self.wanted_hits as usize + SPARE_ROUNDS {
            order.shuffle(&mut stream(self.seed, Purpose::Order, 0, round));
            let (mut waiting, mut sought, before) = (order.iter(), 0, self.collisions_owed());
            while let owed @ 1.. = self.collisions_owed() {
                crate::go_on(progress, 1.0 - (1.0 - start) * owed as f64 / at_first as f64)?;
                // Those with the fewest hits seek first, which spreads the collisions evenly.
                let seekers =
                    waiting.by_ref().filter(|&&marble| self.crowd.pasts()[marble].hits() <= round);
                let batch: Vec<_> = seekers.take(batch_size.min(2 * owed + 2)).collect();
                if batch.is_empty() {
                    break;
                }
                let seek = |&&marble: &&usize| {
                    self.seek(marble, round, &mut stream(self.seed, Purpose::Meet, marble, round))
                };
                let pairs: Vec<_> = batch.par_iter().with_max_len(1).filter_map(seek).collect();
                let mut changed = Vec::new();
                for pair in pairs {
                    if self.collisions_owed() > 0 {
                        self.commit(pair, &mut changed);
                    }
                }
                sought += batch.len();
                let made = before - self.collisions_owed();
                if sought >= FAIR_TRIAL && (made as f64) < LEAST_YIELD * sought as f64 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Puts in a pair, unless one of its marbles has `changed` since it was found or another has
    /// taken its way.
    pub fn commit(&mut self, pair: Pair, changed: &mut Vec<usize>) -> bool {
        let marbles = pair.pasts.each_ref().map(|past| past.marble);
        let is_stale = marbles.iter().any(|marble| changed.contains(marble));
        let fits = !is_stale && pair.fits(&self.crowd, &self.world);
        if fits {
            changed.extend(marbles);
            pair.pasts.into_iter().for_each(|past| self.crowd.put(past));
        }
        fits
    }

    /// Looks for a past in which `marble` runs into another, and from which both are released.
    pub fn seek(&self, marble: usize, round: usize, random: &mut Random) -> Option<Pair> {
        let (mut pair, mut trial) = (Pair::default(), Pair::default());
        // A collision fixes all that lies below it, so when many are wanted the low ones come first.
        let (bottom, top) = self.world.board.peg_heights();
        let ceiling =
            bottom + (top - bottom) * CEILING_STEP * (round + 1) as f64 / self.wanted_hits;
        let mut probes = 0..PROBES;
        for _ in 0..CLIMBS {
            let mut best = None;
            for _ in 0..CHOICES {
                let Some(encounter) =
                    probes.find_map(|_| self.encounter(marble, ceiling, &mut trial, random))
                else {
                    break;
                };
                let least =
                    best.as_ref().map_or(f64::NEG_INFINITY, |_| pair.pasts[pair.weaker()].life());
                if encounter.part(&mut trial, 0, least, None) {
                    std::mem::swap(&mut pair, &mut trial);
                    best = Some(encounter);
                }
            }
            if best?.climb(&mut pair, &mut trial, random)
                && pair.pasts.iter().all(|past| self.world.is_clear(past))
                && pair.fits(&self.crowd, &self.world)
            {
                return Some(pair);
            }
        }
        None
    }

    /// Tries another past for `marble`, and makes `pair` its first collision if it has one.
    fn encounter(
        &self,
        marble: usize,
        ceiling: f64,
        pair: &mut Pair,
        random: &mut Random,
    ) -> Option<Encounter<'_>> {
        let past = &mut pair.pasts[0];
        self.wander(&self.crowd.pasts()[marble], past, random)?;
        let Fate::Blocked(block) = past.fate else { return None };
        let encounter = Encounter::new(self, marble, block)?;
        encounter.collide(pair)?;
        (pair.pasts[0].last().flight.position.y < ceiling).then_some(encounter)
    }

    /// Makes `trial` a past that parts from `past` somewhere before its collisions.
    fn wander(&self, past: &Past, trial: &mut Past, random: &mut Random) -> Option<()> {
        let obstacles = self.obstacles(past.marble);
        if past.anchor == 0 {
            trial.marble = past.marble;
            return self.probe(trial, 0, &obstacles, random).then_some(());
        }
        let parting = random.random_range(past.anchor..past.legs.len());
        let legs = &past.legs[..=parting];
        let nudge = self.world.nudge(
            legs,
            past.anchor,
            legs[parting].gain,
            -3.0 * random.random::<f64>(),
        )?;
        self.world.apply(nudge, past, trial, random)?;
        self.world.extend(trial, &obstacles);
        Some(())
    }
}
