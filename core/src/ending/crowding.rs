//! How crowded the goals make a board.

use std::collections::BTreeMap;

use crate::{Goal, Physics, Target};

/// The seconds and the width over which a song's density is measured: about one fall, and as far as
/// marbles stray in it on the usual board.
const PASSAGE: (f64, f64) = (4.0, 24.0);

/// The most marbles a second for each radius of width that leave room for collisions on average, and
/// that all fit in the busiest passage. They hold at the usual gravity and pegs.
const ROOMY: f64 = 0.095;
const FULL: f64 = 0.32;

/// The goals a second past which a song gets more room still. The cost of a marble rises steeply
/// with the crowd, and such a song needs many for each second that it plays.
const BUSY: f64 = 20.0;

/// The most times the usual gravity. Any more, and a fall is too quick to follow.
const STRONGEST: f64 = 4.0;

/// The smallest share of the usual radius. A smaller marble would be hard to see.
const SMALLEST: f64 = 0.4;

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

impl Physics {
    /// The usual laws, with smaller marbles if these goals would jam the usual board. If even the
    /// smallest would, gravity is stronger too: a crowd thins as its square root.
    ///
    /// For a board of [`BoardSpec::default`](crate::BoardSpec::default). A scenario's board is fitted to its frame instead.
    pub fn suited_to(targets: &[Target], goals: &[Goal]) -> Self {
        let densities = goal_densities(targets, goals, PASSAGE);
        let mean = densities.iter().sum::<f64>() / densities.len().max(1) as f64;
        let peak = densities.into_iter().fold(0.0, f64::max);
        let seconds = goals.iter().map(|goal| goal.time).fold(PASSAGE.0, f64::max);
        let ease = (BUSY * seconds / goals.len() as f64).sqrt().min(1.0);
        let roomy = (ease * ROOMY / mean).min(FULL / peak);
        let usual = Self::default();
        let marble_radius = roomy.min(usual.marble_radius).max(SMALLEST * usual.marble_radius);
        let haste = (marble_radius / roomy).powi(2).clamp(1.0, STRONGEST);
        Self { marble_radius, gravity: (haste * usual.gravity).round(), ..usual }
    }
}
