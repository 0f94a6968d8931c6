//! Steering by chaos.
//!
//! Each bounce multiplies a small change several times over. A slight bend, a few bounces before a
//! marble's trouble, therefore gives it another way past that point. Some bends are tried, and the
//! best is kept. If none gets past, the cause lies earlier, and the marble is set further back.

use rand::RngExt;

use super::bend::Change;
use super::events::Happening;
use super::route::reached;
use super::spacetime_index::FlightId;
use super::sweep::{Leeway, Sweep};
use crate::trace::Problem;
use crate::tuning::{
    LEAST_PROGRESS, LOOKAHEAD, MOST_HIT_WORTH, REROUTE, REVIEW_EVERY, SETBACK, SETBACK_GROWTH,
    TRIES, WHOLE_FALL_TRIES,
};

impl<'a, P: Problem> Sweep<'a, P> {
    /// Gets the flight `id` past its trouble at `time`, or sets its marble back, or gives it up.
    pub fn mend(&mut self, id: FlightId, time: f64, happening: Happening) {
        let id = FlightId { flight: self.routes[id.marble].flight_behind(id.flight), ..id };
        let (attempts, mean_flight) = (&mut self.attempts[id.marble], self.problem.mean_flight());
        attempts.count_mend(time, mean_flight);
        if attempts.is_spent(self.strain) {
            return self.force(FlightId { flight: 0, ..id }, None);
        }
        let from = time.max(self.problem.start_times()[id.marble]);
        let (until, tries) = match self.leeway {
            _ if attempts.is_circling() => (from, 0),
            Leeway::None => (f64::MAX, WHOLE_FALL_TRIES),
            _ => (from + LOOKAHEAD * mean_flight, TRIES),
        };
        match self.best_change(id, until, tries, f64::NEG_INFINITY) {
            Some((retrace, merit)) if merit.life > from + LEAST_PROGRESS * mean_flight => {
                return self.commit(retrace, from);
            }
            other => self.spare.extend(other.map(|(retrace, _)| retrace)),
        }

        self.attempts[id.marble].count_setback();
        let further = SETBACK_GROWTH * f64::from(self.attempts[id.marble].setbacks);
        match self.change(id, SETBACK.start..SETBACK.end + further) {
            Some(change) => self.force(change.at, Some(change)),
            None => self.events.push(time, happening),
        }
    }

    /// Sends a marble another way, from well before the flight `id` on.
    pub fn reroute(&mut self, id: FlightId) {
        let tries = if id.flight < self.routes[id.marble].flights.len() { TRIES } else { 0 };
        if let Some(change) = (0..tries).find_map(|_| self.change(id, REROUTE)) {
            self.force(change.at, Some(change));
        }
    }

    /// Takes a marble out, so that the next run starts it from nothing.
    pub fn restart(&mut self, marble: usize) {
        if !self.routes[marble].flights.is_empty() {
            self.force(FlightId { marble, flight: 0 }, None);
        }
        self.attempts[marble].forget();
    }

    /// Commits a change to the flight `at` whatever comes of it, and the sweep deals with that in turn.
    /// With no change, the marble is taken out.
    fn force(&mut self, at: FlightId, change: Option<Change<'a>>) {
        let mut retrace = self.spare.pop().unwrap_or_default();
        reached(&self.routes, &[at], usize::MAX, &mut retrace.reached);
        let first = change.map(|change| (change.flight, change.guide));
        let flight =
            first.map(|(flight, _)| flight).or(self.routes[at.marble].flights.first().copied());
        retrace.start(&self.routes, first, self.problem, &mut self.tracer);
        self.commit(retrace, flight.map_or(self.now, |flight| flight.launch.time));
    }

    /// Gives a marble its next review, some flights after `time`.
    pub fn plan_review(&mut self, marble: usize, time: f64) {
        let wait = REVIEW_EVERY * (0.5 + self.random.random::<f64>()) * self.problem.mean_flight();
        let attempts = &mut self.attempts[marble];
        attempts.reviews += 1;
        attempts.settled = time;
        self.events.push(time + wait, Happening::Review(marble, attempts.reviews));
    }

    /// Looks for a better route on from `time`, if the marble's is unlikely or collisions are owed.
    pub fn review(&mut self, marble: usize, time: f64) {
        /// The share of a collision's worth that a seeking change must gain, so that it has made one.
        const SOUGHT: f64 = 0.75;
        let (until, route) = (time + LOOKAHEAD * self.problem.mean_flight(), &self.routes[marble]);
        if self.leeway == Leeway::None || route.flights.last().is_none_or(|last| last.end < time) {
            return;
        }
        let flight =
            route.flights.partition_point(|flight| flight.end < until).min(route.flights.len() - 1);
        let is_doubtful = route.is_stuck && self.likelihood_now(marble, until) < 0.0;
        let worth = self.aim.worth(self.now, self.strain).usual;
        let seeks = self.aim.is_worth_seeking(self.now, self.strain)
            && !self.aim.has_share(route.hits())
            && self.random.random::<f64>() < worth / MOST_HIT_WORTH;
        self.plan_review(marble, time);
        if is_doubtful || seeks {
            let least = if is_doubtful { 0.0 } else { SOUGHT * worth };
            match self.best_change(FlightId { marble, flight }, until, TRIES, least) {
                Some((retrace, merit)) if merit.life > until && merit.gain > least => {
                    self.commit(retrace, time)
                }
                other => self.spare.extend(other.map(|(retrace, _)| retrace)),
            }
        }
    }
}
