//! How long a board takes to fall through.

use retrograde_core::{Ending, Exit, Flight, Run, Vec2};

/// Marbles that are timed. Their mean is then good to about a thirtieth.
const TRIALS: usize = 256;

/// Sideways speeds like those of the solver's rain, in unit speeds. Marbles that had none would drop
/// straight between thin pegs far more often than its do.
const DRIFTS: [f64; 6] = [-2.5, 1.5, -0.5, 2.5, -1.5, 0.5];

/// The mean seconds that a lone marble takes from its release to the lowest target, if any gets
/// there.
pub(super) fn lone_fall_time(ending: &Ending) -> Option<f64> {
    let board = ending.board();
    let ((left, right), (low, high)) = (board.sides(), board.release_heights());
    let radius = board.physics().marble_radius;
    let fall = |trial: usize| {
        let across = (trial as f64 + 0.5) / TRIALS as f64 - 0.5;
        let (place, sideways) = match board.spouts().iter().cycle().nth(trial) {
            Some(spout) => (Vec2::new(spout.x + across * spout.width, spout.y), 0.0),
            None => {
                let x = left.midpoint(right) + across * (right - left - 2.0 * radius);
                (Vec2::new(x, low.midpoint(high)), DRIFTS[trial % DRIFTS.len()])
            }
        };
        let velocity = Vec2::x() * sideways * board.physics().unit_speed();
        let mut run = Run::new(board, ending.lowest() + radius);
        run.release(Flight::new(0.0, place, velocity));
        run.advance(f64::INFINITY);
        run.paths()[0].exit.filter(|&(_, exit)| exit == Exit::Floor).map(|(time, _)| time)
    };
    let times: Vec<_> = (0..TRIALS).filter_map(fall).collect();
    (!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64)
}
