//! How crowded the goals make a board.

use crate::{Goal, Physics};

/// For each goal, how many goals a second there are in the `window` of seconds around it.
pub fn goal_rates(goals: &[Goal], window: f64) -> Vec<f64> {
    let mut times: Vec<_> = goals.iter().map(|goal| goal.time).collect();
    times.sort_by(f64::total_cmp);
    let before = |time: f64| times.partition_point(|&other| other < time);
    let near = |goal: &Goal| {
        before(goal.time + 0.5 * window).saturating_sub(before(goal.time - 0.5 * window))
    };
    goals.iter().map(|goal| near(goal) as f64 / window).collect()
}

/// Seconds over which a passage's rate is measured: about one fall.
const PASSAGE: f64 = 4.0;

/// The most marbles a second, for each radius of the board's width, that leave room for collisions
/// on average, and that all fit in the busiest passage. They hold at the default gravity and pegs.
const ROOMY: f64 = 0.1;
const FULL: f64 = 0.24;

/// The smallest share of the default radius. A smaller marble would be hard to see.
const SMALLEST: f64 = 0.4;

impl Physics {
    /// The default marble radius, or a smaller one if that many marbles would jam a board so wide.
    pub fn radius_for(goals: &[Goal], width: f64) -> f64 {
        let rates = goal_rates(goals, PASSAGE);
        let mean = rates.iter().sum::<f64>() / rates.len().max(1) as f64;
        let peak = rates.into_iter().fold(0.0, f64::max);
        let usual = Self::default().marble_radius;
        (ROOMY * width / mean).min(FULL * width / peak).min(usual).max(SMALLEST * usual)
    }
}
