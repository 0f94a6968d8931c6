//! The forward engine beside rapier: one board, 100 marbles, one core each.
//!
//! `cargo bench --manifest-path benches/rapier/Cargo.toml`

use std::time::{Duration, Instant};

use rapier2d_f64::prelude::*;
use retrograde_core::{Board, BoardSpec, Ending, Flight, Goal, Run, Target, Vec2};

const MARBLES: u32 = 100;
const STEPS_A_SECOND: u32 = 960;

/// Seconds simulated. The board is tall enough that the marbles are still among the pegs.
const SECONDS: u32 = 5;
const ROWS: u32 = 40;

/// The quickest of this many runs is reported.
const RUNS: usize = 7;

/// The marbles' heights at the end, by events.
fn by_events(board: &Board, starts: &[Flight]) -> (Duration, Vec<f64>) {
    let (clock, end) = (Instant::now(), f64::from(SECONDS));
    let mut run = Run::new(board, -1e3);
    starts.iter().for_each(|&start| run.release(start));
    run.advance(end);
    let last = run.paths().iter().filter_map(|path| path.flights.last());
    let heights = last.map(|flight| flight.at(end, board.physics().gravity).position.y).collect();
    (clock.elapsed(), heights)
}

/// The same by rapier's steps. Building its world is not timed.
fn by_steps(board: &Board, starts: &[Flight]) -> (Duration, Vec<f64>) {
    let (physics, vector) = (board.physics(), |point: Vec2| Vector::new(point.x, point.y));
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -physics.gravity);
    world.integration_parameters.dt = 1.0 / f64::from(STEPS_A_SECOND);
    let smooth = |shape: ColliderBuilder, restitution| {
        shape
            .friction(0.0)
            .restitution(restitution)
            .restitution_combine_rule(CoefficientCombineRule::Min)
    };
    for peg in board.pegs() {
        let shape = ColliderBuilder::ball(peg.radius).translation(vector(peg.centre));
        world.colliders.insert(smooth(shape, physics.restitution.peg));
    }
    for wall in board.walls() {
        let shape = ColliderBuilder::segment(vector(wall.from), vector(wall.to));
        world.colliders.insert(smooth(shape, physics.restitution.wall));
    }
    let release = |start: &Flight| {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(start.position))
            .linvel(vector(start.velocity));
        let shape =
            smooth(ColliderBuilder::ball(physics.marble_radius), physics.restitution.marble);
        world.insert(body, shape).0
    };
    let marbles: Vec<_> = starts.iter().map(release).collect();
    let clock = Instant::now();
    (0..SECONDS * STEPS_A_SECOND).for_each(|_| world.step());
    (clock.elapsed(), marbles.iter().map(|&marble| world.bodies[marble].translation().y).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut spec = BoardSpec::default();
    spec.rows = Some(ROWS);
    let floor = Target { left: 0.0, right: 88.0, y: 0.0, pitch: None };
    let ending = Ending::keys(&spec, vec![floor], vec![Goal::new(0, 0.0)])?;
    let (board, top) = (ending.board(), ending.board().release_heights().0);
    let start = |i| {
        Flight::new(
            0.0,
            Vec2::new(1.0 + 0.86 * f64::from(i), top),
            Vec2::new(f64::from(i % 7) - 2.9, 0.0),
        )
    };
    let starts: Vec<_> = (0..MARBLES).map(start).collect();

    let [events, steps] = [("events", by_events as fn(_, _) -> _), ("rapier", by_steps)].map(|(name, simulate)| {
        let runs = (0..RUNS).map(|_| simulate(board, starts.as_slice()));
        let (time, heights) = runs.min_by_key(|run| run.0).unwrap_or_default();
        let descent = top - heights.iter().sum::<f64>() / f64::from(MARBLES);
        println!("{name}: {time:.2?} for {SECONDS} s, in which the marbles descend {descent:.1} on average");
        (time.as_secs_f64(), descent)
    });
    // The runs are chaotic, so only their statistics can agree.
    assert!((steps.1 / events.1 - 1.0).abs() < 0.25, "the two engines disagree");
    println!("events are {:.0} times as fast", steps.0 / events.0);
    Ok(())
}
