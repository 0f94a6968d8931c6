//! The control: marbles released at random, and simulated forwards to land where they will.

use rand::RngExt;
use retrograde_core::{Ending, Exit, Finish, Flight, Marble, Progress, Run, Take};

use crate::SolveError;
use crate::lookup::{Lookup, random_release};
use crate::random::{Purpose, stream};

/// Half the width of the spout over a row of bins, in peg spacings.
const SPOUT: f64 = 1.0;

/// Places that are tried for a release. After each that has no room, the spout is a little wider.
const RELEASE_TRIES: usize = 200;

/// How often the run may go back for a marble that came to rest: this many times, and once more for
/// each so many marbles.
const REWINDS: (usize, usize) = (100, 10);

/// Releases as many marbles as there are goals, over the same span of time.
///
/// A marble that chatters to rest cannot be in a lawful take, so the run goes back and releases it
/// elsewhere. On a board so dead that this keeps happening, such marbles stay, and miss their targets.
pub(crate) fn drop_all(
    take: &mut Take,
    ending: &Ending,
    lookup: &Lookup,
    progress: &Progress,
) -> Result<(), SolveError> {
    let (board, goals) = (ending.board(), ending.goals());
    let times = || goals.iter().map(|goal| goal.time);
    let first = times().fold(f64::INFINITY, f64::min);
    let span = times().fold(first, f64::max) - first;
    let mut random = stream(take.seed, Purpose::Order, 0, 0);
    let mut releases: Vec<_> =
        goals.iter().map(|_| first - lookup.mean_fall() + span * random.random::<f64>()).collect();
    releases.sort_by(f64::total_cmp);

    let level = take.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min);
    let spout = if matches!(take.finish, Finish::Bins { .. }) { SPOUT } else { f64::INFINITY };
    let mut run = Run::new(board, level + take.marble_radius);
    let (mut draws, mut rewinds) = (vec![0; goals.len()], REWINDS.0 + goals.len() / REWINDS.1);
    // The release that each marble of the run came from.
    let mut released: Vec<usize> = Vec::new();
    let mut next = 0;
    while next <= releases.len() {
        crate::go_on(progress, next as f64 / releases.len() as f64)?;
        let time = releases.get(next).copied().unwrap_or(f64::INFINITY);
        let left = run.advance(time);
        let resting = left
            .into_iter()
            .find(|&marble| matches!(run.paths()[marble].exit, Some((_, Exit::Rest))));
        if let Some(marble) = resting.filter(|_| rewinds > 0) {
            (next, rewinds) = (released[marble], rewinds - 1);
            draws[next] += 1;
            released.truncate(marble);
            run.rewind(marble);
            continue;
        }
        if let Some(&draw) = draws.get(next) {
            let mut random = stream(take.seed, Purpose::Release, next, draw);
            let spreads = (0..RELEASE_TRIES)
                .map(|tries| spout * board.peg_spacing() * (1.0 + 0.1 * tries as f64));
            let mut places = spreads.map(|spread| random_release(board, spread, &mut random));
            if let Some(flight) = places.find(|flight| run.has_room(flight.position, time)) {
                run.release(Flight { time, ..flight });
                released.push(next);
            }
        }
        next += 1;
    }

    let mut by_place: Vec<_> = (0..take.targets.len()).collect();
    by_place.sort_by(|&a, &b| take.targets[a].left.total_cmp(&take.targets[b].left));
    for path in run.into_paths() {
        let mut marble = Marble::default();
        marble.end = path.exit.map_or(0.0, |(time, _)| time);
        (marble.arrival, marble.flights) = (marble.end, path.flights);
        let x = marble.landing(take.gravity).map_or(0.0, |landing| landing.position.x);
        let beyond = by_place.partition_point(|&target| take.targets[target].left <= x);
        marble.target = by_place[beyond.saturating_sub(1)];
        take.marbles.push(marble);
    }
    Ok(())
}
