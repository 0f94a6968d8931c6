//! The sweep: a route for every marble of a stretch, one marble after another.
//!
//! Each marble first tries some whole falls of the lookup, and then searches ([`super::best_first`]). It
//! keeps clear of those before it, and if it cannot, it pushes them out and they search again.
//! Collisions are added afterwards ([`super::collide`]).

use rand::SeedableRng;

use super::best_first::{BestFirst, Query};
use super::crowd::{Crowd, Route};
use super::spacetime_index::FlightId;
use super::tracer::Tracer;
use crate::error::SolveError;
use crate::random::Random;
use crate::trace::Problem;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{
    COLLISION_SEARCH, LAG, LONGEST_SEARCH, MOST_FAILURES, ROUTING_EFFORT, WHOLE_FALLS,
};

/// Is told the share of some work that is done, and fails if the solve has been cancelled.
pub(super) type GoOn<'a> = &'a mut dyn FnMut(f64) -> Result<(), SolveError>;

pub(super) struct Sweep<P> {
    pub problem: P,
    pub random: Random,
    pub crowd: Crowd,
    /// The first flight of each marble that has no choice of one.
    given: Vec<Option<TracedFlight>>,
    failures: Vec<u32>,
    /// Whether each marble is to have a route.
    takes_part: Vec<bool>,
}

impl<P: Problem> Sweep<P> {
    /// A sweep of so many marbles, which have no routes yet, among some `fixed` ones.
    pub fn new(problem: P, count: usize, fixed: Vec<Route>, random: Random) -> Self {
        let crowd = Crowd::new(&problem.board().real, problem.mean_flight(), count, fixed);
        Self {
            problem,
            random,
            crowd,
            given: vec![None; count],
            failures: vec![0; count],
            takes_part: vec![true; count],
        }
    }

    /// Makes `first` the only way for `marble` to start. With `None` it takes no part.
    pub fn start_as(&mut self, marble: usize, first: Option<TracedFlight>) {
        let launch = |flight: Option<TracedFlight>| flight.map(|it| it.launch);
        if first.is_none()
            || !self.takes_part[marble]
            || launch(self.given[marble]) != launch(first)
        {
            self.crowd.cut(FlightId { marble, flight: 0 });
            self.given[marble] = first;
            self.takes_part[marble] = first.is_some();
            // What went wrong with other starts makes it bolder, but is not held against it for good.
            self.failures[marble] = self.failures[marble].min(MOST_FAILURES / 2);
        }
    }

    /// Gives a marble that has taken no part a free start.
    pub fn let_in(&mut self, marble: usize) {
        self.takes_part[marble] = true;
    }

    /// Whether `marble` has no choice of how it starts.
    pub fn is_given(&self, marble: usize) -> bool {
        self.given[marble].is_some()
    }

    /// How often `marble` has found no route, or lost the one that it had.
    pub fn failures(&self, marble: usize) -> u32 {
        self.failures[marble]
    }

    /// A new random stream, for a tracer.
    pub fn fork(&mut self) -> Random {
        Random::from_rng(&mut self.random)
    }

    /// Cuts a route short at the flight `from`, and counts that as a failure of its marble.
    pub fn reject(&mut self, from: FlightId) {
        self.failures[from.marble] += 1;
        self.crowd.cut(from);
    }

    /// Cuts a route short early enough for a bend to change the flight `id`. Each failure makes that
    /// earlier, or the search might find the same flight again.
    pub fn reroute(&mut self, id: FlightId) {
        let back = LAG - 1 + (self.failures[id.marble] as usize).pow(2);
        self.reject(FlightId { flight: id.flight.saturating_sub(back), ..id });
    }

    /// Finishes the route of every marble that can have one. The others are left with no flights.
    pub fn route_all(&mut self, go_on: GoOn) -> Result<(), SolveError> {
        let (count, mut search) = (self.failures.len(), BestFirst::default());
        let mut traced = 0;
        while (0..count).any(|marble| self.is_waiting(marble)) {
            for marble in 0..count {
                if self.is_waiting(marble) {
                    go_on(marble as f64 / count as f64)?;
                    traced +=
                        self.route(marble, &mut search, traced < ROUTING_EFFORT * count as u64);
                }
            }
        }
        Ok(())
    }

    fn is_waiting(&self, marble: usize) -> bool {
        self.takes_part[marble] && !self.crowd.routes()[marble].is_finished
    }

