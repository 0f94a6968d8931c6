//! What marbles do once they have arrived.

pub(crate) mod rebound;
mod settle;

use retrograde_core::{Finish, Flight, Run, Take};

/// How far below a formation its marbles are followed, in peg spacings.
const FOLLOWED_BELOW: f64 = 8.0;

pub(crate) fn finish(take: &mut Take) {
    match take.finish {
        Finish::Rebound => rebound::rebound(take),
        Finish::Bins { floor } | Finish::Finale { floor } => settle::settle(take, floor),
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
