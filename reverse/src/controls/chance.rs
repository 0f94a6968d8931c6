//! How a take's marbles fall, beside how the same marbles fall when they are left to chance.

use retrograde_core::{Progress, Struck, Take};

use super::landings::{first_down_to, lowest};
use super::nudged::{self, HAIR};

/// The shares of a distribution that lie below each of [`Spread::percentiles`].
pub const PERCENTILES: [usize; 5] = [10, 25, 50, 75, 90];

/// A distribution. All is 0 if it has no values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The values at [`PERCENTILES`].
    pub percentiles: [f64; 5],
}

impl Spread {
    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let at = |percent| values.get(values.len() * percent / 100).copied().unwrap_or(0.0);
        let sum = values.iter().fold(0.0, |sum, value| sum + value);
        Self { mean: sum / values.len().max(1) as f64, percentiles: PERCENTILES.map(at) }
    }
}

/// How marbles fall, from their releases down to the lowest targets, or in a box, to the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Falls {
    /// Each marble's hits on others.
    pub hits: Spread,
    /// The share of collisions in each third of the pegs' height, from the bottom.
    pub thirds: [f64; 3],
    /// The seconds that each marble takes.
    pub fall_times: Spread,
    /// The closing speed of each hit on a peg.
    pub peg_speeds: Spread,
    /// The closing speed of each collision.
    pub collision_speeds: Spread,
}

impl Falls {
    /// Those of a take.
    pub fn of(take: &Take) -> Self {
        let floor = lowest(take);
        let landed = |marble: &retrograde_core::Marble| {
            let landing = first_down_to(floor, &marble.flights, marble.end, take);
            landing.filter(|_| !take.finish.is_machine()).map_or(marble.end, |at| at.time)
        };
        let ends: Vec<_> = take.marbles.iter().map(landed).collect();
        let heights = take.pegs.iter().map(|peg| peg.centre.y);
        let low = heights.clone().fold(f64::INFINITY, f64::min);
        let third = (heights.fold(low, f64::max) - low) / 3.0;
        let (mut hits, mut thirds) = (vec![0.0; ends.len()], [0.0; 3]);
        let (mut peg_speeds, mut collision_speeds) = (Vec::new(), Vec::new());
        for impact in take.impacts().iter().filter(|impact| impact.time < ends[impact.marble]) {
            match impact.struck {
                Struck::Peg(_) => peg_speeds.push(impact.speed),
                Struck::Marble(other) => {
                    [impact.marble, other].into_iter().for_each(|marble| hits[marble] += 1.0);
                    thirds[(((impact.point.y - low) / third) as usize).min(2)] += 1.0;
                    collision_speeds.push(impact.speed);
                }
                _ => {}
            }
        }
        let falls = take.marbles.iter().zip(&ends).filter(|(marble, _)| !marble.is_taken_off());
        Self {
            hits: Spread::of(hits),
            thirds: thirds.map(|count| count / collision_speeds.len().max(1) as f64),
            fall_times: Spread::of(falls.map(|(marble, end)| end - marble.release()).collect()),
            peg_speeds: Spread::of(peg_speeds),
            collision_speeds: Spread::of(collision_speeds),
        }
    }

    /// Those of the take's own releases, each moved by a [`HAIR`] and left to fall. Beside so large
    /// a nudge the take's own errors are nothing, so floats will do. `None` if `progress` is cancelled.
    pub fn by_chance(take: &Take, progress: &Progress) -> Option<Self> {
        let paths = nudged::fall_in_floats(take, HAIR, progress)?;
        Some(Self::of(&nudged::take_of(take, HAIR, paths)))
    }
}
