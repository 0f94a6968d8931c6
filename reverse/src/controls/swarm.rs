//! An elastic swarm: it scatters from a pattern, every velocity is negated, and it comes back.
//!
//! The way back is simulated afresh by the same forward engine. Rounding grows with every bounce, so
//! that engine works in long numbers, with as many digits as the swarm needs to return.

use rand::RngExt;
use retrograde_core::precise::{ExactBoard, MOST_DIGITS, there_and_back};
use retrograde_core::{
    Ending, Finish, Flight, Marble, Path, Progress, Rest, SWARM_RETURN, Take, Target, Vec2, Wall,
};

use crate::error::SolveError;
use crate::random::{Purpose, stream};

/// The time to the turn, in free falls from the top of the pattern to the lowest pegs. Every marble
/// has then been among the pegs, and among the others.
const TURN: f64 = 3.0;

/// The digits of the first try. Fewer would be hardly quicker. Each later try has twice as many.
const FIRST_DIGITS: u32 = 125;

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
    let mut turn = TURN * falls.fold(arrival, f64::max);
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
