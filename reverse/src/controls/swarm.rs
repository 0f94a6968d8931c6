//! An elastic swarm: it scatters from a pattern, every velocity is negated, and it comes back.
//!
//! The way back is simulated afresh by the same forward engine. Rounding grows with every bounce,
//! so the turn comes at the latest moment from which the swarm still returns.

use rand::RngExt;
use retrograde_core::{
    Board, Ending, Finish, Flight, Marble, Path, Progress, Rest, Run, SWARM_RETURN, Take, Vec2,
};

use crate::SolveError;
use crate::random::{Purpose, stream};

/// The first turn that is tried, in falls from the top of the pattern to the lowest pegs. Each later
/// one is this share of the last.
const FIRST_TURN: f64 = 3.0;
const SHORTER: f64 = 0.94;
const TURNS: usize = 60;

/// How far above its target a marble is released, in radii, so that it comes down to it.
const LIFT: f64 = 1e-3;

/// The fastest sideways speed at release, in unit speeds.
const DRIFT: f64 = 1.2;

fn run_until(board: &Board, starts: &[Flight], time: f64) -> Vec<Path> {
    let mut run = Run::new(board, -0.5 * board.physics().gravity * (2.0 * time + 1e3).powi(2));
    starts.iter().for_each(|&flight| run.release(flight));
    run.advance(time);
    run.into_paths()
}

pub(crate) fn scatter_and_return(
    take: &mut Take,
    ending: &Ending,
    progress: &Progress,
) -> Result<(), SolveError> {
    let board = ending.board();
    let (gravity, radius) = (take.gravity, take.marble_radius);
    let mut random = stream(take.seed, Purpose::Release, 0, 0);
    let start = |target: &retrograde_core::Target| {
        let position =
            Vec2::new(0.5 * (target.left + target.right), target.y + radius * (1.0 + LIFT));
        let drift = DRIFT * board.physics().unit_speed() * (2.0 * random.random::<f64>() - 1.0);
        Flight::new(0.0, position, Vec2::new(drift, 0.0))
    };
    let starts: Vec<_> =
        ending.goals().iter().map(|goal| &ending.targets()[goal.target]).map(start).collect();
    let arrival = (2.0 * LIFT * radius / gravity).sqrt();
    let falls = starts.iter().filter_map(|start| start.descent_to(board.peg_heights().0, gravity));
    let mut turn = FIRST_TURN * falls.fold(arrival, f64::max);
    let out = run_until(board, &starts, turn);
    let state = |flights: &[Flight], time: f64| {
        flights[flights.partition_point(|flight| flight.time <= time).max(1) - 1].at(time, gravity)
    };
    for attempt in 0..TURNS {
        crate::go_on(progress, attempt as f64 / TURNS as f64)?;
        let negated = |path: &Path| Flight { time: turn, ..state(&path.flights, turn).reversed() };
        let back = run_until(board, &out.iter().map(negated).collect::<Vec<_>>(), 2.0 * turn);
        let homes: Vec<_> =
            back.iter().map(|path| state(&path.flights, 2.0 * turn).position).collect();
        let is_home = |(home, start): (&Vec2, &Flight)| {
            (home - start.position).norm() < 0.5 * SWARM_RETURN * radius
        };
        if turn > arrival && homes.iter().zip(&starts).all(is_home) {
            for (index, ((out, back), home)) in out.iter().zip(back).zip(homes).enumerate() {
                let mut marble = Marble::default();
                marble.flights =
                    out.flights.iter().copied().filter(|flight| flight.time <= turn).collect();
                (marble.target, marble.goal) = (index, Some(index));
                (marble.arrival, marble.end, marble.after) = (arrival, turn, back.flights);
                marble.rest = Some(Rest { time: 2.0 * turn, x: home.x, y: home.y });
                take.marbles.push(marble);
            }
            (take.finish, take.lead_in) = (Finish::Swarm { turn }, arrival);
            break;
        }
        turn *= SHORTER;
    }
    Ok(())
}
