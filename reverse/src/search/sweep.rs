//! The sweep: all the marbles of a stretch, taken through time together.
//!
//! Each marble's flights run on ahead as though it were alone, up to its finish or a dead end. The
//! sweep always deals with the earliest thing that is not yet settled. Two marbles that meet
//! collide, as they would by chance (`collide`); a marble at a dead end is steered (`steer`).
//! Either changes some flights, and so what lies ahead.

use super::aim::Aim;
use super::attempts::Attempts;
use super::events::{Events, Happening};
use super::retrace::Retrace;
use super::route::Route;
use super::spacetime_index::{FlightId, SpacetimeIndex};
use super::tracer::Tracer;
use crate::error::SolveError;
use crate::random::Random;
use crate::refine::path::Start;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{EFFORT, EFFORT_IN_HAND, LIVES};

/// Events between two reports of progress.
const REPORT_EVERY: u64 = 256;

/// How far a sweep may bend its marbles' routes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leeway {
    /// Not at all: each marble takes a whole fall of the lookup.
    None,
    /// By this share of the speed at a bounce, which stays in the take.
    Kept(f64),
    /// By this share as a rule, and by more in a tight corner, since it is straightened afterwards.
    Straightened(f64),
}

pub(super) struct Sweep<'a, P> {
    pub problem: &'a P,
    pub leeway: Leeway,
    pub aim: Aim,
    pub random: Random,
    /// The problem's marbles, and then those of other stretches, which never move.
    pub routes: Vec<Route>,
    pub attempts: Vec<Attempts>,
    pub index: SpacetimeIndex,
    /// The latest time that has been dealt with.
    pub now: f64,
    pub tracer: Tracer,
    /// The flights that have been traced, over those that the marbles started so far are allowed.
    pub strain: f64,
    /// Memory that is used again: for the flights near another, and for two tries at a change.
    pub near: Vec<FlightId>,
    pub spare: Vec<Retrace<'a>>,
    pub events: Events,
    stamp: u32,
}

impl<'a, P: Problem> Sweep<'a, P> {
    pub fn new(
        problem: &'a P,
        fixed: Vec<Route>,
        leeway: Leeway,
        aim: Aim,
        random: Random,
    ) -> Self {
        let count = problem.start_times().len();
        let mut routes = vec![Route::default(); count];
        routes.extend(fixed);
        let mut index = SpacetimeIndex::new(&problem.board().real, problem.mean_flight());
        for (marble, route) in routes.iter().enumerate() {
            let flights =
                route.flights.iter().enumerate().chain((FlightId::TAIL..).zip(&route.tail));
            flights.for_each(|(at, flight)| index.insert(FlightId { marble, flight: at }, flight));
        }
        Self {
            problem,
            leeway,
            aim,
            random,
            routes,
            attempts: vec![Attempts::default(); count],
            index,
            now: f64::NEG_INFINITY,
            tracer: Tracer::default(),
            strain: 0.0,
            near: Vec::new(),
            spare: Vec::new(),
            events: Events::default(),
            stamp: 0,
        }
    }

