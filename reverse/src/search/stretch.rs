//! One stretch of a scene, from its constraints to lawful marbles: route, collide, straighten, repair.

use retrograde_core::{Marble, Method, SolveSettings};

use super::assemble::{self, obstacle};
use super::collide::add_collisions;
use super::crowd::Route;
use super::quota::Quota;
use super::spacetime_index::FlightId;
use super::sweep::{GoOn, Sweep};
use super::verify::faulty_flights;
use crate::error::SolveError;
use crate::random::{Purpose, stream};
use crate::refine::path::ContactPath;
use crate::refine::straighten_all;
use crate::trace::Problem;
use crate::trace::constraints::Constraints;
use crate::trace::to_bins::{ToBins, bin_at};
use crate::trace::to_release::ToRelease;
use crate::trace::traced_flight::TracedFlight;
use crate::trace::world::World;
use crate::tuning::{FILLERS, LAG, TOP_UPS};

/// The share of the work that finding the first routes stands for, and that collisions do.
const ROUTING_SHARE: f64 = 0.1;
const COLLIDING_SHARE: f64 = 0.8;

/// Marbles that are close in time, the latest first. No collision joins two stretches.
pub(super) struct Stretch<'a> {
    pub world: &'a World<'a>,
    pub settings: &'a SolveSettings,
    pub number: usize,
    pub marbles: &'a [Constraints],
    /// Marbles of other stretches that are in the air at the same time.
    pub fixed: Vec<&'a Marble>,
}

/// The routes of a stretch. Both sweeps number its marbles alike.
struct Sweeps<'a> {
    /// From the targets back to the releases.
    above: Sweep<ToRelease<'a>>,
    /// In a finale, on to the bins.
    below: Option<Sweep<ToBins<'a>>>,
}

impl Sweeps<'_> {
    /// Finishes the routes of every marble that can have them.
    ///
    /// In a finale each goes on from its strike, and one that finds no way to a bin strikes again.
    fn route_all(&mut self, marbles: &[Constraints], go_on: GoOn) -> Result<(), SolveError> {
        loop {
            self.above.route_all(go_on)?;
            let Self { above, below: Some(below) } = self else { return Ok(()) };
            let playing = (0..marbles.len()).filter(|&marble| marbles[marble].goal.is_some());
            for marble in playing.clone() {
                let strike =
                    above.crowd.routes()[marble].flights.first().map(|it| it.launch.reversed());
                below.start_as(marble, strike.map(|strike| TracedFlight::starting(strike, None)));
            }
            below.route_all(go_on)?;
            let stranded: Vec<_> = playing
                .filter(|&it| below.is_given(it) && !below.crowd.routes()[it].is_finished)
                .collect();
            if stranded.is_empty() {
                return Ok(());
            }
            stranded.into_iter().for_each(|marble| above.reject(FlightId { marble, flight: 0 }));
        }
    }

    /// Adds collisions above the targets: so many hits a marble if any are `asked` for, or else chance's.
    fn collide_above(
        &mut self,
        asked: Option<f64>,
        may_bend: impl Fn(usize) -> bool,
        go_on: GoOn,
    ) -> Result<bool, SolveError> {
        let ending = self.above.problem.world.ending;
        let floor = ending.lowest() + ending.board().physics().marble_radius;
        let quota = Quota::new(&mut self.above, (ending.board(), floor), asked);
        add_collisions(&mut self.above, quota, may_bend, go_on)
    }

    /// The same under a finale's keys.
    fn collide_below(
        &mut self,
        asked: Option<f64>,
        may_bend: impl Fn(usize) -> bool,
        go_on: GoOn,
    ) -> Result<bool, SolveError> {
        let Some(below) = &mut self.below else { return Ok(false) };
        let field = below.problem.below;
        let mut quota = Quota::new(below, (&field.board.real, field.mouths), asked);
        let mut above: Vec<_> = self.above.crowd.routes().iter().map(Route::hits).collect();
        above.sort_unstable();
        quota.had = asked.map_or(above[above.len() / 2] as f64, |_| 0.0);
        add_collisions(below, quota, may_bend, go_on)
    }

    /// Each marble's hits on others in the last sweep.
    fn hits(&self) -> Vec<usize> {
        let routes = self.below.as_ref().map_or(self.above.crowd.routes(), |it| it.crowd.routes());
        routes.iter().map(Route::hits).collect()
    }

    fn paths(&self) -> Vec<ContactPath> {
        let below = self.below.as_ref().map_or(&[][..], |below| below.crowd.routes());
        let gravity = self.above.problem.board().physics().gravity;
        assemble::forwards(self.above.crowd.routes(), below, gravity)
    }

    /// Makes each marble look for another way than the first `faulty` flight of its path.
    fn reroute(&mut self, mut faulty: Vec<FlightId>) {
        faulty.sort_unstable();
        faulty.dedup_by_key(|id| id.marble);
        let lengths: Vec<_> = self.above.crowd.routes().iter().map(|it| it.flights.len()).collect();
        for FlightId { marble, flight } in faulty {
            let arrival = lengths[marble].saturating_sub(1);
            let id = FlightId { marble, flight: flight.abs_diff(arrival) };
            match &mut self.below {
                Some(below) if lengths[marble] == 0 || flight >= arrival + LAG => below.reroute(id),
                // Only another strike changes the first flights below a key.
                _ if flight > arrival => self.above.reroute(FlightId { marble, flight: 0 }),
                _ => self.above.reroute(id),
            }
        }
    }
}

