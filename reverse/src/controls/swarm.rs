//! An elastic swarm: it scatters from a pattern, every velocity is negated, and it comes back.
//!
//! The way back is simulated afresh by the same forward engine. Rounding grows with every bounce, so
//! that engine works in long numbers, with as many digits as the swarm needs to return.

use rand::RngExt;
use retrograde_core::precise::{ExactBoard, MOST_DIGITS, there_and_back};
use retrograde_core::{
    Board, Ending, Finish, Flight, Marble, Path, Progress, Rest, Run, SWARM_RETURN, Take, Target,
    Vec2, Wall,
};

use crate::error::SolveError;
use crate::random::{Purpose, stream};

/// The longest time to the turn, in free falls from the top of the pattern to the lowest pegs.
/// Every marble has then been among the pegs, and among the others.
const TURN: f64 = 3.0;

/// The longest chain of bounces before the turn, each of a marble that was in the one before.
/// A chain's length sets the digits, so this bounds both a marble's bounces and the cost of each.
const LONGEST_CHAIN: u32 = 250;

/// The digits of the first try: a chain loses about one at each bounce. Each later try has twice
/// as many.
const FIRST_DIGITS: u32 = LONGEST_CHAIN + LONGEST_CHAIN / 5;

/// How much sooner the turn comes each time that even the most digits do not bring a swarm back.
const SOONER: f64 = 0.5;

/// How far above its target a marble is released, in radii, so that it comes down to it.
const LIFT: f64 = 1e-3;

/// The fastest sideways speed at release, in unit speeds.
const DRIFT: f64 = 1.2;

/// The room between the pattern and the lid of its box, in radii.
const HEADROOM: f64 = 6.0;

/// Gives the side walls, which are the first two, a floor and a lid. Elastic marbles never tire, and
/// would otherwise leave the picture.
fn enclose(take: &mut Take, top: f64) {
    let Some([left, right]) = take.walls.first_chunk_mut() else { return };
    for side in [&mut *left, &mut *right] {
        side.to.y = side.to.y.max(top);
    }
    let ends = [Wall { from: left.from, to: right.from }, Wall { from: left.to, to: right.to }];
    take.walls.extend(ends);
}

/// When a chain of bounces first has its greatest length, or `latest` if that is sooner. A run in
/// floats is soon another than the exact one, but is just as busy. It gives `None` if cancelled.
fn time_to_turn(board: &Board, starts: &[Flight], latest: f64, progress: &Progress) -> Option<f64> {
    let physics = board.physics();
    let below_the_box = -physics.gravity * (latest + 1e3).powi(2);
    let mut run = Run::new(board, below_the_box);
    starts.iter().for_each(|&start| run.release(start));
    let (mut chains, mut now, mut turn) = (vec![0; starts.len()], 0.0, latest);
    while now < turn {
        if progress.is_cancelled() {
            return None;
        }
        now += physics.unit_time();
        run.advance_correcting(now, |_, started| {
            let chain = started.iter().fold(0, |most, &(marble, _)| chains[marble].max(most)) + 1;
            started.iter().for_each(|&(marble, _)| chains[marble] = chain);
            if chain >= LONGEST_CHAIN {
                turn = turn.min(started[0].1.time);
            }
        });
    }
    Some(turn)
}

pub(crate) fn scatter_and_return(
    take: &mut Take,
    ending: &Ending,
    progress: &Progress,
) -> Result<(), SolveError> {
    let (physics, gravity, radius) = (take.physics(), take.gravity, take.marble_radius);
    let mut random = stream(take.seed, Purpose::Release, 0, 0);
    let start = |target: &Target| {
        let position =
            Vec2::new(0.5 * (target.left + target.right), target.y + radius * (1.0 + LIFT));
        let drift = DRIFT * physics.unit_speed() * (2.0 * random.random::<f64>() - 1.0);
        Flight::new(0.0, position, Vec2::new(drift, 0.0))
    };
    let starts: Vec<_> =
        ending.goals().iter().map(|goal| &ending.targets()[goal.target]).map(start).collect();
    let top = starts.iter().map(|start| start.position.y).fold(f64::NEG_INFINITY, f64::max);
    enclose(take, top + HEADROOM * radius);
    let arrival = (2.0 * LIFT * radius / gravity).sqrt();
    let lowest_pegs = ending.board().peg_heights().0;
    let falls = starts.iter().filter_map(|start| start.descent_to(lowest_pegs, gravity));
    let latest = TURN * falls.fold(arrival, f64::max);
    let mut turn =
        time_to_turn(&take.board(), &starts, latest, progress).ok_or(SolveError::Cancelled)?;
    let (board, mut digits) = (ExactBoard::new(&physics, &take.pegs, &take.walls), FIRST_DIGITS);
    while turn > arrival {
        let ways = there_and_back(&board, &starts, turn, digits, progress);
        let [out, back] = ways.ok_or(SolveError::Cancelled)?;
        let home = |path: &Path| path.flights[path.flights.len() - 1].at(2.0 * turn, gravity);
        let is_home = |(path, start): (&Path, &Flight)| {
            (home(path).position - start.position).norm() < 0.5 * SWARM_RETURN * radius
        };
        // More digits do not help a marble that has come to rest.
        let all_fly = out.iter().all(|path| path.exit.is_none());
        if all_fly && back.iter().zip(&starts).all(is_home) {
            for (index, (out, back)) in out.into_iter().zip(back).enumerate() {
                let (mut marble, home) = (Marble::default(), home(&back).position);
                marble.flights = out.flights;
                marble.target = index;
                marble.goal = Some(index);
                marble.arrival = arrival;
                marble.end = turn;
                marble.after = back.flights;
                marble.rest = Some(Rest { time: 2.0 * turn, x: home.x, y: home.y });
                take.marbles.push(marble);
            }
            take.finish = Finish::Swarm { turn };
            take.lead_in = arrival;
            break;
        }
        match all_fly && digits < MOST_DIGITS {
            true => digits = MOST_DIGITS.min(2 * digits),
            false => turn *= SOONER,
        }
    }
    Ok(())
}
