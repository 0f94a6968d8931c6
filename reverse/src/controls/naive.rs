//! Plain reverse simulation. Every bounce gains the energy that it lost going forwards, and nothing
//! steers, so the marbles explode out of the board.

use rand::RngExt;
use retrograde_core::{Ending, Flight, Marble, Progress, Run, Source, Take, Vec2};

use crate::error::SolveError;
use crate::lookup::Lookup;
use crate::random::{Purpose, stream};

/// How far back each marble is shown, in mean falls.
const SHOWN_FALLS: f64 = 1.0;

/// The speed at which a marble is lost, in unit speeds. Past it, it is too fast to be seen.
const LOST_SPEED: f64 = 60.0;

/// Starts that are tried for a marble, until one has room.
const START_TRIES: usize = 200;

/// Each marble starts anywhere on its target, with the velocity of some fall that lands near there.
pub(crate) fn reverse_all(
    take: &mut Take,
    ending: &Ending,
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
        crate::error::go_on(progress, done as f64 / goals.len() as f64)?;
        let time = -goals[goal].time;
        run.advance(time);
        let mut random = stream(take.seed, Purpose::Place, goal, 0);
        let target = &ending.targets()[goals[goal].target];
        let start = |tries| {
            let arrival = lookup.landings.on(board, target, None, tries, &mut random)?.0;
            let x = target.left + (target.right - target.left) * random.random::<f64>();
            let position = Vec2::new(x, arrival.position.y);
            let is_free = board.clear_of_walls(position) && run.has_room(position, time);
            is_free.then_some(Flight { position, ..arrival.reversed() })
        };
        match (0..START_TRIES).find_map(start) {
            Some(flight) => {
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
