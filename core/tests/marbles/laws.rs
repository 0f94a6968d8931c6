//! Single bounces and contacts.

use proptest::prelude::*;
use retrograde_core::{Board, BoardSpec, Ending, Flight, Vec2, collide, marble_contact, rebound};

use crate::seeded;

fn velocity() -> impl Strategy<Value = Vec2> {
    (-25.0..25.0, -25.0..25.0).prop_map(|(x, y)| Vec2::new(x, y))
}

fn direction() -> impl Strategy<Value = Vec2> {
    (0.0..std::f64::consts::TAU).prop_map(|angle| Vec2::new(angle.cos(), angle.sin()))
}

/// The gap between a marble at `point` and the nearest part of the board, by looking at every part.
fn clearance(board: &Board, point: Vec2) -> f64 {
    let pegs = board.pegs().map(|peg| (point - peg.centre).norm() - peg.radius);
    let walls = board
        .walls()
        .iter()
        .map(|wall| (point - Vec2::new(wall.from.x, point.y.clamp(wall.from.y, wall.to.y))).norm());
    pegs.chain(walls).fold(f64::INFINITY, f64::min) - board.physics().marble_radius
}

/// The first touch, by steps that are each too short to close the present gap.
fn creep(board: &Board, flight: &Flight, limit: f64) -> Option<f64> {
    let gravity = board.physics().gravity;
    let fastest = flight.velocity.norm() + gravity * limit;
    let mut time = 0.0;
    while time <= limit {
        let fall = Vec2::new(0.0, -0.5 * gravity * time * time);
        let gap = clearance(board, flight.position + flight.velocity * time + fall);
        if gap < 1e-11 {
            return Some(time);
        }
        time += gap / fastest;
    }
    None
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_bounce_and_its_inverse_cancel(v in velocity(), normal in direction(), e in 0.1..=1.0_f64) {
        let normal = if v.dot(&normal) > 0.0 { -normal } else { normal };
        let after = rebound(v, normal, e);
        prop_assert!((after.dot(&normal) + e * v.dot(&normal)).abs() < 1e-12);
        prop_assert!((rebound(-after, normal, 1.0 / e) + v).norm() < 1e-12);
    }

    #[test]
    fn a_collision_keeps_momentum_and_its_inverse_cancels_it(
        a in velocity(), b in velocity(), normal in direction(), e in 0.1..=1.0_f64,
    ) {
        let normal = if (a - b).dot(&normal) > 0.0 { -normal } else { normal };
        let (a1, b1) = collide(a, b, normal, e);
        prop_assert!((a1 + b1 - a - b).norm() < 1e-12);
        prop_assert!(((a1 - b1).dot(&normal) + e * (a - b).dot(&normal)).abs() < 1e-12);
        let (a2, b2) = collide(-a1, -b1, normal, 1.0 / e);
        prop_assert!((a2 + a).norm() + (b2 + b).norm() < 1e-11);
    }

    #[test]
    fn marbles_aimed_at_a_touch_touch_then(v in velocity(), normal in direction(), wait in 0.0..2.0_f64) {
        prop_assume!(v.dot(&normal).abs() > 0.01);
        let v = if v.dot(&normal) > 0.0 { -v } else { v };
        let found = marble_contact(normal * 0.6 - v * wait, v, 0.6);
        prop_assert!((found.unwrap() - wait).abs() < 1e-7);
        prop_assert_eq!(marble_contact(normal * 0.6, -v, 0.6), None);
    }

    #[test]
    fn a_near_guess_finds_a_touch_of_a_peg_but_not_the_way_out_of_it(
        normal in direction(), v in velocity(), wait in 0.01..0.5_f64, slip in -1e-4..1e-4,
    ) {
        prop_assume!(v.dot(&normal).abs() > 2.0);
        let ending = Ending::bins(&BoardSpec::default(), &[3; 12]).unwrap();
        let (board, peg) = (ending.board(), Vec2::new(4.0, 7.0));
        let touch = Flight::new(0.0, peg + normal * board.peg_reach(), v);
        let found = board.hit_near(&touch.after(-wait, board.physics().gravity), peg, wait + slip);
        prop_assert_eq!(found.is_some(), v.dot(&normal) < 0.0);
        prop_assert!(found.is_none_or(|hit| (hit.span - wait).abs() + (hit.normal - normal).norm() < 1e-11));
    }

    #[test]
    fn contact_times_agree_with_creeping_up_on_the_board(
        x in 0.0..8.0, y in -1.0..12.0, v in velocity(), peg_radius in 0.05..0.69,
    ) {
        let mut spec = BoardSpec::default();
        (spec.rows, spec.peg_radius) = (Some(5), peg_radius);
        let ending = Ending::bins(&spec, &[3; 12]).unwrap();
        let flight = Flight::new(0.0, Vec2::new(x, y), v);
        if clearance(ending.board(), flight.position) > 1e-3 {
            let found = ending.board().first_hit(&flight, 1.0).map(|hit| hit.span);
            match (found, creep(ending.board(), &flight, 1.0)) {
                (Some(found), Some(crept)) => prop_assert!((found - crept).abs() < 1e-8),
                (found, crept) => prop_assert_eq!(found, crept),
            }
        }
    }
}
