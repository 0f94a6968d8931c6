//! Whether paths are still sound once they have been straightened, which moves them a little.

use retrograde_core::{Board, Ending, Finish, Flight, Marble, Physics};

use super::assemble::flights_of;
use super::spacetime_index::{FlightId, SpacetimeIndex};
use crate::trace::to_bins::into_bin;
use crate::trace::to_release::is_release;
use crate::trace::world::World;

/// The share of a flight that is searched for a stray hit. It stops short of the bounce that ends it.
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
    marbles: &[Option<Marble>],
    fixed: &[&Marble],
    origin: f64,
) -> Vec<FlightId> {
    let (ending, physics) = (world.ending, world.ending.board().physics());
    let bins = match ending.finish() {
        Finish::Bins { .. } => Some(ending.targets()),
        _ => ending.under_the_keys().map(|below| below.bins.as_slice()),
    };
    // The way into a bin comes after a marble's flights.
    let whole_route = |marble: &Marble, origin: f64| {
        let mut flights: Vec<_> = flights_of(marble, origin).collect();
        let entry = flights.last().map(|last| last.launch.at(last.end, physics.gravity));
        flights.extend(entry.zip(bins).map(|(entry, bins)| into_bin(&entry, bins, physics)));
        flights
    };
    let own = marbles.iter().map(|it| it.as_ref().map_or(Vec::new(), |it| whole_route(it, 0.0)));
    let routes: Vec<_> = own.chain(fixed.iter().map(|it| whole_route(it, origin))).collect();
    let mut index = SpacetimeIndex::new(ending.board(), world.lookup.mean_flight);
    let (mut faulty, reach) = (Vec::new(), 2.0 * physics.marble_radius * APART);
    // Of two that touch, the one that is put in later is to blame, so the fixed ones go first.
    for (marble, route) in routes.iter().enumerate().rev() {
        let own = marbles.get(marble).and_then(Option::as_ref);
        for (number, flight) in route.iter().enumerate() {
            let mut touches = false;
            index.near(marble, flight, |other| {
                let theirs = &routes[other.marble][other.flight];
                let reach = reach + f64::from(flight.play.max(theirs.play));
                touches |= flight.meets(theirs, reach, reach, physics.gravity).is_some();
            });
            index.insert(FlightId { marble, flight: number }, flight);
            if let Some(own) = own.filter(|_| touches) {
                faulty.push(FlightId { marble, flight: number.min(own.flights.len() - 1) });
            }
        }
        let alone = own.into_iter().flat_map(|own| faults_alone(ending, own));
        faulty.extend(alone.map(|flight| FlightId { marble, flight }));
    }
    faulty
}

/// The indexes of the flights of `marble` that would be at fault with no other marble there.
fn faults_alone(ending: &Ending, marble: &Marble) -> Vec<usize> {
    let Physics { gravity, marble_radius, .. } = *ending.board().physics();
    let (upper, lower) =
        (ending.board(), ending.under_the_keys().map_or(ending.board(), |below| &below.board));
    let is_blocked = |(flight, end): (&Flight, f64)| {
        let blocks = |board| is_in_the_way(board, flight, end - flight.time);
        end <= flight.time || blocks(upper) || (!std::ptr::eq(upper, lower) && blocks(lower))
    };
    let spans = marble.spans().enumerate();
    let mut faulty: Vec<_> = spans.filter(|&(_, span)| is_blocked(span)).map(|it| it.0).collect();

    // A marble that starts inside a wall, and is leaving it, hits nothing.
    let (release, board) = (&marble.flights[0], if marble.goal.is_some() { upper } else { lower });
    let is_released = is_release(board, release, 1.0) && board.clear_of_walls(release.position);
    let arriving = marble.flights.partition_point(|it| it.time < marble.arrival).saturating_sub(1);
    let Flight { position, velocity, .. } = marble.flights[arriving].at(marble.arrival, gravity);
    // The target of a silent marble is its bin, which it cannot leave but through a wall.
    let is_on_target = ending.targets().get(marble.target).is_none_or(|target| {
        (target.left..=target.right).contains(&position.x)
            && velocity.y < 0.0
            && (position.y - marble_radius - target.y).abs() < (1.0 - SEARCHED) * marble_radius
    });
    // No flight follows the last, to show that its very end has run into a wall. A pad is one too.
    let last = marble.flights.len() - 1;
    let mut end = marble.flights[last].at(marble.end, gravity).position;
    end.y += (1.0 - APART) * marble_radius;
    let ends = [(0, is_released), (arriving, is_on_target), (last, lower.clear_of_walls(end))];
    faulty.extend(ends.into_iter().filter(|(_, is_sound)| !is_sound).map(|(flight, _)| flight));
    faulty
}

#[cfg(test)]
mod tests {
    use retrograde_core::{BoardSpec, Vec2};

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
