//! How crowded the goals make a board.

use std::collections::BTreeMap;

use crate::{Goal, Target};

/// For each goal, how many goals there are a second for each unit of width, in about so many
/// `seconds` and so much `width` around it.
pub fn goal_densities(
    targets: &[Target],
    goals: &[Goal],
    (seconds, width): (f64, f64),
) -> Vec<f64> {
    let cell = |goal: &Goal| {
        let x = targets.get(goal.target).map_or(0.0, |target| target.left);
        let third = |value: f64, size: f64| i64::from((3.0 * value / size).floor() as i32);
        (third(goal.time, seconds), third(x, width))
    };
    let mut counts = BTreeMap::new();
    goals.iter().for_each(|goal| *counts.entry(cell(goal)).or_insert(0.0) += 1.0);
    let around = |(time, x): (i64, i64)| {
        let cells =
            (time - 1..=time + 1).flat_map(|time| counts.range((time, x - 1)..=(time, x + 1)));
        cells.map(|(_, count)| count).sum::<f64>() / (seconds * width)
    };
    goals.iter().map(cell).map(around).collect()
}
