//! Plain reverse simulation. Every bounce gains the energy that it lost going forwards, and nothing
//! steers, so the marbles explode out of the board.

use retrograde_core::{Flight, Marble, Progress, Run, Source, Take};

use crate::SolveError;
use crate::lookup::Lookup;
use crate::random::{Purpose, stream};

/// How far back each marble is shown, in mean falls.
const SHOWN_FALLS: f64 = 1.0;

/// The speed at which a marble is lost, in unit speeds. Past it, it is too fast to be seen.
const LOST_SPEED: f64 = 60.0;

/// The turn that rounding or a ruler would give each arrival, in radians. Without one the marble
/// would retrace the lookup's own fall.
const IMPRECISION: f64 = 0.05;

pub(crate) fn reverse_all(
    take: &mut Take,
    ending: &retrograde_core::Ending,
    lookup: &Lookup,
    progress: &Progress,
) -> Result<(), SolveError> {
    let (goals, board) = (ending.goals(), &ending.board().reversed());
    let mut order: Vec<_> = (0..goals.len()).collect();
    order.sort_by(|&a, &b| goals[b].time.total_cmp(&goals[a].time));
    let mut run =
        Run::new(board, ending.lowest()).limited_to(LOST_SPEED * take.physics().unit_speed());
    let mut started = Vec::new();
    for (done, goal) in order.into_iter().enumerate() {
        crate::go_on(progress, done as f64 / goals.len() as f64)?;
        let time = -goals[goal].time;
        run.advance(time);
        let mut random = stream(take.seed, Purpose::Place, goal, 0);
        let mut arrivals = (0..20)
            .filter_map(|tries| {
                lookup.landings.on(
                    board,
                    &ending.targets()[goals[goal].target],
                    None,
                    tries,
                    &mut random,
                )
            })
            .map(|landing| (landing.arrival.reversed(), ()));
        match arrivals.find(|(flight, _)| run.has_room(flight.position, time)) {
            Some((mut flight, _)) => {
                flight.velocity.x += IMPRECISION * flight.velocity.y;
                run.release(Flight { time, source: Source::OnDemand, ..flight });
                started.push(goal);
            }
            None => take.missed.push(goal),
        }
    }
    run.advance(f64::INFINITY);
    let shown = SHOWN_FALLS * lookup.mean_fall;
    for (goal, path) in started.into_iter().zip(run.into_paths()) {
        let mut end =
            path.exit.map_or(f64::INFINITY, |(time, _)| time).min(path.flights[0].time + shown);
        let mut marble = Marble::default();
        let until = end;
        for flight in path.flights.iter().rev().filter(|flight| flight.time < until) {
            marble.flights.push(flight.at(end, take.gravity).reversed());
            end = flight.time;
        }
        (marble.target, marble.goal) = (goals[goal].target, Some(goal));
        (marble.arrival, marble.end) = (goals[goal].time, goals[goal].time);
        if marble.flights.is_empty() { take.missed.push(goal) } else { take.marbles.push(marble) }
    }
    take.marbles.sort_by_key(|marble| marble.goal);
    take.missed.sort_unstable();
    Ok(())
}
