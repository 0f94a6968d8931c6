//! Mutation tests: the engine is given a wrong law, and the audit must fail what it then makes.
//!
//! The law stays wrong during the audit, on every thread. An audit that borrowed the engine's
//! formula would be wrong in the same way, and would pass.

use std::cell::Cell;

use crate::{BoardSpec, Ending, Fault, Flight, Goal, Marble, Run, Take, Target, Vec2};

/// A formula of the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Law {
    Fall,
    Rebound,
    Collision,
}

thread_local! {
    static BROKEN: Cell<Option<Law>> = const { Cell::new(None) };
}

/// The constant that the engine's formula for `law` uses in place of `value`.
pub(crate) fn constant(law: Law, value: f64) -> f64 {
    if BROKEN.get() == Some(law) { value * (1.0 - 1e-8) } else { value }
}

/// Drops a crowd through a board, and audits the fall, all with one law broken.
fn faults_with(broken: Option<Law>) -> Vec<Fault> {
    let threads = rayon::ThreadPoolBuilder::new().start_handler(move |_| BROKEN.set(broken));
    threads.build().unwrap().install(|| {
        let floor = Target { left: 0.0, right: 20.0, y: 0.0, pitch: None };
        let spec = BoardSpec::default();
        let ending = Ending::keys(&spec, vec![floor], vec![Goal::new(0, 0.0)]).unwrap();
        let (board, mut take) = (ending.board(), Take::new(spec.physics));
        let mut run = Run::new(board, take.marble_radius);
        for index in 0..12 {
            let place = Vec2::new(1.1 + 1.5 * f64::from(index), board.release_heights().0);
            run.release(Flight::new(0.0, place, Vec2::new(f64::from(index % 5 - 2), 0.0)));
        }
        run.advance(f64::INFINITY);
        (take.pegs, take.walls) = (board.pegs().collect(), board.walls().to_vec());
        take.targets = vec![Target { left: -1.0, right: 21.0, ..floor }];
        for path in run.into_paths() {
            let end = path.exit.unwrap().0;
            take.marbles.push(Marble {
                flights: path.flights,
                arrival: end,
                end,
                ..Marble::default()
            });
        }
        take.audit().faults()
    })
}

#[test]
fn a_law_that_is_wrong_in_its_eighth_digit_fails_the_audit() {
    assert_eq!(faults_with(None), []);
    for law in [Law::Fall, Law::Rebound, Law::Collision] {
        let faults = faults_with(Some(law));
        assert!(faults.iter().any(|fault| matches!(fault, Fault::BentBounce { .. })), "{law:?}");
    }
}
