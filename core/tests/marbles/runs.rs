//! Many marbles, forwards and backwards, and the awkward ways in which a run must still end.

use proptest::prelude::*;
use retrograde_core::{Board, Exit, Flight, Path, Run, Vec2};

use crate::{above, ending, seeded, spec};

fn run(board: &Board, starts: &[Flight], until: f64) -> Vec<Path> {
    let mut run = Run::new(board, -1e3);
    starts.iter().for_each(|&start| run.release(start));
    run.advance(until);
    run.into_paths()
}

fn states(paths: &[Path], time: f64) -> Vec<Flight> {
    paths.iter().map(|path| path.flights.last().unwrap().at(time, 40.0)).collect()
}

fn row(board: &Board, speeds: &[f64]) -> Vec<Flight> {
    speeds.iter().enumerate().map(|(i, &speed)| above(board, 1.0 + 1.5 * i as f64, speed)).collect()
}

fn top_peg(board: &Board) -> Vec2 {
    board.pegs().filter(|peg| peg.centre.x < 11.0).last().unwrap().centre
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_elastic_run_conserves_energy(speeds in prop::collection::vec(-8.0..8.0, 12)) {
        let ending = ending(&spec(1.0));
        let starts = row(ending.board(), &speeds);
        let paths = run(ending.board(), &starts, 3.0);
        let energy = |states: &[Flight]| -> f64 {
            states.iter().map(|state| 0.5 * state.velocity.norm_squared() + 40.0 * state.position.y).sum()
        };
        prop_assert!(paths.iter().map(|path| path.flights.len()).sum::<usize>() > 60);
        prop_assert!((energy(&states(&paths, 3.0)) / energy(&starts) - 1.0).abs() < 1e-11);
    }

    #[test]
    fn a_short_run_retraces_itself(speeds in prop::collection::vec(-8.0..8.0, 12), e in 0.7..=1.0) {
        let ending = ending(&spec(e));
        let starts = row(ending.board(), &speeds);
        let out = run(ending.board(), &starts, 0.5);
        let turned: Vec<_> = states(&out, 0.5).iter().map(Flight::reversed).collect();
        let back = run(&ending.board().reversed(), &turned, 0.0);
        for (index, home) in states(&back, 0.0).iter().enumerate() {
            prop_assert_eq!(back[index].flights.len(), out[index].flights.len());
            prop_assert!((home.position - starts[index].position).norm() < 1e-6);
            prop_assert!((home.velocity + starts[index].velocity).norm() < 1e-5);
        }
    }
}

#[test]
fn a_marble_dropped_dead_on_a_peg_comes_to_rest_there() {
    let ending = ending(&spec(0.5));
    let (board, peg) = (ending.board(), top_peg(ending.board()));
    let paths = run(board, &[above(board, peg.x, 0.0)], f64::INFINITY);
    assert_eq!(paths[0].exit.unwrap().1, Exit::Rest);
    let rest = paths[0].flights.last().unwrap().position;
    assert!((rest - peg - Vec2::y() * board.peg_reach()).norm() < 1e-9);
}

#[test]
fn an_elastic_marble_that_bounces_for_ever_is_taken_off() {
    let ending = ending(&spec(1.0));
    let paths = run(
        ending.board(),
        &[above(ending.board(), top_peg(ending.board()).x, 0.0)],
        f64::INFINITY,
    );
    assert_eq!(paths[0].exit.unwrap().1, Exit::Rest);
}

#[test]
fn a_graze_is_no_rest() {
    let ending = ending(&spec(0.8));
    let (board, peg) = (ending.board(), top_peg(ending.board()));
    for miss in [-1e-9, -1e-15, 0.0, 1e-15] {
        let paths =
            run(board, &[above(board, peg.x + board.peg_reach() + miss, 0.0)], f64::INFINITY);
        assert_eq!(paths[0].exit.unwrap().1, Exit::Floor, "{miss}");
    }
}

#[test]
fn a_marble_hit_from_both_sides_at_once_keeps_the_momentum() {
    let ending = ending(&spec(1.0));
    let board = ending.board();
    let paths = run(
        board,
        &[above(board, 9.0, 8.0), above(board, 10.0, 0.0), above(board, 11.0, -8.0)],
        0.1,
    );
    let speeds: Vec<_> = states(&paths, 0.1).iter().map(|state| state.velocity.x.round()).collect();
    assert_eq!(speeds, [-8.0, 0.0, 8.0]);
}

#[test]
fn marbles_that_start_in_contact_are_not_pushed_and_the_run_ends() {
    let ending = ending(&spec(0.8));
    let (board, peg) = (ending.board(), top_peg(ending.board()));
    let seated = |offset: Vec2| Flight::new(0.0, peg + offset * board.peg_reach(), Vec2::zeros());
    let touching = [above(board, 3.0, 0.0), above(board, 3.6, 0.0), above(board, 3.6, 0.0)];
    let against_the_wall = above(board, board.sides().0 + 0.3, -1.0);
    for starts in
        [&touching[..], &[seated(Vec2::y())], &[seated(Vec2::new(0.6, 0.8))], &[against_the_wall]]
    {
        for path in run(board, starts, f64::INFINITY) {
            assert!(path.exit.is_some());
            for pair in path.flights.windows(2) {
                assert!((pair[0].at(pair[1].time, 40.0).position - pair[1].position).norm() < 1e-9);
            }
        }
    }
}

#[test]
fn a_rewound_run_repeats_itself() {
    let ending = ending(&spec(0.8));
    let board = ending.board();
    let late = Flight { time: 0.9, ..above(board, 10.2, 1.0) };
    let mut run = Run::new(board, 0.3);
    row(board, &[3.0, -2.0, 5.0, -7.0, 1.0, 4.0, -4.0])
        .into_iter()
        .for_each(|start| run.release(start));
    let mut outcomes = Vec::new();
    for _ in 0..2 {
        run.advance(late.time);
        run.release(late);
        run.advance(2.0);
        outcomes.push(states(run.paths(), 2.0));
        run.rewind(7);
    }
    assert!(
        outcomes[0].iter().zip(&outcomes[1]).all(|(a, b)| (a.position - b.position).norm() < 1e-6)
    );
}

#[test]
fn marbles_that_start_far_apart_meet_wherever_their_long_flights_cross() {
    let ending = ending(&spec(1.0));
    let radius = ending.board().physics().marble_radius;
    for gap in (1..40).map(|step| 7.3 * f64::from(step)) {
        let start = |y, speed| Flight::new(0.0, Vec2::new(6.0, 1e4 + y), Vec2::new(0.0, speed));
        let paths = run(ending.board(), &[start(gap, -20.0), start(0.0, 30.0)], 6.0);
        for path in paths {
            assert_eq!(path.flights.len(), 2, "{gap}");
            assert!((path.flights[1].time - (gap - 2.0 * radius) / 50.0).abs() < 1e-9);
        }
    }
}
