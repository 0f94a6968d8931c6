//! The routes that a sweep has found so far, and who would be in the way of a new flight.
//!
//! No two routes ever come within the margin of each other, except where they collide.

use retrograde_core::Board;

use super::spacetime_index::{FlightId, SpacetimeIndex};
use crate::refine::path::Start;
use crate::trace::traced_flight::TracedFlight;

/// One marble's flights, in the order of the search.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub flights: Vec<TracedFlight>,
    /// What it does just before those, and just after them.
    pub head: Vec<TracedFlight>,
    pub tail: Option<TracedFlight>,
    /// Whether the flights get to the finish. If not, they only keep a place for the marble.
    pub is_finished: bool,
}

impl Route {
    /// The index of the flight that follows its last collision, or 0 if it has had none. What comes
    /// after that flight's start can be changed without moving any other marble.
    pub fn free_from(&self) -> usize {
        self.flights.iter().rposition(TracedFlight::follows_a_collision).unwrap_or(0)
    }

    /// Its hits on other marbles.
    pub fn hits(&self) -> usize {
        self.flights.iter().filter(|flight| flight.follows_a_collision()).count()
    }

    /// Its flights, head and tail, each with its number in a [`FlightId`].
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &TracedFlight)> {
        let beyond = self.tail.iter().map(|tail| (FlightId::TAIL, tail));
        self.flights.iter().enumerate().chain(beyond).chain((FlightId::HEAD..).zip(&self.head))
    }
}

pub(super) struct Crowd {
    /// The sweep's own marbles, and then those of other stretches, which never move.
    routes: Vec<Route>,
    own: usize,
    pub index: SpacetimeIndex,
}

impl Crowd {
    /// So many marbles of its `own`, which have no route yet, among some `fixed` ones.
    pub fn new(board: &Board, mean_flight: f64, own: usize, fixed: Vec<Route>) -> Self {
        let (routes, index) =
            (vec![Route::default(); own + fixed.len()], SpacetimeIndex::new(board, mean_flight));
        let mut crowd = Self { routes, own, index };
        (own..).zip(fixed).for_each(|(marble, route)| _ = crowd.replace(marble, 0, route));
        crowd
    }

    /// The routes of the sweep's own marbles.
    pub fn routes(&self) -> &[Route] {
        &self.routes[..self.own]
    }

    #[inline]
    pub fn flight(&self, id: FlightId) -> &TracedFlight {
        let route = &self.routes[id.marble];
        match (id.flight, &route.tail) {
            (FlightId::TAIL, Some(tail)) => tail,
            (FlightId::HEAD.., _) => &route.head[id.flight - FlightId::HEAD],
            (number, _) => &route.flights[number],
        }
    }

    /// Gives `marble` this route, and returns the one that it had. Their first `same` flights are equal.
    pub fn replace(&mut self, marble: usize, same: usize, route: Route) -> Route {
        let old = std::mem::replace(&mut self.routes[marble], route);
        for (flight, it) in old.numbered().skip(same) {
            self.index.remove(FlightId { marble, flight }, it);
        }
        for (flight, it) in self.routes[marble].numbered().skip(same) {
            self.index.insert(FlightId { marble, flight }, it);
        }
        old
    }

    /// Drops the flight `from` and all of its marble's later ones. That undoes the collisions which
    /// started them, so the other marbles in those are cut short too, and so on.
    pub fn cut(&mut self, from: FlightId) {
        let mut cuts = vec![from];
        while let Some(FlightId { marble, flight }) = cuts.pop() {
            let route = &self.routes[marble];
            let Some((kept, dropped @ [_, ..])) = route.flights.split_at_checked(flight) else {
                continue;
            };
            cuts.extend(dropped.iter().filter_map(|it| match it.start {
                Start::Marble { other, flight } => Some(FlightId { marble: other, flight }),
                _ => None,
            }));
            let head = if flight > 0 { route.head.clone() } else { Vec::new() };
            self.replace(
                marble,
                flight,
                Route { flights: kept.to_vec(), head, tail: None, is_finished: false },
            );
        }
    }
}