impl Stretch<'_> {
    /// The latest of its times, from which they are all counted so that they keep their digits.
    fn origin(&self) -> f64 {
        self.marbles[0].time
    }

    /// The marble that meets each of its constraints, if one can.
    pub fn solve(&self, go_on: GoOn) -> Result<Vec<Option<Marble>>, SolveError> {
        let (&Self { world, marbles, .. }, origin) = (self, self.origin());
        let mut sweeps = Sweeps {
            above: self.sweep(ToRelease { world, marbles, origin }, Purpose::Place),
            below: ToBins::new(world, marbles, origin).map(|it| self.sweep(it, Purpose::Onward)),
        };
        let is_plain = world.board.is_exact() || self.settings.method == Method::Samples;
        let asked = if is_plain { Some(0.0) } else { self.settings.collisions };
        // A finale's two sweeps share the work, and any hits that are asked for.
        let share = if sweeps.below.is_some() { 0.5 } else { 1.0 };
        sweeps.above.route_all(&mut |done| go_on(ROUTING_SHARE * done))?;
        let mut report = |done: f64| go_on(ROUTING_SHARE + COLLIDING_SHARE * done);
        let mut is_short =
            sweeps.collide_above(asked.map(|hits| share * hits), |_| true, &mut |done| {
                report(share * done)
            })?;
        sweeps.route_all(marbles, &mut |_| report(share))?;

        // Silent marbles come after those that play, which have less choice. A collision sends its marbles to
        // other bins, so a few wait until the end, and leave room for that.
        let silent: Vec<_> = (0..marbles.len()).filter(|&it| marbles[it].goal.is_none()).collect();
        let (fillers, others) = (
            silent.chunks(FILLERS).map(|it| it[0]),
            silent.chunks(FILLERS).flat_map(|it| &it[1..]),
        );
        if let Some(below) = &mut sweeps.below {
            others.for_each(|&marble| below.let_in(marble));
            below.route_all(&mut |_| report(share))?;
        }
        let each_below = share * (1.0 + silent.len() as f64 / marbles.len() as f64);
        is_short |=
            sweeps.collide_below(asked.map(|hits| each_below * hits), |_| true, &mut |done| {
                report(share + share * done)
            })?;

        // A repair undoes all the collisions that follow from it. Where few can be spared, the marbles that
        // lose any try again.
        let mut before = sweeps.hits();
        let mut found = self.make_lawful(&mut sweeps, go_on)?;
        for _ in 0..if is_short && asked.is_none() { TOP_UPS } else { 0 } {
            let has_lost: Vec<_> =
                sweeps.hits().iter().zip(before).map(|(&now, before)| now < before).collect();
            if !has_lost.contains(&true) {
                break;
            }
            match sweeps.below {
                Some(_) => sweeps.collide_below(None, |it| has_lost[it], &mut |_| go_on(0.0))?,
                None => sweeps.collide_above(None, |it| has_lost[it], &mut |_| go_on(0.0))?,
            };
            before = sweeps.hits();
            found = self.make_lawful(&mut sweeps, go_on)?;
        }
        if let Some(below) = sweeps.below.as_mut().filter(|_| !silent.is_empty()) {
            fillers.for_each(|marble| below.let_in(marble));
            found = self.make_lawful(&mut sweeps, go_on)?;
        }
        let retimed = |(marble, it): (Option<_>, _)| Some(self.retimed(marble?, it));
        Ok(found.into_iter().zip(marbles).map(retimed).collect())
    }

    /// Finishes the routes, straightens them, and routes again what is then at fault, until nothing is.
    fn make_lawful(
        &self,
        sweeps: &mut Sweeps,
        go_on: GoOn,
    ) -> Result<Vec<Option<Marble>>, SolveError> {
        let (&Self { world, marbles, .. }, origin) = (self, self.origin());
        // Each round counts a failure against some marble, and a marble has only so many.
        loop {
            sweeps.route_all(marbles, &mut |_| go_on(0.0))?;
            let (mut paths, physics) = (sweeps.paths(), world.ending.board().physics());
            let mut faulty: Vec<_> = straighten_all(&mut paths, physics)
                .into_iter()
                .map(|(marble, flight)| FlightId { marble, flight })
                .collect();
            let found: Vec<_> = paths.into_iter().zip(marbles).map(|it| self.marble(it)).collect();
            if faulty.is_empty() && !world.board.is_exact() {
                faulty = faulty_flights(world, &found, &self.fixed, origin);
            }
            if faulty.is_empty() {
                return Ok(found);
            }
            sweeps.reroute(faulty);
        }
    }

    /// A sweep that keeps clear of the marbles of other stretches. Silent marbles take no part yet.
    fn sweep<P: Problem>(&self, problem: P, purpose: Purpose) -> Sweep<P> {
        let fixed =
            self.fixed.iter().map(|marble| obstacle(marble, self.origin(), &problem)).collect();
        let random = stream(self.settings.seed, purpose, self.number, 0);
        let mut sweep = Sweep::new(problem, self.marbles.len(), fixed, random);
        let silent = (0..self.marbles.len()).filter(|&marble| self.marbles[marble].goal.is_none());
        silent.for_each(|marble| sweep.start_as(marble, None));
        sweep
    }

    /// The marble that takes a `path`, in the stretch's own time. `None` if the path has no flights.
    fn marble(&self, (path, constraints): (ContactPath, &Constraints)) -> Option<Marble> {
        let (ending, last) = (self.world.ending, *path.flights.last()?);
        let mut marble = Marble::default();
        (marble.flights, marble.goal) = (path.flights, constraints.goal);
        marble.arrival = constraints.time - self.origin();
        marble.end = marble.arrival;
        if let Some(below) = &self.world.below_keys {
            let gravity = below.board.physics().gravity;
            let entry = last.after(last.descent_to(below.mouths, gravity).unwrap_or(0.0), gravity);
            marble.end = entry.time;
            marble.bin = Some(ending.targets().len() + bin_at(entry.position.x, below.bins));
        }
        match constraints.goal {
            Some(goal) => marble.target = ending.goals()[goal].target,
            None => (marble.target, marble.arrival) = (marble.bin.take()?, marble.end),
        }
        Some(marble)
    }

    /// A marble of the stretch's own time, moved to that of the goals. Rounding leaves its goal's time exact.
    fn retimed(&self, mut marble: Marble, constraints: &Constraints) -> Marble {
        assemble::delay(&mut marble, self.origin());
        marble.arrival = marble.goal.map_or(marble.arrival, |_| constraints.time);
        marble.end = marble.bin.map_or(marble.arrival, |_| marble.end);
        marble
    }
}
