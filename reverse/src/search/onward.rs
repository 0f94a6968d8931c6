//! A finale's second sweep, which takes marbles on from their keys to their bins.
//!
//! It numbers its marbles from the earliest, and the sweep above the keys from the latest.

use super::spacetime_index::FlightId;
use super::sweep::Sweep;
use crate::error::SolveError;
use crate::refine::path::{ContactPath, Start};
use crate::trace::Problem;
use crate::trace::to_bins::ToBins;

impl Sweep<'_, ToBins<'_>> {
    /// The number here of the marble that has this `place` in the sweep above.
    pub fn number_of(&self, place: usize) -> usize {
        self.attempts.len() - 1 - place
    }

    /// Carries on the `paths` of the marbles at these `places`. One whose arrival is as it was last
    /// time keeps its way. If some find none, it gives their arrivals.
    pub fn carry_on(
        &mut self,
        (paths, places): (&[ContactPath], &[usize]),
        go_on: &mut impl FnMut(f64) -> Result<(), SolveError>,
    ) -> Result<Result<Vec<ContactPath>, Vec<FlightId>>, SolveError> {
        let gravity = self.problem.board().physics().gravity;
        let numbers: Vec<_> = places.iter().map(|&place| self.number_of(place)).collect();
        let path_of = |number: usize| numbers.binary_search(&number).ok();
        for (number, known) in self.problem.arrivals.iter().enumerate() {
            let arrival = path_of(number).and_then(|path| paths[path].arrival(gravity));
            if known.replace(arrival) != arrival {
                self.restart(number);
            }
        }
        let routes = self.run(go_on)?;
        let last_flight =
            |marble: usize| FlightId { marble, flight: paths[marble].flights.len() - 1 };
        let lost = (0..paths.len()).filter(|&path| routes[numbers[path]].flights.is_empty());
        let lost: Vec<_> = lost.map(last_flight).collect();
        if !lost.is_empty() {
            return Ok(Err(lost));
        }
        let mut whole = paths.to_vec();
        for (path, &number) in whole.iter_mut().zip(&numbers) {
            // A route's first flight is the rest of the path's last flight.
            for flight in &routes[number].flights[1..] {
                path.flights.push(flight.launch);
                path.starts.push(match flight.start {
                    Start::Marble { other, flight } => {
                        let other = numbers.partition_point(|&number| number < other);
                        Start::Marble { other, flight: last_flight(other).flight + flight }
                    }
                    start => start,
                });
            }
        }
        Ok(Ok(whole))
    }
}
