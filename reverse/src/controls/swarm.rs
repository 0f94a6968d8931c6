//! An elastic swarm: it scatters from a pattern, every velocity is negated, and it comes back.
//!
//! The way back is simulated afresh by the same forward engine. Rounding grows with every bounce, so
//! that engine works in long numbers, with as many digits as the swarm needs to return.

use rand::RngExt;
use retrograde_core::precise::{Decimal, ExactBoard, Proof, Release};
use retrograde_core::{
    Board, Ending, Finish, Flight, Marble, Pour, Progress, Run, Take, Target, Vec2, Wall,
};

use super::turned::bring_home;
use crate::error::SolveError;
use crate::random::{Purpose, stream};

/// The longest time to the turn, in free falls from the top of the pattern to the lowest pegs.
/// Every marble has then been among the pegs, and among the others.
const TURN: f64 = 3.0;

/// The longest chain of bounces before the turn, each of a marble that was in the one before.
/// A chain's length sets the digits, so this bounds both a marble's bounces and the cost of each.
const LONGEST_CHAIN: u32 = 250;

/// The digits of the first try: a chain loses about one at each bounce.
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
    let mut run = Run::new(board, Pour::closed(board, latest).floor);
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
    let marble = |(index, &start)| {
        let mut marble = Marble::default();
        (marble.flights, marble.arrival) = (vec![start], arrival);
        (marble.target, marble.goal) = (index, Some(index));
        marble
    };
    let mut swarm = take.clone();
    swarm.marbles = starts.iter().enumerate().map(marble).collect();
    swarm.lead_in = arrival;
    while turn > arrival {
        swarm.finish = Finish::Swarm { turn };
        match bring_home(&swarm, &mut proof_of(&swarm), turn, progress) {
            Some(home) => {
                *take = home;
                break;
            }
            None if progress.is_cancelled() => return Err(SolveError::Cancelled),
            None => turn *= SOONER,
        }
    }
    Ok(())
}

/// A swarm's starts, as exact numbers.
pub(super) fn proof_of(swarm: &Take) -> Proof {
    let release = |&Flight { time, position, velocity, .. }: &Flight| Release {
        time: Decimal::of_f64(time),
        state: [position.x, position.y, velocity.x, velocity.y].map(Decimal::of_f64),
        colour: None,
    };
    let releases = swarm.marbles.iter().filter_map(|it| it.flights.first()).map(release).collect();
    let board = ExactBoard::new(&swarm.physics(), &swarm.pegs, &swarm.walls);
    Proof::new(board, releases, FIRST_DIGITS, Decimal::of_f64(0.0))
}
