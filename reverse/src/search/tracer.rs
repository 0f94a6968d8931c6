//! Counts the flights that a sweep traces, and remembers those that it would trace again and again.
//!
//! A change frees the marbles that the changed one used to hit. Each then goes on alone from a flight
//! that it already has, and does so in just the same way in every one of some dozens of tries.

use crate::trace::search_board::Ahead;
use crate::trace::traced_flight::TracedFlight;

/// The routes that are remembered at once. One change frees fewer than a dozen marbles.
const SLOTS: usize = 251;

/// How a marble goes on alone from the flight that has this stamp, as far as that has been traced.
#[derive(Clone, Debug, Default)]
struct LoneRoute {
    stamp: u32,
    flights: Vec<(TracedFlight, Ahead)>,
}

#[derive(Debug)]
pub(super) struct Tracer {
    /// Flights that have been asked for, which is the measure of a sweep's effort.
    pub count: u64,
    lone_routes: Vec<LoneRoute>,
}

impl Default for Tracer {
    fn default() -> Self {
        Self { count: 0, lone_routes: vec![LoneRoute::default(); SLOTS] }
    }
}

impl Tracer {
    /// The flight that `trace` gives, and what ends it. If it is the one at `index` in the lone route from
    /// the flight with the stamp `alone_from`, it may be known already.
    #[inline]
    pub fn flight(
        &mut self,
        alone_from: Option<u32>,
        index: usize,
        trace: impl FnOnce() -> (TracedFlight, Ahead),
    ) -> (TracedFlight, Ahead) {
        self.count += 1;
        let route = alone_from.map(|stamp| {
            let route = &mut self.lone_routes[stamp as usize % SLOTS];
            if route.stamp != stamp {
                route.stamp = stamp;
                route.flights.clear();
            }
            route
        });
        if let Some(&known) = route.as_ref().and_then(|route| route.flights.get(index)) {
            return known;
        }
        let traced = trace();
        if let Some(route) = route.filter(|route| route.flights.len() == index) {
            route.flights.push(traced);
        }
        traced
    }
}
