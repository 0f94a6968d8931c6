//! The state of a solve: the goals, and the crowd of marbles that meets them so far.

mod add_collisions;
pub(crate) mod assemble;
pub(crate) mod fall_time;
mod place;
pub(crate) mod place_alone;
pub(crate) mod spacetime_index;
mod steer_collision;

use rand::RngExt;
use retrograde_core::{Ending, Flight, Goal, goal_densities};

use crate::lookup::Guide;
use crate::random::{Purpose, Random, stream};
use crate::search::fall_time::Pace;
use crate::search::spacetime_index::SpacetimeIndex;
use crate::trace::leg::{Leg, Past};
use crate::trace::{Obstacles, World};

/// How far either way a landing's rank in speed may stray from its goal's rank in force, at first
/// and for each failed try.
const STRAY: (f64, f64) = (0.15, 0.002);

/// The flights of time and the pegs of width over which the load on the board is measured.
const LOAD_FLIGHTS: f64 = 20.0;
const LOAD_PEGS: f64 = 12.0;

/// The loads past which marbles hurry, and past which they stop seeking collisions until all are
/// placed. A load is the marbles that land on one radius of the board's width in one flight's time.
const HURRIED: f64 = 0.033;
const JAMMED: f64 = 0.055;

/// Falls that are tried for one that lands on a target. A bin's mouth takes about one in twenty.
const LANDING_TRIES: usize = 400;

pub(crate) struct Search<'a> {
    pub ending: &'a Ending,
    pub world: World,
    pub crowd: SpacetimeIndex<'a>,
    pub seed: u64,
    /// The hits per marble to aim for.
    pub wanted_hits: f64,
    /// The mean seconds from release to arrival to aim for.
    pub wanted_fall: f64,
    /// For each goal, the load on the board around its time.
    loads: Vec<f64>,
    /// For each goal, how hard it should land beside the others, from 0 to 1.
    ranks: Vec<Option<f64>>,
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

impl<'a> Search<'a> {
    pub fn new(ending: &'a Ending, world: World, seed: u64) -> Self {
        let (board, flight) = (ending.board(), world.lookup.mean_flight());
        let (left, right) = board.sides();
        let around =
            (LOAD_FLIGHTS * flight, (LOAD_PEGS * board.peg_spacing()).min(1.5 * (right - left)));
        let densities = goal_densities(ending.targets(), ending.goals(), around);
        let mean_density = densities.iter().sum::<f64>() / densities.len() as f64;
        let crowd = SpacetimeIndex::new(ending, &world.lookup, mean_density);
        let loads = densities
            .iter()
            .map(|density| density * flight * board.physics().marble_radius)
            .collect();
        Self {
            ending,
            world,
            crowd,
            seed,
            wanted_hits: 0.0,
            wanted_fall: 0.0,
            loads,
            ranks: ranks(ending.goals(), seed),
        }
    }

    /// The whole crowd, for a trace of `marble`.
    pub fn obstacles(&self, marble: usize) -> Obstacles<'_> {
        let is_hurried = self.loads[marble] > HURRIED;
        let pace = if is_hurried {
            Pace::quick(&self.world.board)
        } else {
            Pace::towards(self.wanted_fall, self.crowd.tally())
        };
        Obstacles { crowd: &self.crowd, ignored: marble, partner: &[], pace }
    }

    /// How many collisions the crowd is short of.
    pub fn collisions_owed(&self) -> usize {
        let tally = self.crowd.tally();
        (0.5 * (self.wanted_hits * tally.marbles as f64 - tally.hits as f64)).ceil() as usize
    }

    /// Whether the board is too full around this marble to look for a collision as it is placed.
    pub fn is_jammed(&self, marble: usize) -> bool {
        self.loads[marble] > JAMMED
    }

    /// A way for `marble` to arrive, from the lookup. The more `tries` have failed, the less its
    /// speed is held to the goal's force.
    pub fn arrival(
        &self,
        marble: usize,
        tries: usize,
        random: &mut Random,
    ) -> Option<(Flight, Guide)> {
        let target = &self.ending.targets()[self.ending.goals()[marble].target];
        (tries..tries + LANDING_TRIES).find_map(|tries| {
            let (chance, stray) = (random.random::<f64>(), STRAY.0 + STRAY.1 * tries as f64);
            let rank = match self.ranks[marble] {
                // Folded back at 0 and at 1, which keeps the ranks evenly spread.
                Some(rank) if stray < 1.0 => {
                    1.0 - (1.0 - (rank + stray * (2.0 * chance - 1.0)).abs()).abs()
                }
                _ => chance,
            };
            self.world.lookup.arrival(&self.world.board, target, rank, random)
        })
    }

    /// Makes `past` a fresh fall of the lookup onto its marble's target, followed back until it is
    /// released or something stops it. False if no fall was found that lands there.
    pub fn probe(
        &self,
        past: &mut Past,
        tries: usize,
        obstacles: &Obstacles,
        random: &mut Random,
    ) -> bool {
        let Some((flight, guide)) = self.arrival(past.marble, tries, random) else { return false };
        past.legs.clear();
        past.legs.push(Leg::first(flight));
        past.anchor = 0;
        self.world.follow(past, guide, obstacles);
        true
    }
}
