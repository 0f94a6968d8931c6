//! Where collisions are made.
//!
//! Marbles that meet collide, so collisions come where and as often as chance brings them together.
//! They dodge instead if the touch is a graze, if they have had the hits that were asked for, or if
//! so many marbles would hang on each other that none could be steered. If that leaves the sweep
//! short of its aim, marbles are steered into others that they pass close by.

use rand::RngExt;

use super::events::Happening;
use super::route::reached;
use super::spacetime_index::FlightId;
use super::sweep::Sweep;
use crate::trace::Problem;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{
    FINISH_COST, MOST_ENTANGLED, MOST_UNDONE, PATIENCE, STEERING_LAG, TAIL_PATIENCE, UNDONE_COST,
    UNSTEERED_FLIGHTS,
};

/// What two marbles that meet should do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    /// Collide, at this time.
    Collide(f64),
    Dodge,
    /// Nothing: one is a tail, which will be cut short.
    Pass,
}

impl<P: Problem> Sweep<'_, P> {
    /// The flight from which a marble would be steered, were it in trouble on the flight `id`.
    fn steered_from(&self, id: FlightId) -> FlightId {
        let route = &self.routes[id.marble];
        let flight = route.flight_behind(id.flight).min(route.flights.len().saturating_sub(1));
        FlightId { flight: flight.saturating_sub(STEERING_LAG), ..id }
    }

    /// What is to be done when `flight`, which is or would be `own`, meets the `other`.
    pub fn verdict(&self, (own, flight): (FlightId, &TracedFlight), other: FlightId) -> Verdict {
        let setbacks =
            |id: FlightId| self.attempts.get(id.marble).map_or(0, |attempts| attempts.setbacks);
        if own.is_tail() || other.is_tail() {
            let is_hard = setbacks(own).max(setbacks(other)) >= TAIL_PATIENCE || self.strain > 1.0;
            return if is_hard && self.problem.tails_give_way() {
                Verdict::Pass
            } else {
                Verdict::Dodge
            };
        }
        let board = self.problem.board();
        let collision = board.collision(flight, self.flight(other)).filter(|&time| {
            self.problem.may_collide_at(flight.launch.at(time, board.physics().gravity).position)
        });
        let is_fixed = other.marble >= self.attempts.len();
        collision
            .filter(|&time| !is_fixed && self.wants_collision([own, other], time))
            .map_or(Verdict::Dodge, Verdict::Collide)
    }

    /// Whether a marble has bounced often enough by the flight `id` for a bend to move it.
    fn can_dodge(&self, id: FlightId) -> bool {
        self.problem.has_free_start() || id.flight >= UNSTEERED_FLIGHTS
    }

    fn wants_collision(&self, pair: [FlightId; 2], time: f64) -> bool {
        // A collision so near a pin could not be straightened.
        if !pair.into_iter().all(|id| self.can_dodge(id)) {
            return false;
        }
        if !self.aim.allows(self.now, pair.map(|id| self.routes[id.marble].hits())) {
            return false;
        }
        let mends = pair.map(|id| f64::from(self.attempts[id.marble].mends));
        if mends[0].max(mends[1]) > PATIENCE {
            return false;
        }
        let most = (MOST_ENTANGLED / self.strain.max(1.0).powi(2)).max(2.0) as usize;
        let mut found = Vec::new();
        reached(&self.routes, &pair.map(|id| self.steered_from(id)), most, &mut found)
            && self.undone(&found[1..], time).max(self.undone(&found[..1], time)) <= MOST_UNDONE
    }

    /// The flights between `time` and now, which some marbles would have to find again.
    pub fn undone(&self, marbles: &[FlightId], time: f64) -> f64 {
        let settled = |id: &FlightId| self.attempts[id.marble].settled;
        marbles.iter().map(|id| (settled(id) - time).max(0.0)).sum::<f64>()
            / self.problem.mean_flight()
    }

    /// Deals with two flights that meet at `time`.
    pub fn meet(&mut self, pair: [FlightId; 2], time: f64, happening: Happening) {
        match self.verdict((pair[0], self.flight(pair[0])), pair[1]) {
            Verdict::Collide(time) => {
                let mut retrace = self.spare.pop().unwrap_or_default();
                reached(&self.routes, &pair, usize::MAX, &mut retrace.reached);
                let first = Some((*self.flight(pair[0]), None));
                retrace.start(&self.routes, first, self.problem, &mut self.tracer);
                retrace.collide([0, 1], time, self.problem, &mut self.tracer);
                self.commit(retrace, time);
            }
            Verdict::Dodge => {
                let [one, two] = pair.map(|id| self.cost_of_moving(id));
                self.mend(pair[usize::from(two < one)], time, happening);
            }
            Verdict::Pass => {}
        }
    }

    /// How hard it is for a marble to get out of the way, with a little chance thrown in so that the
    /// same one is not asked for ever.
    fn cost_of_moving(&mut self, id: FlightId) -> f64 {
        let Some(attempts) = self.attempts.get(id.marble) else { return f64::INFINITY };
        if !self.can_dodge(id) {
            return f64::MAX * self.random.random::<f64>();
        }
        let from = self.steered_from(id);
        reached(&self.routes, &[from], 4 * MOST_ENTANGLED as usize, &mut self.near);
        let behind = UNDONE_COST * self.undone(&self.near, self.flight(id).launch.time);
        let finished = self.near.iter().filter(|id| !self.routes[id.marble].is_stuck).count();
        self.near.len() as f64
            + FINISH_COST * finished as f64 * self.problem.worth_of_finishing()
            + behind
            + f64::from(attempts.setbacks)
            + 1.5 * self.random.random::<f64>()
    }
}
