//! From the routes that a sweep found to paths that run forwards, and back.

use retrograde_core::{Flight, Marble, Take};

use super::route::Route;
use crate::refine::path::{ContactPath, Pin, Start};
use crate::trace::Problem;
use crate::trace::traced_flight::TracedFlight;

/// The paths of `routes` that run backwards, and for each the index of its way. A route with no flights
/// has no path.
pub(super) fn forwards(routes: &[Route], gravity: f64) -> (Vec<ContactPath>, Vec<usize>) {
    let found: Vec<_> =
        (0..routes.len()).rev().filter(|&route| !routes[route].flights.is_empty()).collect();
    let mut path_of = vec![0; routes.len()];
    found.iter().enumerate().for_each(|(path, &route)| path_of[route] = path);
    let turned = |flight: &TracedFlight| match flight.start {
        Start::Marble { other, flight } => {
            Start::Marble { other: path_of[other], flight: routes[other].flights.len() - flight }
        }
        start => start,
    };
    let path = |&route: &usize| {
        let flights = &routes[route].flights;
        let arrival = flights[0].launch.reversed();
        ContactPath {
            flights: flights
                .iter()
                .rev()
                .map(|flight| flight.launch.at(flight.end, gravity).reversed())
                .collect(),
            starts: [Start::Release]
                .into_iter()
                .chain(flights[1..].iter().rev().map(turned))
                .collect(),
            pin: Some(Pin {
                flight: flights.len() - 1,
                time: arrival.time,
                height: arrival.position.y,
            }),
        }
    };
    (found.iter().map(path).collect(), found)
}

/// A marble's flights as flights, with `origin` as time 0.
pub(super) fn flights_of(marble: &Marble, origin: f64) -> impl Iterator<Item = TracedFlight> {
    let flight = move |(flight, end): (&Flight, f64)| {
        TracedFlight::new(Flight { time: flight.time - origin, ..*flight }, end - origin)
    };
    marble.spans().map(flight)
}

/// Another stretch's marble, as something for a problem to keep clear of.
pub(super) fn obstacle(marble: &Marble, origin: f64, problem: &impl Problem) -> Route {
    let is_backward = problem.has_free_start();
    let gravity = problem.board().physics().gravity;
    let mut flights: Vec<_> = flights_of(marble, origin).collect();
    if is_backward {
        flights = flights.iter().rev().map(|flight| flight.reversed(gravity)).collect();
    }
    // Going back, a marble that fell on past its arrival has no tail but those flights.
    let end = if is_backward {
        flights.first().filter(|_| marble.end == marble.arrival)
    } else {
        flights.last()
    };
    let tail = end.map_or(Vec::new(), |end| problem.tail(end));
    Route { flights, tail, is_stuck: false }
}

/// Moves a marble `seconds` later.
pub(crate) fn delay(marble: &mut Marble, seconds: f64) {
    let times = marble.flights.iter_mut().map(|flight| &mut flight.time);
    times.chain([&mut marble.arrival, &mut marble.end]).for_each(|time| *time += seconds);
}

/// Moves the take in time so that nothing is released before 0, and records the move as its lead-in.
pub(crate) fn start_at_zero(take: &mut Take) {
    /// The lead-in is a whole number of these in a second, so that it reads well.
    const TICKS: f64 = 20.0;
    let first = take.marbles.iter().map(Marble::release).fold(0.0, f64::min);
    take.lead_in = (-first * TICKS).ceil().abs() / TICKS;
    take.marbles.iter_mut().for_each(|marble| delay(marble, take.lead_in));
}