    /// Searches on from the last collision of `marble`, or undoes that collision if there is no way. A
    /// search that has no effort to `spare` pushes no marble, and is not tried again. Gives its effort.
    fn route(&mut self, marble: usize, search: &mut BestFirst, spare: bool) -> u64 {
        let route = &self.crowd.routes()[marble];
        let from = FlightId { marble, flight: route.free_from() };
        let first = route.flights.get(from.flight).copied();
        if self.failures[marble] >= MOST_FAILURES {
            self.takes_part[marble] = false;
            self.crowd.cut(FlightId { marble, flight: 0 });
            return 0;
        }
        let random = self.fork();
        let mut tracer = Tracer::new(self, random);
        let first = first.or(self.given[marble]);
        let falls =
            if first.is_some() { usize::from(self.failures[marble] == 0) } else { WHOLE_FALLS };
        let mut found = (0..falls).find_map(|_| {
            let first = first.or_else(|| tracer.start(marble, 0))?;
            let mut flights = Vec::new();
            tracer.follow(marble, first, usize::MAX, &mut flights)?.is_none().then_some(flights)
        });
        if found.is_none() {
            let most = if spare { LONGEST_SEARCH } else { COLLISION_SEARCH };
            // Pushing makes work for others, so it waits until the search has long failed. A marble that
            // has been pushed waits longer, or two would take each other's place for ever.
            let wait = ((COLLISION_SEARCH / 2) << self.failures[marble]).min(most / 2);
            let may_push = spare
                && from.flight == 0
                && if P::IS_BACKWARD { first.is_none() } else { self.is_given(marble) };
            search.begin(Query {
                marble,
                first,
                ignored: None,
                push_after: may_push.then_some(wait),
            });
            found = search.finish(&mut tracer, most);
        }
        let traced = tracer.traced;
        match found {
            Some(flights) => self.push_in(from, flights),
            None if from.flight > 0 => self.crowd.cut(from),
            None => {
                self.reject(from);
                if !spare || self.given[marble].is_some() {
                    self.takes_part[marble] = false;
                }
            }
        }
        traced
    }

    /// Calls `visit` with each flight of another marble that this `flight` of `marble` comes within
    /// the margin of, and the time at which it does.
    #[inline]
    pub fn meetings(
        &self,
        marble: usize,
        flight: &TracedFlight,
        mut visit: impl FnMut(FlightId, f64),
    ) {
        self.crowd.index.near(marble, flight, |other| {
            if let Some(time) = self.problem.board().meeting(flight, self.crowd.flight(other)) {
                visit(other, time);
            }
        });
    }

    /// Whether the flight with the number `own` may meet the `other`, with no need to move either.
    pub fn gives_way(&self, own: usize, other: FlightId) -> bool {
        own.max(other.flight) >= FlightId::HEAD && self.problem.heads_give_way()
    }

    /// Whether `marble` may take the place of the flight `other`. Undoing a collision sets many marbles back,
    /// so that is the last resort.
    pub fn may_push(&self, marble: usize, other: FlightId) -> bool {
        self.pushed_from(other).is_some_and(|from| {
            let free_from = self.crowd.routes()[from.marble].free_from();
            free_from == 0 || from.flight > free_from || self.failures[marble] >= MOST_FAILURES / 4
        })
    }

    /// Where a route must be cut for its flight `id` to make way, if it can.
    fn pushed_from(&self, id: FlightId) -> Option<FlightId> {
        let last = self.crowd.routes().get(id.marble)?.flights.len().saturating_sub(1);
        let flight = if id.flight >= FlightId::HEAD { 0 } else { id.flight.min(last) };
        (flight >= LAG || !self.is_given(id.marble)).then_some(FlightId { flight, ..id })
    }

    /// Puts `flights` in a route from the flight `from` on, which finishes it. Gives the route as it was.
    pub fn finish_route(&mut self, from: FlightId, flights: &[TracedFlight]) -> Route {
        let flights = [&self.crowd.routes()[from.marble].flights[..from.flight], flights].concat();
        let head = flights.first().map_or(Vec::new(), |first| self.problem.head(first));
        let last = flights.last().inspect(|last| self.problem.finish(from.marble, last));
        let tail = last.and_then(|last| self.problem.tail(last));
        self.crowd.replace(
            from.marble,
            from.flight,
            Route { flights, head, tail, is_finished: true },
        )
    }

    /// Finishes a route with `flights`, and cuts short any others that are in their way.
    fn push_in(&mut self, from: FlightId, flights: Vec<TracedFlight>) {
        self.finish_route(from, &flights);
        let mut pushed = Vec::new();
        for (number, flight) in self.crowd.routes()[from.marble].numbered().skip(from.flight) {
            self.meetings(from.marble, flight, |other, _| {
                pushed.extend(self.pushed_from(other).filter(|_| !self.gives_way(number, other)));
            });
        }
        pushed.sort_unstable();
        pushed.dedup_by_key(|other| other.marble);
        pushed.into_iter().for_each(|other| self.reject(other));
    }
}
