//! A whole run from a list of releases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Board, Exit, Flight, Hit, LONGEST_ENDING, Path, Progress, Run};

/// The first wait of a marble that has no room, in units of √(r/g). Each further one is longer.
const FIRST_WAIT: f64 = 0.25;
const LONGER_WAIT: f64 = 1.3;

/// The waits after which a marble is given up. Together they are a minute under the usual laws.
const MOST_WAITS: i32 = 26;

/// The bounces that a pour may make for each marble, and besides. A fall makes some tens.
const BOUNCES_EACH: usize = 500;
const BOUNCES_BESIDES: usize = 100_000;

/// The time at which a pour stops in any case, in seconds.
const LATEST: f64 = LONGEST_ENDING + 1800.0;

/// Follows a pour, and may correct it. Marbles are numbered in the order in which they are let go.
pub(crate) trait Follower {
    /// The release with this index is let go, as `flight`.
    fn release(&mut self, _index: usize, _flight: &Flight) {}

    /// These flights start at a `hit` on the board, or else at a collision.
    fn bounce(&mut self, _hit: Option<&Hit>, _started: &mut [(usize, Flight)]) {}
}

impl Follower for () {}

/// Marbles to be let go on a board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pour<'a> {
    /// The board.
    pub board: &'a Board,
    /// A marble leaves when its centre comes down to this height.
    pub floor: f64,
    /// The time at which the run stops.
    pub until: f64,
}

impl<'a> Pour<'a> {
    /// A pour that goes on until every marble has left.
    pub fn new(board: &'a Board, floor: f64) -> Self {
        Self { board, floor, until: f64::INFINITY }
    }

    /// Marbles in a closed box, which none leaves, until a time.
    pub fn closed(board: &'a Board, until: f64) -> Self {
        // Further down than anything could fall in that time.
        let floor = -0.5 * board.physics().gravity * (until + 1e3).powi(2);
        Self { board, floor, until }
    }

    /// The path from each of `releases`, or `None` if `progress` is cancelled.
    ///
    /// A marble whose place is taken waits until there is room, as it would in a hopper. One that
    /// never finds any, or is in a run that will not end, is taken off with [`Exit::Lost`].
    pub fn run(&self, releases: &[Flight], progress: &Progress) -> Option<Vec<Path>> {
        self.run_with(releases, &mut (), &mut |_| !progress.is_cancelled())
    }

    /// `go_on` is told the share that is done.
    pub(crate) fn run_with(
        &self,
        releases: &[Flight],
        follower: &mut impl Follower,
        go_on: &mut dyn FnMut(f64) -> bool,
    ) -> Option<Vec<Path>> {
        let physics = self.board.physics();
        let moment = physics.unit_time();
        let stop = self.until.min(LATEST);
        let mut waiting: BinaryHeap<_> = releases
            .iter()
            .enumerate()
            .map(|(index, at)| Reverse((rank(at.time), index)))
            .collect();
        let mut waits: Vec<_> = releases.iter().map(|release| (release.time, 0)).collect();
        let (mut run, mut released) = (Run::new(self.board, self.floor), Vec::new());
        let (mut bounces, mut left) = (0, 0);
        let (mut now, mut stride) = (f64::NEG_INFINITY, moment);
        while now < stop && bounces < BOUNCES_BESIDES + BOUNCES_EACH * releases.len() {
            let next = waiting.peek().map(|&Reverse((_, index))| index);
            let due = next.map_or(f64::INFINITY, |index| waits[index].0);
            // Short strides keep a busy run within its bounces, and let it be cancelled.
            now = if left == released.len() { due } else { due.min(now + stride) }.min(stop);
            let before = bounces;
            let count = |hit: Option<&Hit>, started: &mut [(usize, Flight)]| {
                bounces += 1;
                follower.bounce(hit, started);
            };
            left += run.advance_correcting(now, count).len();
            stride = if bounces == before { 2.0 * stride } else { moment };
            if let Some(index) = next.filter(|_| due <= now) {
                waiting.pop();
                stride = moment;
                let (flight, waited) = (Flight { time: due, ..releases[index] }, waits[index].1);
                if run.has_room(flight.position, due) {
                    follower.release(index, &flight);
                    run.release(flight);
                    released.push(index);
                } else if waited < MOST_WAITS {
                    let wait = FIRST_WAIT * moment * libm::pow(LONGER_WAIT, waited.into());
                    waits[index] = (due + wait, waited + 1);
                    waiting.push(Reverse((rank(due + wait), index)));
                }
            }
            if !go_on((released.len() + left) as f64 / (2 * releases.len()) as f64) {
                return None;
            }
        }
        let unreleased = |&flight: &Flight| Path {
            flights: vec![flight],
            exit: Some((flight.time, Exit::Lost)),
        };
        let mut paths: Vec<_> = releases.iter().map(unreleased).collect();
        for (index, mut path) in released.into_iter().zip(run.into_paths()) {
            let last = path.flights.last().map_or(now, |flight| flight.time.max(now));
            path.exit = path.exit.or((now < self.until).then_some((last, Exit::Lost)));
            paths[index] = path;
        }
        Some(paths)
    }
}

/// A whole number that is in the same order as `time`.
fn rank(time: f64) -> i64 {
    let size = time.abs().to_bits() as i64;
    if time < 0.0 { -size } else { size }
}
