//! A marble's route through a sweep, and the other marbles that hang on it.

use super::spacetime_index::FlightId;
use crate::refine::path::Start;
use crate::trace::traced_flight::TracedFlight;

/// A marble's route so far. One that has not started, or was given up, has no flights.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub flights: Vec<TracedFlight>,
    /// What it does beyond its flights.
    pub tail: Vec<TracedFlight>,
    /// Whether the last flight comes to a dead end. Otherwise it comes to the finish.
    pub is_stuck: bool,
}

impl Route {
    #[inline]
    pub fn get(&self, flight: usize) -> Option<&TracedFlight> {
        if flight >= FlightId::TAIL {
            self.tail.get(flight - FlightId::TAIL)
        } else {
            self.flights.get(flight)
        }
    }

    /// The index of the flight that must change when this `flight`, which may be in the tail, is in trouble.
    pub fn flight_behind(&self, flight: usize) -> usize {
        match self.tail.first().zip(self.flights.first()) {
            _ if flight < FlightId::TAIL => flight,
            Some((tail, first)) if tail.launch.time > first.launch.time => self.flights.len() - 1,
            _ => 0,
        }
    }

    /// Its hits on other marbles.
    pub fn hits(&self) -> usize {
        self.flights.iter().filter(|flight| flight.follows_a_collision()).count()
    }
}

/// Every marble that a change to the flights `seeds` reaches through collisions, each with the first
/// of its flights that it reaches. False, and unfinished, if they are more than `most`.
pub(super) fn reached(
    routes: &[Route],
    seeds: &[FlightId],
    most: usize,
    found: &mut Vec<FlightId>,
) -> bool {
    found.clear();
    found.extend(seeds);
    let mut next = 0;
    while let Some(&FlightId { marble, flight }) = found.get(next).filter(|_| found.len() <= most) {
        next += 1;
        for later in routes[marble].flights.iter().skip(flight + 1) {
            let Start::Marble { other, flight: theirs } = later.start else { continue };
            match found.iter().position(|known| known.marble == other) {
                None => found.push(FlightId { marble: other, flight: theirs - 1 }),
                Some(known) if theirs - 1 < found[known].flight => {
                    found[known].flight = theirs - 1;
                    next = next.min(known);
                }
                Some(_) => {}
            }
        }
    }
    found.len() <= most
}
