//! Steering by chaos.
//!
//! Backwards, each bounce multiplies a small change several times over. A turn too small to break
//! the tolerance, made enough bounces earlier in the trace, therefore picks a different past.

use rand::RngExt;

use crate::random::Random;
use crate::trace::leg::{Leg, Past, perpendicular, rough_exp2, rough_log2};
use crate::trace::{Obstacles, World};

/// `log2` of the largest turn at the arrival, where no law applies.
const FREE_TURN: f64 = -2.0;

/// `log2` of the least change that is asked for at a death, in radians.
const GENTLEST: f64 = -4.0;

/// The doublings above that from which the change is drawn: at first, and more for each failure.
const RANGE: (f64, f64) = (6.0, 0.15);

/// A turn of one leg's starting velocity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nudge {
    leg: usize,
    /// `log2` of the angle.
    size: f64,
}

/// `log2` of the change to ask for at a death, in radians. After more `failures` it reaches further
/// back, since the cause of the death must lie earlier.
pub(crate) fn boldness(failures: usize, random: &mut Random) -> f64 {
    GENTLEST + (RANGE.0 + RANGE.1 * failures as f64) * random.random::<f64>()
}

impl World {
    /// The latest nudge among `legs[first..]` that grows to `2^size` where the gain is `gain`.
    pub fn nudge_within(&self, legs: &[Leg], first: usize, gain: f64, size: f64) -> Option<Nudge> {
        let most = rough_log2(self.leeway) - 0.1;
        let nudges =
            (first..legs.len()).rev().map(|leg| Nudge { leg, size: size - gain + legs[leg].gain });
        nudges.into_iter().find(|nudge| nudge.size <= most)
    }

    /// The same among all the legs since `anchor`. With none, a marble that has hit no other turns
    /// its arrival, which costs nothing.
    pub fn nudge(&self, legs: &[Leg], anchor: usize, gain: f64, size: f64) -> Option<Nudge> {
        let at_arrival =
            (anchor == 0).then_some(Nudge { leg: 0, size: (size - gain).min(FREE_TURN) });
        self.nudge_within(legs, anchor + 1, gain, size).or(at_arrival)
    }

    /// Makes `trial` the start of `past` with the nudge applied, as far as that leaves it unmoved.
    /// `None` if the tolerance has no room for it.
    pub fn apply(
        &self,
        nudge: Nudge,
        past: &Past,
        trial: &mut Past,
        random: &mut Random,
    ) -> Option<()> {
        let Leg { flight, lawful, .. } = past.legs[nudge.leg];
        let side = if random.random() { 1.0 } else { -1.0 };
        let turn = perpendicular(flight.velocity) * (side * rough_exp2(nudge.size));
        let fits = |velocity: &_| {
            if nudge.leg > 0 { self.allows(*velocity, lawful) } else { velocity.y > 0.0 }
        };
        let velocity = [flight.velocity + turn, flight.velocity - turn].into_iter().find(fits)?;
        trial.copy_from(past, nudge.leg + 1);
        let flight = &mut trial.legs[nudge.leg].flight;
        (flight.velocity, flight.source) = (velocity, retrograde_core::Source::OnDemand);
        self.retrace(trial, &past.legs);
        Some(())
    }

    /// Tries one nudge of `past`, and keeps the result if it lives longer.
    pub fn improve(
        &self,
        nudge: Nudge,
        (past, trial): (&mut Past, &mut Past),
        obstacles: Obstacles,
        random: &mut Random,
    ) -> bool {
        let Some(()) = self.apply(nudge, past, trial, random) else { return false };
        self.extend(trial, &obstacles);
        let better = obstacles.pace.prefers(trial, past);
        if better {
            std::mem::swap(past, trial);
        }
        better
    }

    /// Steers `past` towards a release, until `patience` tries in a row have failed.
    pub fn climb(
        &self,
        past: &mut Past,
        obstacles: Obstacles,
        patience: usize,
        random: &mut Random,
    ) {
        let (mut trial, mut failures) = (Past::default(), 0);
        for _ in 0..self.most_nudges() {
            if past.is_released() || failures >= patience {
                break;
            }
            let nudge =
                self.nudge(&past.legs, past.anchor, past.last().gain, boldness(failures, random));
            let better = nudge
                .is_some_and(|nudge| self.improve(nudge, (past, &mut trial), obstacles, random));
            failures = if better { 0 } else { failures + 1 };
        }
    }
}
