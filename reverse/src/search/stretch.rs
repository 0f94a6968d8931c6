//! One stretch of a scene, from its goals to lawful marbles: sweep, straighten, verify.

use std::cell::Cell;
use std::collections::BTreeSet;

use retrograde_core::{Finish, Marble, SolveSettings};

use super::aim::{Aim, BANDS};
use super::assemble::{self, obstacle};
use super::chance::Chance;
use super::route::Route;
use super::spacetime_index::FlightId;
use super::straightener::Straightener;
use super::sweep::{Leeway, Sweep};
use super::verify::faulty_flights;
use crate::error::SolveError;
use crate::random::{Purpose, stream};
use crate::refine::path::ContactPath;
use crate::trace::Problem;
use crate::trace::to_bins::{BelowKeys, ToBins};
use crate::trace::to_release::{ToRelease, World};
use crate::tuning::{
    BEND, BEND_SHRINK, CLOSE_PEGS, CROWDED_FORMATION, FINALE_BEND, FINALE_HITS, LEAST_HITS, PACKED,
    PACKED_HITS, REPAIRS, SHARE_BELOW, STRAIGHTENED_SWEEPS, STRAIGHTENINGS, TORRENT,
};

/// Goals that are close in time, the latest first. No collision joins two stretches.
#[derive(Clone)]
pub(super) struct Stretch<'a> {
    pub world: &'a World<'a>,
    pub settings: &'a SolveSettings,
    /// The part of the tolerance that is left once rounding has had its share.
    pub tolerance: f64,
    pub number: usize,
    pub goals: Vec<usize>,
    /// Marbles of other stretches that are in the air at the same time.
    pub fixed: Vec<&'a Marble>,
}

/// What comes of one attempt at a stretch.
enum Outcome {
    Found(Vec<Marble>),
    /// `stranded` are the goals whose marbles found no route from their keys to their bins.
    Failed {
        stranded: Vec<usize>,
    },
}

impl<'a> Stretch<'a> {
    /// The goals that have none of the `found` marbles, for a try among those in another `world`.
    pub fn left_over(mut self, found: &'a [Marble], world: &'a World<'a>) -> Self {
        let met: BTreeSet<_> = found.iter().filter_map(|marble| marble.goal).collect();
        self.goals.retain(|goal| !met.contains(goal));
        self.fixed.extend(found);
        Self { world, ..self }
    }

    /// The time of its latest goal, from which its own times are counted so that they keep their
    /// digits.
    fn origin(&self) -> f64 {
        self.world.ending.goals()[self.goals[0]].time
    }

    /// Its goals a second, over the time that its marbles are in the air.
    fn rate(&self) -> f64 {
        let earliest = self.world.ending.goals()[self.goals[self.goals.len() - 1]].time;
        self.goals.len() as f64 / (self.origin() - earliest + self.world.lookup.mean_fall)
    }

