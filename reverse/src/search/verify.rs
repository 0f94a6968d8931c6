//! Whether paths are still sound once they have been straightened, which moves them a little.

use retrograde_core::{Board, Finish, Flight, Marble};

use super::assemble::flights_of;
use super::spacetime_index::{FlightId, SpacetimeIndex};
use crate::trace::to_bins::into_bin;
use crate::trace::to_release::World;

/// The share of a flight that is searched for a hit. The rest is its own.
const SEARCHED: f64 = 1.0 - 1e-6;

/// The share of the distance between their centres that two marbles must keep. Partners in a
/// collision touch to within rounding.
const APART: f64 = 1.0 - 1e-8;

/// Whether `board` is in the way of a `flight` that lasts for `span`. Where two walls join, a bounce
/// off one can be just inside the other, too late in the flight before for the search to see it.
fn is_in_the_way(board: &Board, flight: &Flight, span: f64) -> bool {
    board.first_hit(flight, SEARCHED * span).is_some()
        || !board.clear_of_walls_by(flight.position, APART * board.physics().marble_radius)
}

/// The flights of `marbles` that start or end wrongly, or run into the board, each other or the
/// `fixed` marbles of other stretches, whose times are `origin` more.
pub(super) fn faulty_flights(
    world: &World,
    marbles: &[Marble],
    fixed: &[&Marble],
    origin: f64,
) -> Vec<FlightId> {
    let (ending, physics) = (world.ending, world.ending.board().physics());
    let below = ending.under_the_keys();
    let bins = match ending.finish() {
        Finish::Bins { .. } => Some(ending.targets()),
        _ => below.map(|below| below.bins.as_slice()),
    };
    // The route into a bin comes after a marble's flights.
    let whole_route = |marble: &Marble, origin: f64| {
        let mut flights: Vec<_> = flights_of(marble, origin).collect();
        let entry = flights.last().map(|last| last.launch.at(last.end, physics.gravity));
        flights.extend(entry.zip(bins).map(|(entry, bins)| into_bin(&entry, bins, physics)));
        flights
    };
    let own = marbles.iter().map(|marble| whole_route(marble, 0.0));
    let flights: Vec<_> =
        own.chain(fixed.iter().map(|marble| whole_route(marble, origin))).collect();
    let mut index = SpacetimeIndex::new(ending.board(), world.lookup.mean_flight);
    let (mut faulty, mut near) = (Vec::new(), Vec::new());
    let reach = 2.0 * physics.marble_radius * APART;
    for (marble, path) in flights.iter().enumerate().rev() {
        for (id, flight) in
            path.iter().enumerate().map(|(at, flight)| (FlightId { marble, flight: at }, flight))
        {
            if marble < marbles.len() {
                let mut boards =
                    [ending.board()].into_iter().chain(below.map(|below| &below.board));
                let blocks = |board| is_in_the_way(board, &flight.launch, flight.span());
                let is_flight = id.flight < marbles[marble].flights.len();
                if is_flight && (flight.span() <= 0.0 || boards.any(blocks)) {
                    faulty.push(id);
                }
                index.near(marble, flight, &mut near);
                near.retain(|other| {
                    let other = &flights[other.marble][other.flight];
                    let reach = reach + f64::from(flight.play.max(other.play));
                    flight.meets(other, reach, reach, physics.gravity).is_some()
                });
                faulty.extend(
                    near.iter()
                        .flat_map(|&other| [id, other])
                        .filter(|id| id.marble < marbles.len()),
                );
            }
            index.insert(id, flight);
        }
    }
    faulty
        .iter_mut()
        .for_each(|id| id.flight = id.flight.min(marbles[id.marble].flights.len() - 1));
    for (index, marble) in marbles.iter().enumerate() {
        let target = &ending.targets()[marble.target];
        let arriving =
            marble.flights.partition_point(|flight| flight.time < marble.arrival).saturating_sub(1);
        let arrival = marble.flights[arriving].at(marble.arrival, physics.gravity);
        let is_on_target = (target.left..=target.right).contains(&arrival.position.x)
            && arrival.velocity.y < 0.0
            && (arrival.position.y - physics.marble_radius - target.y).abs()
                < (1.0 - SEARCHED) * physics.marble_radius;
        // A marble that starts inside a wall, and is leaving it, hits nothing.
        let release = &marble.flights[0];
        let is_released =
            world.is_release(release, 1.0) && ending.board().clear_of_walls(release.position);
        // No flight follows the last, to show that its very end has run into a wall. A pad is one too.
        let last = marble.flights.len() - 1;
        let mut end = marble.flights[last].at(marble.end, physics.gravity).position;
        end.y += (1.0 - APART) * physics.marble_radius;
        let ends_clear = below.map_or(ending.board(), |below| &below.board).clear_of_walls(end);
        let ends = [(0, is_released), (arriving, is_on_target), (last, ends_clear)];
        faulty.extend(
            ends.into_iter()
                .filter(|(_, is_sound)| !is_sound)
                .map(|(flight, _)| FlightId { marble: index, flight }),
        );
    }
    faulty
}

#[cfg(test)]
mod tests {
    use retrograde_core::{BoardSpec, Ending, Vec2};

    use super::*;

    #[test]
    fn a_flight_may_leave_a_wall_that_it_touches_but_not_one_that_it_is_just_inside() {
        let ending = Ending::bins(&BoardSpec::default(), &[1; 20]).unwrap();
        let (board, radius) = (ending.board(), ending.board().physics().marble_radius);
        let leaving = |depth: f64| {
            let at = Vec2::new(board.sides().0 + radius * (1.0 - depth), board.peg_heights().0);
            is_in_the_way(board, &Flight::new(0.0, at, Vec2::x()), 1e-3)
        };
        assert!(!leaving(0.0) && !leaving(1e-12) && leaving(5e-7));
    }
}
