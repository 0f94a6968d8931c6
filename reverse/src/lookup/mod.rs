//! The lookup: many forward falls through the real board, from its real spouts.
//!
//! It supplies ways to land on each target, whole pasts for marbles that meet nothing, and what a
//! backward path must be like if it is to lead to a release.

mod fall;
mod landing;
mod regions;
mod viability;

pub(crate) use fall::{fastest_release, random_release};
pub(crate) use landing::Guide;
pub(crate) use viability::Contact;

use rand::RngExt;
use rayon::prelude::*;
use retrograde_core::{Board, Ending, Progress, Target, Vec2};

use self::fall::{Fall, FallEnd, is_uniform};
use self::landing::Landings;
use self::regions::Regions;
use self::viability::Viability;
use crate::error::SolveError;
use crate::random::{Purpose, stream};
use crate::tuning::{
    ENOUGH_LANDINGS, FALL_BATCH, LEAST_FALLS, LEAST_PASSING, LONGEST_FALL, LOOKUP_FLIGHTS,
    MOST_FALLS, SPLIT_ROUNDS, SPLITS, TRAPPED,
};

#[derive(Debug)]
pub(crate) struct Lookup {
    pub regions: Regions,
    pub viability: Viability,
    /// The mean seconds from release to the targets, and between two bounces.
    pub mean_fall: f64,
    pub mean_flight: f64,
    pub landings: Landings,
    /// The height down to which its falls are followed: just above the targets and any dividers.
    pub ground: f64,
}

/// Makes the lookup's falls.
struct Sampler<'a> {
    board: &'a Board,
    seed: u64,
    end: FallEnd,
    progress: &'a Progress,
}

impl Sampler<'_> {
    fn landing(&self, fall: &Fall) -> f64 {
        let (exit, gravity) = (fall.exit(), self.board.physics().gravity);
        exit.position.x + exit.velocity.x * exit.descent_to(self.end.below, gravity).unwrap_or(0.0)
    }

    /// Falls from random releases, until there are enough.
    fn natural_falls(&mut self) -> Result<Vec<Fall>, SolveError> {
        let copies = if is_uniform(self.board) { 2 } else { 1 };
        let (mut falls, mut flights) = (Vec::new(), 0);
        for batch in 0..MOST_FALLS / FALL_BATCH {
            crate::error::go_on(self.progress, 0.0)?;
            let simulate = |index| {
                let mut random = stream(self.seed, Purpose::Sample, index, batch);
                let release = random_release(self.board, f64::INFINITY, &mut random);
                Fall::from(release, self.board, self.end)
            };
            let mut stuck = Vec::new();
            for outcome in (0..FALL_BATCH).into_par_iter().map(simulate).collect::<Vec<_>>() {
                flights += outcome.as_ref().map_or(0, |fall| fall.flights.len());
                outcome.map(|fall| falls.push(fall)).unwrap_or_else(|place| stuck.push(place));
            }
            if batch == 0 {
                if stuck.len() as f64 > (1.0 - LEAST_PASSING) * FALL_BATCH as f64 {
                    return Err(self.sticking(&stuck));
                }
                let mut lengths: Vec<_> = falls.iter().map(|it: &Fall| it.flights.len()).collect();
                lengths.sort_unstable();
                self.end.most_hits = LONGEST_FALL.min(TRAPPED * lengths[lengths.len() / 2]);
            }
            if flights * copies >= LOOKUP_FLIGHTS && falls.len() * copies >= LEAST_FALLS {
                break;
            }
        }
        Ok(falls)
    }

    /// Names the place where most of the marbles that stuck did so.
    fn sticking(&self, places: &[Vec2]) -> SolveError {
        let reach = self.board.peg_spacing();
        let around = |at: Vec2| places.iter().filter(move |other| (*other - at).norm() < reach);
        let densest = places.iter().max_by_key(|&&at| around(at).count());
        // Those that stick on a slope were on their way to the bottom of it.
        let lowest = densest.and_then(|&at| around(at).min_by(|a, b| a.y.total_cmp(&b.y)));
        match lowest.filter(|_| !self.board.is_lattice()) {
            Some(at) => SolveError::Stuck { x: at.x, y: at.y },
            None => SolveError::Impassable,
        }
    }

    /// More falls towards the targets that few reach, each split off one that lands nearest.
    fn split_falls(&self, natural: &[Fall], targets: &[Target]) -> Result<Vec<Fall>, SolveError> {
        let mut split = Vec::new();
        for round in 0..SPLIT_ROUNDS {
            crate::error::go_on(self.progress, 0.0)?;
            let mut falls: Vec<_> =
                natural.iter().chain(&split).map(|fall| (self.landing(fall), fall)).collect();
            falls.sort_by(|a, b| a.0.total_cmp(&b.0));
            let towards = |(index, target): (usize, &Target)| {
                let (middle, reach) = landing::window(self.board, target);
                let [first, at, last] = [-reach, 0.0, reach]
                    .map(|side| falls.partition_point(|fall| fall.0 < middle + side));
                let tries = if last - first < ENOUGH_LANDINGS { SPLITS } else { 0 };
                let near = at.saturating_sub(ENOUGH_LANDINGS / 4)
                    ..falls.len().min(at + ENOUGH_LANDINGS / 4);
                let miss = |x: f64| ((x - middle).abs() - reach).max(0.0);
                let mut random = stream(self.seed, Purpose::Split, index, round);
                let mut try_one = || {
                    let (x, parent) = falls[random.random_range(near.clone())];
                    let child = parent.split(self.board, self.end, &mut random)?;
                    let lands = self.landing(&child);
                    // One that lands where its parent does has not gone its own way.
                    let is_new = (lands - x).abs() > self.board.physics().marble_radius;
                    (is_new && miss(lands) <= miss(x)).then_some(child)
                };
                (0..tries).filter_map(|_| try_one()).collect::<Vec<_>>()
            };
            let found: Vec<_> = targets.par_iter().enumerate().flat_map_iter(towards).collect();
            if found.is_empty() {
                break;
            }
            split.extend(found);
        }
        Ok(split)
    }
}