    /// A marble for each goal that can have one.
    pub fn solve(
        mut self,
        mut go_on: impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<Vec<Marble>, SolveError> {
        let mut attempt = 0;
        while !self.goals.is_empty() {
            match self.attempt(attempt, &mut go_on)? {
                Outcome::Found(mut marbles) => {
                    marbles.iter_mut().for_each(|marble| self.retime(marble));
                    return Ok(marbles);
                }
                // A marble that finds no bin has shaped the others' pasts, so all start again.
                Outcome::Failed { stranded } => {
                    self.goals.retain(|goal| attempt == 0 || !stranded.contains(goal));
                }
            }
            attempt += 1;
        }
        Ok(Vec::new())
    }

    /// Moves a marble from the stretch's own time to that of the goals.
    fn retime(&self, marble: &mut Marble) {
        let falls_on = marble.end > marble.arrival;
        assemble::delay(marble, self.origin());
        let goal = marble.goal.map(|goal| self.world.ending.goals()[goal]);
        marble.arrival = goal.map_or(marble.arrival, |goal| goal.time);
        marble.end = if falls_on { marble.end } else { marble.arrival };
    }

    /// Sweeps back from the goals. Wherever the result cannot be made lawful, the marbles are sent
    /// another way, and the sweep settles again.
    fn attempt(
        &self,
        attempt: usize,
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<Outcome, SolveError> {
        let (world, origin, leeway) = (self.world, self.origin(), self.leeway(attempt));
        let mut random = stream(self.settings.seed, Purpose::Place, self.number, attempt);
        let Chance { mut hits, shares, mean_fall } = Chance::of(world, &self.goals, &mut random);
        let natural = hits.iter().sum::<f64>() / hits.len() as f64;
        let (limit, short) = (self.limit(natural), (LEAST_HITS - natural).max(0.0));
        // The shallow field over open bins has too few bounces to steer marbles out of a collision.
        let is_steered = world.below_keys.as_ref().is_some_and(|below| below.open.is_none());
        let share_below = if is_steered { SHARE_BELOW } else { 0.0 };
        let share_above = 1.0 - share_below;
        hits.iter_mut().for_each(|hits| *hits = share_above * limit.unwrap_or(*hits + short));
        let start_times =
            self.goals.iter().map(|&goal| origin - world.ending.goals()[goal].time).collect();
        let back = if world.whole_falls { Leeway::None } else { leeway };
        let problem = ToRelease { world, goals: &self.goals, start_times, mean_fall };
        let aim = Aim::new(&problem, &hits, shares, limit.is_some());
        let mut sweep = Sweep::new(&problem, self.obstacles(&problem), back, aim, random);

        let to_bins = world.below_keys.as_ref().map(|below| self.problem_below(below));
        let mut onward = to_bins.as_ref().map(|problem| {
            let hits = vec![share_below * limit.unwrap_or(0.0); self.goals.len()];
            let aim = Aim::new(problem, &hits, [0.0; BANDS], true);
            let random = stream(self.settings.seed, Purpose::Onward, self.number, attempt);
            Sweep::new(problem, self.obstacles(problem), leeway, aim, random)
        });

        let (mut straightener, mut stranded) = (Straightener::default(), Vec::new());
        for _ in 0..REPAIRS {
            let (above, places) =
                assemble::forwards(sweep.run(go_on)?, world.board.physics().gravity);
            let goals: Vec<_> = places.iter().map(|&place| self.goals[place]).collect();
            let arrivals: Vec<_> = above.iter().map(|path| path.flights.len() - 1).collect();
            let whole = match &mut onward {
                Some(onward) => onward.carry_on((&above, &places), go_on)?,
                None => Ok(above),
            };
            stranded =
                whole.as_ref().err().into_iter().flatten().map(|id| goals[id.marble]).collect();
            let found =
                whole.and_then(|paths| self.lawful(&paths, &goals, leeway, &mut straightener));
            match found {
                Ok(paths) => return Ok(Outcome::Found(self.marbles(&paths, &goals))),
                Err(faulty) => {
                    for FlightId { marble, flight } in faulty {
                        let (place, arrival) = (places[marble], arrivals[marble]);
                        match onward.as_mut().filter(|_| flight > arrival) {
                            Some(onward) => onward.reroute(FlightId {
                                marble: onward.number_of(place),
                                flight: flight - arrival,
                            }),
                            None => {
                                sweep.reroute(FlightId { marble: place, flight: arrival - flight })
                            }
                        }
                    }
                }
            }
        }
        Ok(Outcome::Failed { stranded })
    }

    /// The marbles of other stretches, for a problem to keep clear of.
    fn obstacles(&self, problem: &impl Problem) -> Vec<Route> {
        self.fixed.iter().map(|marble| obstacle(marble, self.origin(), problem)).collect()
    }

    /// The problem from the keys to the bins, with no arrival known yet.
    fn problem_below<'b>(&self, below: &'b BelowKeys) -> ToBins<'b> {
        let goals = self.goals.iter().rev();
        let time = |&goal: &usize| self.world.ending.goals()[goal].time - self.origin();
        ToBins {
            below,
            origin: self.origin(),
            arrivals: vec![Cell::new(None); self.goals.len()],
            start_times: goals.clone().map(time).collect(),
            bins: goals.map(|&goal| below.bin_of[goal]).collect(),
        }
    }

