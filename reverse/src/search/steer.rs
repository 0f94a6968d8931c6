//! Steering by chaos.
//!
//! Each bounce multiplies a small change several times over. A slight bend, a few bounces before a
//! marble's trouble, therefore gives it another way past that point. Some bends are tried, and the
//! best is kept. If none gets past, the cause lies earlier, and the marble is set further back.

use rand::RngExt;

use super::bend::Change;
use super::events::Happening;
use super::spacetime_index::LegId;
use super::sweep::{Leeway, Sweep};
use super::way::reached;
use crate::trace::Course;
use crate::tuning::{
    LEAST_PROGRESS, LOOKAHEAD, MOST_HIT_WORTH, REROUTE, REVIEW_EVERY, SETBACK, SETBACK_GROWTH,
    TRIES, WHOLE_FALL_TRIES,
};

impl<'a, C: Course> Sweep<'a, C> {
    /// Gets the leg `id` past its trouble at `time`, or sets its marble back, or gives it up.
    pub fn mend(&mut self, id: LegId, time: f64, happening: Happening) {
        let id = LegId { leg: self.ways[id.marble].leg_behind(id.leg), ..id };
        let (trouble, flight) = (&mut self.troubles[id.marble], self.course.mean_flight());
        trouble.count_mend(time, flight);
        if trouble.is_spent(self.strain) {
            return self.force(LegId { leg: 0, ..id }, None);
        }
        let from = time.max(self.course.start_times()[id.marble]);
        let (until, tries) = match self.leeway {
            _ if trouble.is_circling() => (from, 0),
            Leeway::None => (f64::MAX, WHOLE_FALL_TRIES),
            _ => (from + LOOKAHEAD * flight, TRIES),
        };
        match self.best_change(id, until, tries, f64::NEG_INFINITY) {
            Some((retrace, merit)) if merit.life > from + LEAST_PROGRESS * flight => {
                return self.commit(retrace, from);
            }
            other => self.spare.extend(other.map(|(retrace, _)| retrace)),
        }

        self.troubles[id.marble].count_setback();
        let further = SETBACK_GROWTH * f64::from(self.troubles[id.marble].setbacks);
        match self.change(id, SETBACK.start..SETBACK.end + further) {
            Some(change) => self.force(change.at, Some(change)),
            None => self.events.push(time, happening),
        }
    }

    /// Sends a marble another way, from well before the leg `id` on.
    pub fn reroute(&mut self, id: LegId) {
        let tries = if id.leg < self.ways[id.marble].legs.len() { TRIES } else { 0 };
        if let Some(change) = (0..tries).find_map(|_| self.change(id, REROUTE)) {
            self.force(change.at, Some(change));
        }
    }

    /// Takes a marble out, so that the next run starts it from nothing.
    pub fn restart(&mut self, marble: usize) {
        if !self.ways[marble].legs.is_empty() {
            self.force(LegId { marble, leg: 0 }, None);
        }
        self.troubles[marble].forget();
    }

    /// Commits a change to the leg `at` whatever comes of it, and the sweep deals with that in turn.
    /// With no change, the marble is taken out.
    fn force(&mut self, at: LegId, change: Option<Change<'a>>) {
        let mut retrace = self.spare.pop().unwrap_or_default();
        reached(&self.ways, &[at], usize::MAX, &mut retrace.reached);
        let first = change.map(|change| (change.leg, change.guide));
        let leg = first.map(|(leg, _)| leg).or(self.ways[at.marble].legs.first().copied());
        retrace.start(&self.ways, first, self.course, &mut self.tracer);
        self.commit(retrace, leg.map_or(self.now, |leg| leg.flight.time));
    }

    /// Gives a marble its next review, some flights after `time`.
    pub fn plan_review(&mut self, marble: usize, time: f64) {
        let wait = REVIEW_EVERY * (0.5 + self.random.random::<f64>()) * self.course.mean_flight();
        let trouble = &mut self.troubles[marble];
        trouble.reviews += 1;
        trouble.settled = time;
        self.events.push(time + wait, Happening::Review(marble, trouble.reviews));
    }

    /// Looks for a better way on from `time`, if the marble's is unlikely or collisions are owed.
    pub fn review(&mut self, marble: usize, time: f64) {
        /// The share of a collision's worth that a seeking change must gain, so that it has made one.
        const SOUGHT: f64 = 0.75;
        let (until, way) = (time + LOOKAHEAD * self.course.mean_flight(), &self.ways[marble]);
        if self.leeway == Leeway::None || way.legs.last().is_none_or(|last| last.end < time) {
            return;
        }
        let leg = way.legs.partition_point(|leg| leg.end < until).min(way.legs.len() - 1);
        let is_doubtful = way.is_stuck && self.likelihood_now(marble, until) < 0.0;
        let worth = self.aim.worth(self.now, self.strain).usual;
        let seeks = self.aim.is_worth_seeking(self.now, self.strain)
            && !self.aim.has_share(way.hits())
            && self.random.random::<f64>() < worth / MOST_HIT_WORTH;
        self.plan_review(marble, time);
        if is_doubtful || seeks {
            let least = if is_doubtful { 0.0 } else { SOUGHT * worth };
            match self.best_change(LegId { marble, leg }, until, TRIES, least) {
                Some((retrace, merit)) if merit.life > until && merit.gain > least => {
                    self.commit(retrace, time)
                }
                other => self.spare.extend(other.map(|(retrace, _)| retrace)),
            }
        }
    }
}
