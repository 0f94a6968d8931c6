//! The sweep: a route for every marble of a stretch, one marble after another.
//!
//! Each marble first tries some whole falls of the lookup, and then searches ([`super::beam`]). It
//! keeps clear of those before it, and if it cannot, it pushes them out and they search again.
//! Collisions are added afterwards ([`super::collide`]).

use super::beam::{Beam, Query};
use super::crowd::{Crowd, Route};
use super::spacetime_index::FlightId;
use crate::error::SolveError;
use crate::random::Random;
use crate::refine::path::Start;
use crate::trace::Problem;
use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{
    COLLISION_PATIENCE, LAG, MOST_FAILURES, ROUTING_EFFORT, ROUTING_PATIENCE, UNUSUAL, WHOLE_FALLS,
};

/// Is told the share of some work that is done, and fails if the solve has been cancelled.
pub(super) type GoOn<'a> = &'a mut dyn FnMut(f64) -> Result<(), SolveError>;

pub(super) struct Sweep<'a, P> {
    pub problem: &'a P,
    pub random: Random,
    pub crowd: Crowd<'a>,
    /// The flights that have been traced, which is the measure of effort.
    pub traced: u64,
    /// The first flight of each marble that has no choice of one.
    given: Vec<Option<TracedFlight>>,
    /// How often each marble has found no route, or lost the one that it had.
    failures: Vec<u32>,
    /// Whether each marble is to have a route.
    takes_part: Vec<bool>,
}

