//! A random change to a marble's route: a slight bend at an earlier bounce, or another landing.

use std::ops::Range;

use rand::RngExt;
use retrograde_core::{Flight, Source, Vec2};

use super::spacetime_index::FlightId;
use super::sweep::{Leeway, Sweep};
use crate::lookup::Guide;
use crate::trace::Problem;
use crate::trace::traced_flight::{TracedFlight, perpendicular, rough_exp2, rough_log2};
use crate::tuning::{BOLDEST_BEND, FIRST_BEND, FREE_TURN};

/// The bits by which a bend keeps under its limit, since `rough_log2` is rough.
const ROUGHNESS: f64 = 0.1;

/// A new start for one flight.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub at: FlightId,
    pub flight: TracedFlight,
    pub guide: Option<Guide<'a>>,
}

impl<'a, P: Problem> Sweep<'a, P> {
    /// A random change that turns the flight `id` by 2 to the power of a number in `boldness`, in
    /// radians. Past one radian, that means that it has come true so many bounces earlier.
    pub fn change(&mut self, id: FlightId, boldness: Range<f64>) -> Option<Change<'a>> {
        let flights = &self.routes[id.marble].flights;
        let (Some(troubled), Leeway::Kept(leeway) | Leeway::Straightened(leeway)) =
            (flights.get(id.flight), self.leeway)
        else {
            return self.fresh_start(id.marble);
        };
        let wanted = self.random.random_range(boldness);
        let size_at = |flight: &TracedFlight| wanted - troubled.gain + flight.gain;
        // A bend at a collision would bend the other marble's bounce too.
        let is_bendable = |flight: &TracedFlight| {
            !flight.follows_a_collision() && size_at(flight) < rough_log2(leeway) - ROUGHNESS
        };
        let (index, size, most) = match flights[1..=id.flight].iter().rposition(is_bendable) {
            Some(index) => (index + 1, size_at(&flights[index + 1]), leeway),
            None if self.problem.has_free_start() => {
                if size_at(&flights[0]) > FREE_TURN {
                    return self.fresh_start(id.marble);
                }
                (0, size_at(&flights[0]), f64::INFINITY)
            }
            // The first flight is given, so it is bent more boldly after each setback.
            None if matches!(self.leeway, Leeway::Straightened(_)) => {
                let setbacks = f64::from(self.attempts[id.marble].setbacks.min(30));
                let most = (leeway * FIRST_BEND * rough_exp2(setbacks)).min(BOLDEST_BEND);
                let within = rough_log2(most) - self.random.random_range(ROUGHNESS..3.0);
                (0, size_at(&flights[0]).min(within), most)
            }
            None => return None,
        };
        let mut flight = flights[index];
        let side = if self.random.random() { 1.0 } else { -1.0 };
        let turn = perpendicular(flight.launch.velocity) * (side * rough_exp2(size));
        let is_within =
            |velocity: &Vec2| (velocity - flight.lawful).norm() <= most * flight.lawful.norm();
        let velocity = [flight.launch.velocity + turn, flight.launch.velocity - turn]
            .into_iter()
            .find(is_within)?;
        flight.launch = Flight { velocity, source: Source::OnDemand, ..flight.launch };
        let is_allowed = most.is_finite() || self.problem.may_start_as(&flight.launch);
        is_allowed.then_some(Change { at: FlightId { flight: index, ..id }, flight, guide: None })
    }

    fn fresh_start(&mut self, marble: usize) -> Option<Change<'a>> {
        let tried = &mut self.attempts[marble].starts;
        *tried += 1;
        let (launch, guide) = self.problem.start(marble, *tried - 1, &mut self.random)?;
        Some(Change {
            at: FlightId { marble, flight: 0 },
            flight: TracedFlight::new(launch, launch.time),
            guide,
        })
    }
}