    /// The largest bend of the first attempt. Straightening moves a long flight further, so it is
    /// slighter where pegs are far apart, or where the drop from them is more than their own height.
    fn first_bend(&self) -> f64 {
        let (ending, board) = (self.world.ending, self.world.ending.board());
        let closeness = CLOSE_PEGS * board.physics().marble_radius / board.peg_spacing();
        let among_pegs = BEND * (closeness * closeness).min(1.0);
        let (low, high) = board.peg_heights();
        let (height, drop) = (high - low + board.peg_spacing(), low - ending.lowest());
        match ending.finish() {
            Finish::Finale { .. } => FINALE_BEND,
            Finish::Formation => among_pegs * height / drop.max(height),
            _ => among_pegs,
        }
    }

    /// Bends are slighter each time that they could not be straightened. In the end they are within
    /// the tolerance, and need not be.
    fn leeway(&self, attempt: usize) -> Leeway {
        let is_finale = self.world.below_keys.is_some();
        let bend = (0..attempt).fold(self.first_bend(), |bend, _| bend * BEND_SHRINK);
        if self.world.whole_falls && !is_finale {
            Leeway::None
        } else if self.world.board.is_exact()
            || attempt >= STRAIGHTENED_SWEEPS
            || (bend <= self.tolerance && !is_finale)
        {
            Leeway::Kept(self.tolerance)
        } else {
            Leeway::Straightened(bend)
        }
    }

    /// The most hits a marble, if chance, which gives the `natural` ones, may not have its way.
    fn limit(&self, natural: f64) -> Option<f64> {
        let is_plain = self.world.whole_falls || self.world.board.is_exact();
        let asked = if is_plain { Some(0.0) } else { self.settings.collisions };
        match self.world.ending.finish() {
            Finish::Finale { .. } => Some(asked.unwrap_or(FINALE_HITS).min(FINALE_HITS)),
            Finish::Rebound => asked.or((self.rate() > TORRENT).then_some(LEAST_HITS)),
            Finish::Formation => asked.or((natural > CROWDED_FORMATION).then_some(0.0)),
            _ => asked.or((natural > PACKED).then_some(PACKED_HITS)),
        }
    }

    /// `paths` with no more bend than may be kept, or else the flights that are at fault. Where
    /// straightening moves a flight into something, that flight is first held still.
    fn lawful(
        &self,
        paths: &[ContactPath],
        goals: &[usize],
        leeway: Leeway,
        straightener: &mut Straightener,
    ) -> Result<Vec<ContactPath>, Vec<FlightId>> {
        if !matches!(leeway, Leeway::Straightened(_)) {
            return Ok(paths.to_vec());
        }
        let mut faulty = Vec::new();
        for _ in 0..STRAIGHTENINGS {
            let physics = self.world.ending.board().physics();
            let (straight, unconverged) = straightener.straighten(paths, goals, physics);
            let marbles = self.marbles(&straight, goals);
            faulty = faulty_flights(self.world, &marbles, &self.fixed, self.origin());
            faulty.extend(unconverged);
            if faulty.is_empty() {
                return Ok(straight);
            }
            faulty.iter().for_each(|id| straightener.hold_still(goals[id.marble], id.flight));
        }
        Err(faulty)
    }

    /// The marbles of `paths`, in the stretch's own time.
    fn marbles(&self, paths: &[ContactPath], goals: &[usize]) -> Vec<Marble> {
        let ending = self.world.ending;
        let marble = |(path, &goal): (&ContactPath, &usize)| {
            let mut marble = Marble::default();
            marble.flights.clone_from(&path.flights);
            marble.goal = Some(goal);
            marble.target = ending.goals()[goal].target;
            marble.arrival = ending.goals()[goal].time - self.origin();
            marble.end = marble.arrival;
            if let Some((below, last)) = self.world.below_keys.as_ref().zip(path.flights.last()) {
                let gravity = ending.board().physics().gravity;
                marble.end = last.time + last.descent_to(below.mouths, gravity).unwrap_or(0.0);
                let bin = match below.open {
                    Some(_) => below.bin_at(last.at(marble.end, gravity).position.x),
                    None => below.bin_of[goal],
                };
                marble.bin = Some(ending.targets().len() + bin);
            }
            marble
        };
        paths.iter().zip(goals).map(marble).collect()
    }
}