impl<'a, P: Problem> Sweep<'a, P> {
    /// A sweep of so many marbles, which have no routes yet, among some `fixed` ones.
    pub fn new(problem: &'a P, count: usize, fixed: Vec<Route>, random: Random) -> Self {
        let crowd = Crowd::new(problem.board(), problem.mean_flight(), count, fixed);
        Self {
            problem,
            random,
            crowd,
            traced: 0,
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
        let (count, mut beam) = (self.failures.len(), Beam::default());
        let most_traced = self.traced + ROUTING_EFFORT * count as u64;
        while (0..count).any(|marble| self.is_waiting(marble)) {
            for marble in 0..count {
                if self.is_waiting(marble) {
                    go_on(marble as f64 / count as f64)?;
                    self.route(marble, &mut beam, self.traced < most_traced);
                }
            }
        }
        Ok(())
    }

    fn is_waiting(&self, marble: usize) -> bool {
        self.takes_part[marble] && !self.crowd.routes()[marble].is_finished
    }

    /// Searches on from the last collision of `marble`, or undoes that collision if there is no way. A
    /// search that has no effort to `spare` pushes no marble, and is not tried again.
    fn route(&mut self, marble: usize, beam: &mut Beam, spare: bool) {
        let route = &self.crowd.routes()[marble];
        let from = FlightId { marble, flight: route.free_from() };
        let first = route.flights.get(from.flight).copied();
        if self.failures[marble] >= MOST_FAILURES {
            self.takes_part[marble] = false;
            return self.crowd.cut(FlightId { marble, flight: 0 });
        }
        let first = first.or(self.given[marble]);
        let falls =
            if first.is_some() { usize::from(self.failures[marble] == 0) } else { WHOLE_FALLS };
        let mut found = (0..falls).find_map(|_| {
            let first = first.or_else(|| self.start(marble, 0))?;
            let mut flights = Vec::new();
            self.follow(marble, first, usize::MAX, &mut flights)?.is_none().then_some(flights)
        });
        if found.is_none() {
            let patience = if spare { ROUTING_PATIENCE } else { ROUTING_PATIENCE / 2 };
            // Pushing makes work for others, so it waits until a wider search has failed too. A marble that
            // has been pushed waits longer, or two would take each other's place for ever.
            let wait = (COLLISION_PATIENCE + self.failures[marble] as usize).min(patience);
            let may_push = spare
                && from.flight == 0
                && if P::IS_BACKWARD { first.is_none() } else { self.is_given(marble) };
            beam.begin(Query {
                marble,
                first,
                ignored: None,
                patience,
                push_after: may_push.then_some(wait),
            });
            found = beam.finish(self);
        }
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
    }

    /// A random first flight for `marble`, after so many have been `tried`. Each failure counts for some more.
    pub fn start(&mut self, marble: usize, tried: usize) -> Option<TracedFlight> {
        let tried = tried + (self.failures[marble] as usize).pow(2);
        self.problem.start(marble, tried, &mut self.random)
    }

    /// Sets the end of a `flight` of `marble`, and says what ends it. The more `setbacks` that its search has
    /// had, the more unusual a bounce it takes.
    #[inline]
    pub fn fly(&mut self, marble: usize, flight: &mut TracedFlight, setbacks: usize) -> Ahead {
        self.traced += 1;
        let ahead = self.problem.fly(marble, flight);
        let is_late = flight.end > self.problem.deadline();
        let is_unusual = f64::from(flight.viability) < UNUSUAL - setbacks as f64;
        if is_unusual || (is_late && self.failures[marble] < MOST_FAILURES / 2) {
            Ahead::DeadEnd
        } else {
            ahead
        }
    }

    /// Follows `marble` on from `flight`, with no bend, to its finish or until it meets another. Adds to its
    /// `flights`, and gives any that it meets. `None` at a dead end, or after the `most` flights.
    pub fn follow(
        &mut self,
        marble: usize,
        mut flight: TracedFlight,
        most: usize,
        flights: &mut Vec<TracedFlight>,
    ) -> Option<Option<FlightId>> {
        for _ in 0..most {
            let ahead = self.fly(marble, &mut flight, 0);
            flights.push(flight);
            let mut first = None::<(FlightId, f64)>;
            self.crowd.meetings(marble, &flight, |other, time| {
                first = first.filter(|&(_, earlier)| earlier <= time).or(Some((other, time)));
            });
            let mut is_blocked = false;
            self.meetings_beyond(marble, (&flight, ahead), |own, other| {
                is_blocked |= self.failures[marble] == 0 || !self.gives_way(own, other);
            });
            match (first, ahead) {
                _ if is_blocked => break,
                (Some((other, _)), _) => return Some(Some(other)),
                (None, Ahead::Finish) => return Some(None),
                (None, Ahead::Bounce(hit)) => flight = self.problem.bounce(&flight, &hit),
                (None, Ahead::DeadEnd) => break,
            }
        }
        None
    }

    /// Calls `visit` with each flight of another marble that the head or the tail which goes with a
    /// `flight` of `marble` meets, and the number of that head or tail.
    #[inline]
    fn meetings_beyond(
        &self,
        marble: usize,
        (flight, ahead): (&TracedFlight, Ahead),
        mut visit: impl FnMut(usize, FlightId),
    ) {
        if matches!(flight.start, Start::Release) {
            for head in &self.problem.head(flight) {
                self.crowd.meetings(marble, head, |other, _| visit(FlightId::HEAD, other));
            }
        }
        if let Some(tail) = (ahead == Ahead::Finish).then(|| self.problem.tail(flight)).flatten() {
            self.crowd.meetings(marble, &tail, |other, _| visit(FlightId::TAIL, other));
        }
    }

    /// How many marbles a `flight` of `marble` would push aside, heeding none that is `ignored`. `None`
    /// if it comes to a dead end, or meets a marble that it may not push.
    #[inline]
    pub fn in_the_way(
        &self,
        marble: usize,
        (flight, ahead): (&TracedFlight, Ahead),
        ignored: Option<usize>,
        pushes: bool,
    ) -> Option<u32> {
        (ahead != Ahead::DeadEnd).then_some(())?;
        let mut count = Some(0);
        let mut meet = |own: usize, other: FlightId| {
            if Some(other.marble) != ignored {
                let can_move = || self.gives_way(own, other) || self.may_push(marble, other);
                count = count.filter(|_| pushes && can_move()).map(|count| count + 1);
            }
        };
        self.crowd.meetings(marble, flight, |other, _| meet(0, other));
        self.meetings_beyond(marble, (flight, ahead), meet);
        count
    }

    /// Whether the flight with the number `own` may meet the `other`, with no need to move either.
    fn gives_way(&self, own: usize, other: FlightId) -> bool {
        own.max(other.flight) >= FlightId::HEAD && self.problem.heads_give_way()
    }

    /// Whether `marble` may take the place of the flight `other`. Undoing a collision sets many marbles back,
    /// so that is the last resort.
    fn may_push(&self, marble: usize, other: FlightId) -> bool {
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
            self.crowd.meetings(from.marble, flight, |other, _| {
                pushed.extend(self.pushed_from(other).filter(|_| !self.gives_way(number, other)));
            });
        }
        pushed.sort_unstable();
        pushed.dedup_by_key(|other| other.marble);
        pushed.into_iter().for_each(|other| self.reject(other));
    }
}
