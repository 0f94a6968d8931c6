//! How long a board takes to fall through.

use retrograde_core::{Ending, Exit, Flight, Run, Vec2};

/// Marbles that are timed. Their median is then good to about a twentieth.
const TRIALS: usize = 64;

/// The median seconds that a lone marble takes from its release to the lowest target, if any gets
/// there.
pub(super) fn lone_fall_time(ending: &Ending) -> Option<f64> {
    let board = ending.board();
    let ((left, right), (low, high)) = (board.sides(), board.release_heights());
    let radius = board.physics().marble_radius;
    let fall = |trial: usize| {
        let across = (trial as f64 + 0.5) / TRIALS as f64 - 0.5;
        let place = match board.spouts().iter().cycle().nth(trial) {
            Some(spout) => Vec2::new(spout.x + across * spout.width, spout.y),
            None => {
                Vec2::new(left + right, low + high) * 0.5
                    + Vec2::x() * across * (right - left - 2.0 * radius)
            }
        };
        let mut run = Run::new(board, ending.lowest() + radius);
        run.release(Flight::new(0.0, place, Vec2::zeros()));
        run.advance(f64::INFINITY);
        run.paths()[0].exit.filter(|&(_, exit)| exit == Exit::Floor).map(|(time, _)| time)
    };
    let mut times: Vec<_> = (0..TRIALS).filter_map(fall).collect();
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied()
}
