//! The state of a solve: the goals, and the crowd of marbles that meets them so far.

use rand::RngExt;
use retrograde_core::{Ending, Flight, Goal};

use crate::crowd::Crowd;
use crate::leg::{Leg, Past};
use crate::lookup::Guide;
use crate::random::{Purpose, Random, stream};
use crate::trace::{Company, World};

/// How far either way a landing's rank in speed may stray from its goal's rank in force, at first
/// and for each failed try.
const STRAY: (f64, f64) = (0.15, 0.002);

/// Falls that are tried for one that lands on a target. A bin's mouth takes about one in twenty.
const LANDING_TRIES: usize = 400;

pub(crate) struct Search<'a> {
    pub ending: &'a Ending,
    pub world: World,
    pub crowd: Crowd<'a>,
    pub seed: u64,
    /// For each goal, how hard it should land beside the others, from 0 to 1.
    ranks: Vec<Option<f64>>,
}

/// Each goal's rank in force. Ties share out their ranks at random, so that all the landings
/// together are as fast as chance would make them.
fn ranks(goals: &[Goal], seed: u64) -> Vec<Option<f64>> {
    let mut forces: Vec<_> = goals.iter().filter_map(|goal| goal.force).collect();
    forces.sort_by(f64::total_cmp);
    let mut random = stream(seed, Purpose::Rank, 0, 0);
    let rank = |force: f64| {
        let below = forces.partition_point(|&other| other < force);
        let equal = forces.partition_point(|&other| other <= force) - below;
        (equal < forces.len())
            .then(|| (below as f64 + equal as f64 * random.random::<f64>()) / forces.len() as f64)
    };
    let mut rank = rank;
    goals.iter().map(|goal| goal.force.and_then(&mut rank)).collect()
}

impl<'a> Search<'a> {
    pub fn new(ending: &'a Ending, world: World, seed: u64) -> Self {
        let bottom = ending.targets().iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
        let crowd = Crowd::new(ending.board(), ending.goals(), bottom, &world.lookup);
        Self { ending, world, crowd, seed, ranks: ranks(ending.goals(), seed) }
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
        company: &Company,
        random: &mut Random,
    ) -> bool {
        let Some((flight, guide)) = self.arrival(past.marble, tries, random) else { return false };
        past.legs.clear();
        past.legs.push(Leg::first(flight));
        past.anchor = 0;
        self.world.follow(past, guide, company);
        true
    }
}
