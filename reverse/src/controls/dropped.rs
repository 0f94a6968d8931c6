//! The control: marbles released at random, and simulated forwards to land where they will.

use rand::RngExt;
use retrograde_core::{Board, Ending, Exit, Finish, Flight, Marble, Path, Progress, Run, Take};

use super::ground::Ground;
use crate::error::SolveError;
use crate::lookup::{Lookup, random_release};
use crate::random::{Purpose, stream};

/// Half the width of the spout over a row of bins, in peg spacings.
const SPOUT: f64 = 1.0;

/// Places that are tried for a release. After each that has no room, the spout is a little wider.
const RELEASE_TRIES: usize = 200;

/// How often the run may go back for a marble that came to rest: this many times, and once more for
/// each so many marbles.
const REWINDS: (usize, usize) = (100, 10);

/// When marbles are released, and where they stop.
struct Pour<'a> {
    board: &'a Board,
    times: Vec<f64>,
    /// Half the width over which they are released.
    spout: f64,
    floor: f64,
    seed: u64,
}

impl<'a> Pour<'a> {
    /// As many releases as there are goals, at random over the same span of time.
    fn of(ending: &'a Ending, lookup: &Lookup, seed: u64) -> Self {
        let (board, goals) = (ending.board(), ending.goals());
        let first = goals.iter().map(|goal| goal.time).fold(f64::INFINITY, f64::min);
        let span = goals.iter().map(|goal| goal.time).fold(first, f64::max) - first;
        let mut random = stream(seed, Purpose::Order, 0, 0);
        let mut times: Vec<_> = goals
            .iter()
            .map(|_| first - lookup.mean_fall + span * random.random::<f64>())
            .collect();
        times.sort_by(f64::total_cmp);
        let spout =
            if matches!(ending.finish(), Finish::Bins { .. }) { SPOUT } else { f64::INFINITY };
        let floor = ending.lowest() + board.physics().marble_radius;
        Self { board, times, spout: spout * board.peg_spacing(), floor, seed }
    }

    /// A marble that chatters to rest cannot be in a lawful take, so the run goes back and releases
    /// it elsewhere, up to `rewinds` times. After that such marbles stay, and miss their targets.
    fn run(&self, mut rewinds: usize, progress: &Progress) -> Result<Vec<Path>, SolveError> {
        let mut run = Run::new(self.board, self.floor);
        let mut draws = vec![0; self.times.len()];
        // The release that each marble of the run came from.
        let mut released: Vec<usize> = Vec::new();
        let mut next = 0;
        while next <= self.times.len() {
            crate::error::go_on(progress, next as f64 / self.times.len() as f64)?;
            let time = self.times.get(next).copied().unwrap_or(f64::INFINITY);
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
                let mut random = stream(self.seed, Purpose::Release, next, draw);
                let spreads =
                    (0..RELEASE_TRIES).map(|tries| self.spout * (1.0 + 0.1 * tries as f64));
                let mut places =
                    spreads.map(|spread| random_release(self.board, spread, &mut random));
                if let Some(flight) = places.find(|flight| run.has_room(flight.position, time)) {
                    run.release(Flight { time, ..flight });
                    released.push(next);
                }
            }
            next += 1;
        }
        Ok(run.into_paths())
    }
}

/// Fills `take` with dropped marbles, each given the target that it lands on.
pub(crate) fn drop_all(
    take: &mut Take,
    ending: &Ending,
    lookup: &Lookup,
    progress: &Progress,
) -> Result<(), SolveError> {
    let rewinds = REWINDS.0 + ending.goals().len() / REWINDS.1;
    let paths = Pour::of(ending, lookup, take.seed).run(rewinds, progress)?;
    let mut ground = Ground::at(ending.lowest(), take);
    for path in paths {
        let mut marble = Marble::default();
        marble.end = path.exit.map_or(0.0, |(time, _)| time);
        (marble.arrival, marble.flights) = (marble.end, path.flights);
        let x = marble.landing(take.gravity).map_or(0.0, |landing| landing.position.x);
        marble.target = ground.target_at(x, &mut take.targets);
        take.marbles.push(marble);
    }
    Ok(())
}