/// Targets that stand for all those with a goal, no two of them within a marble's width.
fn spread_targets(ending: &Ending) -> Vec<Target> {
    let mut targets: Vec<_> =
        ending.goals().iter().map(|goal| ending.targets()[goal.target]).collect();
    targets.sort_by(|a, b| a.left.total_cmp(&b.left));
    targets.dedup_by(|next, kept| {
        next.left - kept.left < 2.0 * ending.board().physics().marble_radius
    });
    targets
}

impl Lookup {
    pub fn build(ending: &Ending, seed: u64, progress: &Progress) -> Result<Self, SolveError> {
        let (board, physics) = (ending.board(), ending.board().physics());
        let below = (ending.span().2 + 2.1 * physics.marble_radius).min(board.peg_heights().0);
        let end = FallEnd { below, most_hits: LONGEST_FALL };
        let mut sampler = Sampler { board, seed, end, progress };
        let natural = sampler.natural_falls()?;
        let targets = if is_uniform(board) { Vec::new() } else { spread_targets(ending) };
        let split = sampler.split_falls(&natural, &targets)?;

        let landing = |fall: &Fall| sampler.landing(fall);
        let duration = |exit: &retrograde_core::Flight| {
            exit.time + exit.descent_to(ending.lowest(), physics.gravity).unwrap_or(0.0)
        };
        let seconds: f64 = natural.iter().map(Fall::exit).map(duration).sum();
        let flights: usize = natural.iter().map(|fall| fall.flights.len()).sum();
        let mean_flight = seconds / flights as f64;
        let regions = Regions::new(board, &natural, mean_flight, ending.lowest());
        let bounces = natural.iter().flat_map(|fall| fall.hits.iter().zip(&fall.flights[1..]));
        let viability = Viability::new(
            bounces.map(|(hit, after)| Contact {
                region: regions.index(after.position),
                normal: hit.normal,
                closing: -after.velocity * regions.at(after.position).per_speed,
            }),
            regions.count(),
        );
        let landings = Landings::new(natural.iter().chain(&split), landing, physics.gravity);
        Ok(Self {
            regions,
            viability,
            mean_fall: seconds / natural.len() as f64,
            mean_flight,
            landings,
            ground: below,
        })
    }

    /// Refuses an ending that has a goal near which no fall lands.
    pub fn check_reach(&self, ending: &Ending) -> Result<(), SolveError> {
        let mut targets: Vec<_> = ending.goals().iter().map(|goal| goal.target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets.retain(|&target| !self.landings.reach(ending.board(), &ending.targets()[target]));
        if targets.is_empty() { Ok(()) } else { Err(SolveError::OutOfReach { targets }) }
    }
}
