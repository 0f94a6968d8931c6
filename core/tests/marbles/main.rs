//! The marble engine and its audit, against laws and oracles that share none of their code.

mod audit;
mod designs;
mod endings;
mod goals;
mod laws;
mod runs;

use proptest::test_runner::{Config, RngSeed};
use retrograde_core::{Board, BoardSpec, Ending, Flight, Goal, Restitution, Target, Vec2};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn spec(restitution: f64) -> BoardSpec {
    let mut spec = BoardSpec::default();
    spec.rows = Some(6);
    spec.physics.restitution =
        Restitution { peg: restitution, wall: restitution, marble: restitution };
    spec
}

/// One target, 20 wide, under the board of `spec`.
fn ending(spec: &BoardSpec) -> Ending {
    let floor = Target { left: 0.0, right: 20.0, y: 0.0, pitch: None };
    Ending::keys(spec, vec![floor], vec![Goal::new(0, 0.0)]).unwrap()
}

/// A marble at `x`, at the lowest height of release.
fn above(board: &Board, x: f64, sideways: f64) -> Flight {
    Flight::new(0.0, Vec2::new(x, board.release_heights().0), Vec2::new(sideways, 0.0))
}
