//! What marbles do once they have arrived.

pub(crate) mod rebound;

use retrograde_core::{Finish, Flight, Rest, Run, Take, Vec2};

/// The share of the landing speed that a pile returns.
const PILE_RESTITUTION: f64 = 0.2;

/// The fastest hop on a pile, in unit speeds: about one diameter high.
const FASTEST_HOP: f64 = 2.0;

/// Bounces between a bin's dividers, each this lively, before a marble falls straight.
const RATTLES: usize = 3;
const RATTLE_RESTITUTION: f64 = 0.4;

/// How far below a formation its marbles are followed, in peg spacings.
const FOLLOWED_BELOW: f64 = 8.0;

pub(crate) fn finish(take: &mut Take) {
    match take.finish {
        Finish::Rebound => rebound::rebound(take),
        Finish::Bins { floor } => settle(take, floor),
        Finish::Formation if take.method == retrograde_core::Method::Splice => fall_on(take),
        _ => {}
    }
}

/// A formation's marbles arrive together, so one forward run takes them all on, lawfully.
fn fall_on(take: &mut Take) {
    let lowest = take.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
    let board = &take.board();
    let mut run = Run::new(board, lowest - FOLLOWED_BELOW * board.peg_spacing());
    let landings = take.marbles.iter().filter_map(|marble| marble.landing(take.gravity));
    landings.for_each(|Flight { time, position, velocity, .. }| {
        run.release(Flight::new(time, position, velocity))
    });
    run.advance(f64::INFINITY);
    for (marble, path) in take.marbles.iter_mut().zip(run.into_paths()) {
        marble.flights.extend(&path.flights[1..]);
        marble.end = path.exit.map_or(marble.end, |(time, _)| time);
    }
}

/// Piles the marbles of each bin in order of arrival. Bins are made deeper if a pile needs it.
fn settle(take: &mut Take, planned_floor: f64) {
    let mut piles = vec![Vec::new(); take.targets.len()];
    for (index, marble) in take.marbles.iter().enumerate() {
        let (landing, target) = (marble.landing(take.gravity), &take.targets[marble.target]);
        if let Some(landing) =
            landing.filter(|landing| landing.position.y < target.y + 2.0 * take.marble_radius)
        {
            piles[marble.target]
                .push((index, Flight::new(landing.time, landing.position, landing.velocity)));
        }
    }
    let diameter = 2.0 * take.marble_radius;
    let depths = piles
        .iter()
        .zip(&take.targets)
        .map(|(pile, bin)| bin.y - diameter * (pile.len() as f64 + 0.5));
    let floor = depths.fold(planned_floor, f64::min);
    take.finish = Finish::Bins { floor };
    take.walls.iter_mut().for_each(|wall| wall.from.y = floor);

    for (bin, mut pile) in piles.into_iter().enumerate() {
        pile.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        // All fall alike, so a marble that is a diameter clear of the next, and no slower, stays so.
        for level in (1..pile.len()).rev() {
            let (ahead, next) = (pile[level - 1].1, pile[level].1);
            let lead = (next.time - ahead.time).max(f64::EPSILON);
            let clear = 0.5 * take.gravity * lead - diameter / lead;
            let no_slower = next.velocity.y + take.gravity * lead;
            pile[level - 1].1.velocity.y = ahead.velocity.y.min(clear).min(no_slower);
        }
        let middle = 0.5 * (take.targets[bin].left + take.targets[bin].right);
        let play = 0.5 * (take.targets[bin].right - take.targets[bin].left) - take.marble_radius;
        for (level, &(index, entry)) in pile.iter().enumerate() {
            let seat = Vec2::new(middle, floor + diameter * (level as f64 + 0.5));
            let next = pile.get(level + 1).map(|next| next.1);
            let (after, rest) = descend(take, entry, (seat, play), next);
            (take.marbles[index].after, take.marbles[index].rest) = (after, Some(rest));
        }
    }
}

/// The way from a bin's mouth to a `seat`, with `play` either side. It rattles between the dividers,
/// lands, and hops once if there is time before the `next` marble comes near.
fn descend(
    take: &Take,
    entry: Flight,
    (seat, play): (Vec2, f64),
    next: Option<Flight>,
) -> (Vec<Flight>, Rest) {
    let (gravity, radius) = (take.gravity, take.marble_radius);
    let lands = entry.time + entry.descent_to(seat.y, gravity).unwrap_or(0.0);
    let mut flights = Vec::new();
    let mut flight = entry;
    while flights.len() < RATTLES {
        let side = seat.x + play.copysign(flight.velocity.x);
        let wait = ((side - flight.position.x) / flight.velocity.x).max(0.0);
        if flight.time + wait >= lands || flight.velocity.x == 0.0 {
            break;
        }
        flights.push(flight);
        flight = flight.after(wait, gravity);
        flight.velocity.x *= -RATTLE_RESTITUTION;
    }
    if lands > flight.time {
        flight.velocity.x = (seat.x - flight.position.x) / (lands - flight.time);
    }
    flights.push(flight);

    let near =
        next.and_then(|next| Some(next.time + next.descent_to(seat.y + 4.0 * radius, gravity)?));
    let spare = near
        .map_or(if next.is_some() { 0.0 } else { f64::INFINITY }, |near| (near - lands).max(0.0));
    let hop = (-PILE_RESTITUTION * flight.at(lands, gravity).velocity.y)
        .min(FASTEST_HOP * take.physics().unit_speed())
        .min(0.5 * gravity * spare);
    if hop > 0.0 {
        flights.push(Flight::new(lands, seat, Vec2::new(0.0, hop)));
    }
    (flights, Rest { time: lands + 2.0 * hop.max(0.0) / gravity, x: seat.x, y: seat.y })
}