    /// The route of each of the problem's marbles. `go_on` is told the share that is done.
    pub fn run(
        &mut self,
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<&[Route], SolveError> {
        let starts = self.problem.start_times();
        // Marbles that were given up in the thick of it get another try once the rest are settled.
        for _ in 0..LIVES {
            for (marble, &time) in starts.iter().enumerate() {
                if self.routes[marble].flights.is_empty() && self.attempts[marble].begin_again() {
                    self.events.push(time, Happening::Start(marble));
                }
            }
            self.settle(go_on)?;
        }
        Ok(&self.routes[..starts.len()])
    }

    fn settle(
        &mut self,
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (starts, fall) = (self.problem.start_times(), self.problem.mean_fall());
        let mut handled = 0;
        while let Some((time, happening)) = self.events.pop() {
            if handled % REPORT_EVERY == 0 {
                go_on((self.now - starts[0]) / (starts[starts.len() - 1] - starts[0] + fall))?;
            }
            handled += 1;
            self.now = self.now.max(time);
            let started = starts.partition_point(|&start| start <= self.now) as f64;
            let allowed = EFFORT * (started + EFFORT_IN_HAND) * fall / self.problem.mean_flight();
            self.strain = self.tracer.count as f64 / allowed;
            let holds = |(id, stamp): (FlightId, u32)| {
                self.routes[id.marble].get(id.flight).is_some_and(|flight| flight.stamp == stamp)
            };
            match happening {
                Happening::Start(marble) => {
                    self.mend(FlightId { marble, flight: 0 }, time, happening)
                }
                Happening::DeadEnd(id, stamp) if holds((id, stamp)) => {
                    self.mend(id, time, happening)
                }
                Happening::Meeting(pair) if pair.into_iter().all(holds) => {
                    self.meet(pair.map(|(id, _)| id), time, happening)
                }
                Happening::Review(marble, number) if self.attempts[marble].reviews == number => {
                    self.review(marble, time)
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    pub fn flight(&self, id: FlightId) -> &TracedFlight {
        let route = &self.routes[id.marble];
        route.get(id.flight).unwrap_or_else(|| &route.flights[0])
    }

    /// Makes the flights of `retrace` its marbles' own, settled up to `time`, and notes all that they
    /// lead to.
    pub fn commit(&mut self, mut retrace: Retrace<'a>, time: f64) {
        retrace.run_on(self.problem, &mut self.tracer);
        let mut tails = Vec::new();
        for member in retrace.members() {
            let (marble, route) = (member.marble, &mut self.routes[member.marble]);
            let tail = member.new_tail(self.problem, route);
            self.aim.replace(&route.flights[member.from..], &member.flights);
            for (flight, old) in route.flights.drain(member.from..).enumerate() {
                self.index.remove(FlightId { marble, flight: member.from + flight }, &old);
            }
            if tail.is_some() {
                for (flight, old) in (FlightId::TAIL..).zip(route.tail.drain(..)) {
                    self.index.remove(FlightId { marble, flight }, &old);
                }
            }
            tails.push(tail.unwrap_or_default());
        }
        for (member, tail) in retrace.members().iter().zip(tails) {
            let marble = member.marble;
            for (offset, flight) in member.flights.iter().enumerate() {
                let partner = member.flights.get(offset + 1).map(|next| next.start);
                let flight =
                    self.admit(FlightId { marble, flight: member.from + offset }, flight, partner);
                self.routes[marble].flights.push(flight);
            }
            for (at, flight) in (FlightId::TAIL..).zip(&tail) {
                let flight = self.admit(FlightId { marble, flight: at }, flight, None);
                self.routes[marble].tail.push(flight);
            }
            self.plan_review(marble, time);
            self.routes[marble].is_stuck = member.ahead == Ahead::DeadEnd;
            let flights = &self.routes[marble].flights;
            if let Some(last) = flights.last().filter(|_| member.ahead == Ahead::DeadEnd) {
                self.events.push(
                    last.end,
                    Happening::DeadEnd(FlightId { marble, flight: flights.len() - 1 }, last.stamp),
                );
            }
        }
        self.spare.push(retrace);
    }

    /// Stamps and indexes a flight, and notes its meetings but for the collision that starts the `next`.
    fn admit(&mut self, id: FlightId, flight: &TracedFlight, next: Option<Start>) -> TracedFlight {
        self.stamp = self.stamp.wrapping_add(1);
        let (flight, mut near) = (flight.stamped(self.stamp), std::mem::take(&mut self.near));
        self.index.near(id.marble, &flight, &mut near);
        for &other in &near {
            let is_partner = next
                == Some(Start::Marble {
                    other: other.marble,
                    flight: other.flight.saturating_add(1),
                });
            if let Some(time) =
                self.problem.board().meeting(&flight, self.flight(other)).filter(|_| !is_partner)
            {
                self.events.push(
                    time,
                    Happening::Meeting([(id, flight.stamp), (other, self.flight(other).stamp)]),
                );
            }
        }
        self.index.insert(id, &flight);
        self.near = near;
        flight
    }
}
