//! The hop of a marble off its key, during which it fades from the picture.

use retrograde_core::{Flight, Physics, Take, Vec2};

use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{KEY_RESTITUTION, LONGEST_REBOUND};

/// The share of the time to a touch at which a marble is gone, so that rounding leaves it clear.
const JUST_BEFORE: f64 = 0.999;

/// The rebound of a marble that lands as `arrival`, for as long as it should be seen.
pub(crate) fn rebound_from(arrival: &Flight, physics: &Physics) -> TracedFlight {
    let velocity = retrograde_core::rebound(arrival.velocity, Vec2::y(), KEY_RESTITUTION);
    let span = (2.0 * velocity.y / physics.gravity).min(LONGEST_REBOUND);
    TracedFlight::new(Flight::new(arrival.time, arrival.position, velocity), arrival.time + span)
}

/// Gives each marble its rebound. The search keeps that route clear where it can; where it could
/// not, the marble is gone before it would touch anything.
pub(crate) fn rebound(take: &mut Take) {
    take.key_restitution = Some(KEY_RESTITUTION);
    let (physics, board) = (take.physics(), take.board());
    let (gravity, reach) = (physics.gravity, 2.0 * physics.marble_radius);
    let landings = take.marbles.iter().map(|marble| marble.landing(gravity));
    let hops: Vec<_> = landings.map(|landing| Some(rebound_from(&landing?, &physics))).collect();
    let top = |flight: &TracedFlight| flight.launch.bounds(flight.span(), gravity).1.y;
    let highest = hops.iter().flatten().map(top).fold(f64::NEG_INFINITY, f64::max) + reach;

    // All that comes low enough to matter, in order of time. Only a hop gives way.
    let mut low = Vec::new();
    for (index, (marble, hop)) in take.marbles.iter().zip(&hops).enumerate() {
        let flights = marble.spans().map(|(&flight, end)| TracedFlight::new(flight, end));
        let flights =
            flights.filter(|flight| flight.launch.bounds(flight.span(), gravity).0.y < highest);
        low.extend(
            flights.map(|flight| (index, flight, false)).chain(hop.map(|hop| (index, hop, true))),
        );
    }
    low.sort_by(|a, b| a.1.launch.time.total_cmp(&b.1.launch.time));
    let clear_for = |hop: &TracedFlight| {
        board.first_hit(&hop.launch, hop.span()).map_or(hop.span(), |hit| hit.span)
    };
    let mut spans: Vec<_> = hops.iter().map(|hop| hop.as_ref().map_or(0.0, clear_for)).collect();
    for (place, (one, first, first_hops)) in low.iter().enumerate() {
        let during =
            low[place + 1..].iter().take_while(|(_, flight, _)| flight.launch.time < first.end);
        for (two, second, second_hops) in
            during.filter(|(two, _, hops)| two != one && (*hops || *first_hops))
        {
            // Of two hops, the earlier has faded further.
            let (&marble, hop) =
                if *first_hops || !second_hops { (one, first) } else { (two, second) };
            if let Some(time) = first.meets(second, reach, reach, gravity) {
                spans[marble] = spans[marble].min(time - hop.launch.time);
            }
        }
    }
    for ((marble, hop), span) in take.marbles.iter_mut().zip(hops).zip(spans) {
        marble.after = hop.iter().map(|hop| hop.launch).collect();
        marble.gone = Some(marble.end + JUST_BEFORE * span);
    }
}
