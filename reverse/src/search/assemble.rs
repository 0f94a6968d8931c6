//! From the routes that the sweeps found to paths that run forwards, and back.

use retrograde_core::{Flight, Marble, Take, Vec2};

use super::crowd::Route;
use crate::refine::path::{ContactPath, Pin, Start};
use crate::trace::Problem;
use crate::trace::traced_flight::{TracedFlight, perpendicular};

/// Each marble's path, from its route `above` its target, which runs backwards, and any route `below`.
/// The first flight below goes on from the last flight above, so a path has the two as one.
pub(super) fn forwards(above: &[Route], below: &[Route], gravity: f64) -> Vec<ContactPath> {
    let length_above = |marble: usize| above[marble].flights.len();
    let path = |marble: usize| {
        let mut path = ContactPath::default();
        let mut start = Start::Release;
        for flight in above[marble].flights.iter().rev() {
            path.flights.push(flight.reversed(gravity).launch);
            path.starts.push(start);
            start = match flight.start {
                Start::Marble { other, flight } => {
                    Start::Marble { other, flight: length_above(other) - flight }
                }
                start => start,
            };
        }
        let arrival = above[marble].flights.first().map(|first| first.launch.reversed());
        let onward = below.get(marble).into_iter().flat_map(|route| &route.flights);
        for flight in onward.skip(usize::from(arrival.is_some())) {
            path.flights.push(flight.launch);
            path.starts.push(match flight.start {
                Start::Marble { other, flight } => {
                    Start::Marble { other, flight: length_above(other).saturating_sub(1) + flight }
                }
                start => start,
            });
        }
        // The marble is held to its height as it arrives, and to its course as it ends, where its target may
        // be narrow. Being early or late there does not move it across that course.
        let last = below.get(marble).and_then(|route| route.flights.last());
        let end = last.map(|last| last.launch.at(last.end, gravity)).or(arrival);
        let pin = |state: Flight, flights: usize, across: Vec2| Pin {
            flight: flights - 1,
            time: state.time,
            point: state.position,
            across,
        };
        path.pins = [
            arrival.map(|it| pin(it, length_above(marble), Vec2::y())),
            end.map(|it| pin(it, path.flights.len(), perpendicular(it.velocity).normalize())),
        ];
        path
    };
    (0..above.len()).map(path).collect()
}

/// A marble's flights with their ends, with `origin` as time 0.
pub(super) fn flights_of(marble: &Marble, origin: f64) -> impl Iterator<Item = TracedFlight> {
    let flight = move |(flight, end): (&Flight, f64)| {
        TracedFlight::new(Flight { time: flight.time - origin, ..*flight }, end - origin)
    };
    marble.spans().map(flight)
}

/// A marble of another stretch, as a route that the marbles of `problem` must keep clear of.
pub(super) fn obstacle<P: Problem>(marble: &Marble, origin: f64, problem: &P) -> Route {
    let gravity = problem.board().physics().gravity;
    let mut flights: Vec<_> = flights_of(marble, origin).collect();
    // A marble that fell on to a finale's bin has flights on both sides of its key, and needs no head.
    let (mut head, tail) = (Vec::new(), flights.last().and_then(|last| problem.tail(last)));
    if P::IS_BACKWARD {
        flights = flights.iter().rev().map(|flight| flight.reversed(gravity)).collect();
        let first = flights.first().filter(|_| marble.goal.is_some() && marble.bin.is_none());
        head = first.map_or(head, |first| problem.head(first));
    }
    Route { flights, head, tail, is_finished: true }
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
