//! From the ways that a sweep found to paths that run forwards, and back.

use retrograde_core::{Flight, Marble, Take};

use super::way::Way;
use crate::refine::path::{Path, Pin, Start};
use crate::trace::Course;
use crate::trace::leg::Leg;

/// The paths of `ways` that run backwards, and for each the index of its way. A way with no legs
/// has no path.
pub(super) fn forwards(ways: &[Way], gravity: f64) -> (Vec<Path>, Vec<usize>) {
    let found: Vec<_> = (0..ways.len()).rev().filter(|&way| !ways[way].legs.is_empty()).collect();
    let mut path_of = vec![0; ways.len()];
    found.iter().enumerate().for_each(|(path, &way)| path_of[way] = path);
    let turned = |leg: &Leg| match leg.start {
        Start::Marble { other, flight } => {
            Start::Marble { other: path_of[other], flight: ways[other].legs.len() - flight }
        }
        start => start,
    };
    let path = |&way: &usize| {
        let legs = &ways[way].legs;
        let arrival = legs[0].flight.reversed();
        Path {
            flights: legs
                .iter()
                .rev()
                .map(|leg| leg.flight.at(leg.end, gravity).reversed())
                .collect(),
            starts: [Start::Release]
                .into_iter()
                .chain(legs[1..].iter().rev().map(turned))
                .collect(),
            pin: Some(Pin {
                flight: legs.len() - 1,
                time: arrival.time,
                height: arrival.position.y,
            }),
        }
    };
    (found.iter().map(path).collect(), found)
}

/// A marble's flights as legs, with `origin` as time 0.
pub(super) fn legs_of(marble: &Marble, origin: f64) -> impl Iterator<Item = Leg> {
    let leg = move |(flight, end): (&Flight, f64)| {
        Leg::new(Flight { time: flight.time - origin, ..*flight }, end - origin)
    };
    marble.spans().map(leg)
}

/// Another stretch's marble, as something for a course to keep clear of.
pub(super) fn obstacle(marble: &Marble, origin: f64, course: &impl Course) -> Way {
    let is_backward = course.has_free_start();
    let gravity = course.track().physics().gravity;
    let mut legs: Vec<_> = legs_of(marble, origin).collect();
    if is_backward {
        legs = legs.iter().rev().map(|leg| leg.reversed(gravity)).collect();
    }
    // Going back, a marble that fell on past its arrival has no tail but those legs.
    let end = if is_backward {
        legs.first().filter(|_| marble.end == marble.arrival)
    } else {
        legs.last()
    };
    let tail = end.map_or(Vec::new(), |end| course.tail(end));
    Way { legs, tail, is_stuck: false }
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
