//! The audit passes a forward run, and finds each kind of fault that is put into it.

use retrograde_core::{Fault, Flight, Marble, Peg, Run, Struck, Take, Vec2, Wall};

use crate::{above, ending, spec};

fn take() -> Take {
    let ending = ending(&spec(0.9));
    let board = ending.board();
    let mut run = Run::new(board, 0.3);
    (0..12).for_each(|i| run.release(above(board, 1.1 + 1.5 * f64::from(i), f64::from(i % 5 - 2))));
    run.advance(f64::INFINITY);
    let mut take = Take::new(*board.physics());
    (take.pegs, take.walls) = (board.pegs().collect(), board.walls().to_vec());
    take.targets = ending.targets().to_vec();
    for path in run.into_paths() {
        let mut marble = Marble::default();
        marble.end = path.exit.unwrap().0;
        (marble.arrival, marble.flights) = (marble.end, path.flights);
        take.marbles.push(marble);
    }
    take
}

fn faults(spoil: impl FnOnce(&mut Take)) -> Vec<Fault> {
    let mut take = take();
    spoil(&mut take);
    take.audit().faults()
}

/// The state of a marble half way through its first flight.
fn mid_air(take: &Take) -> Flight {
    let flights = &take.marbles[4].flights;
    flights[0].at(0.5 * flights[1].time, take.gravity)
}

#[test]
fn a_forward_run_is_lawful_and_every_joint_is_an_impact() {
    let take = take();
    let (audit, impacts) = (take.audit(), take.impacts());
    assert_eq!((take.validate(), audit.faults()), (Ok(()), vec![]));
    let between_marbles =
        impacts.iter().filter(|impact| matches!(impact.struck, Struck::Marble(_))).count();
    assert!(between_marbles > 0 && between_marbles == audit.collisions);
    let flights: usize = take.marbles.iter().map(|marble| marble.flights.len()).sum();
    assert_eq!(impacts.len() + between_marbles, flights);
}

#[test]
fn a_wrong_restitution_bends_the_bounces() {
    assert!(matches!(faults(|take| take.restitution.peg += 1e-8)[..], [Fault::BentBounce { .. }]));
    assert!(matches!(
        faults(|take| take.restitution.marble -= 1e-8)[..],
        [Fault::BentBounce { .. }]
    ));
}

#[test]
fn a_moved_release_is_a_jump() {
    let found = faults(|take| take.marbles[0].flights[0].position.y += 1e-5);
    assert!(found.iter().any(|fault| matches!(fault, Fault::Jump { .. })), "{found:?}");
}

#[test]
fn anything_in_a_marbles_way_is_an_overlap() {
    let wall = |take: &mut Take| {
        let (point, along) = (mid_air(take).position, Vec2::new(0.4, 0.01));
        take.walls.push(Wall { from: point - along, to: point + along });
    };
    let peg =
        |take: &mut Take| take.pegs.push(Peg { centre: mid_air(take).position, radius: 0.01 });
    let twin = |take: &mut Take| take.marbles.push(take.marbles[4].clone());
    for found in [faults(wall), faults(peg), faults(twin)] {
        assert!(found.iter().any(|fault| matches!(fault, Fault::Overlap { .. })), "{found:?}");
    }
}

#[test]
fn a_late_start_and_an_early_arrival_are_faults() {
    let among_the_pegs = faults(|take| _ = take.marbles[0].flights.remove(0));
    assert!(
        among_the_pegs.iter().any(|fault| matches!(fault, Fault::BadReleases { count: 1, .. }))
    );
    assert_eq!(faults(|take| take.marbles[0].arrival -= 1e-5), [Fault::OffTarget { count: 1 }]);
}
