//! Bends: turns at a bounce that are within the tolerance, and that later bounces magnify.
//!
//! A point of a path has a level: the natural logarithm of how much a slight turn has grown by then.
//! A bend of a billionth shows as a whole radian 21 levels, or about eight bounces, after it is made.

use std::ops::RangeInclusive;

use retrograde_core::{Flight, TOLERANCES, Vec2};

use super::plan::{Cause, Step};
use super::rules::Rules;
use crate::trace::tangent::{Tangent, Touch};

/// The most radians by which a bounce is bent. The rest of the tolerance is room for rounding.
const LARGEST_BEND: f64 = 0.9 * *TOLERANCES.start();

/// The levels in which that grows to a radian.
pub(super) const STEERING_LEVELS: f64 = 20.8;

/// The levels after a strike at which a path can be turned by a radian, and still make that strike.
const STRIKE_LEVELS: f64 = 4.0;

/// The levels for which a collision holds a path: until a bend after it shows, and then for one more
/// bounce, so that the search has more than one place to go on from.
const COLLISION_LEVELS: f64 = STEERING_LEVELS + 3.0;

/// How a slight change early in a path has grown by one of its steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growth {
    pub level: f64,
    /// The level up to which the path is held as it is, by a strike or a collision.
    held: f64,
    /// The change itself, scaled down so that it turns the marble by no more than a radian.
    change: Tangent,
}

impl Growth {
    /// That of a release, which is changed by moving it a `radius` sideways.
    pub fn of_release(radius: f64) -> Self {
        let change = Tangent { position: Vec2::x() * radius, ..Tangent::ZERO };
        Self { level: 0.0, held: 0.0, change }
    }

    /// Whether the path can be steered freely from here on.
    pub fn is_free(&self) -> bool {
        self.level >= self.held
    }

    /// The growth after a flight of `span` seconds, from whose `touch` the marble is `leaving` so.
    #[inline]
    pub fn after(&self, span: f64, touch: Touch, cause: Cause, leaving: &Flight) -> Self {
        let Tangent { position, velocity } = touch.carry(self.change.after(span), Tangent::ZERO);
        let factor = (velocity.norm_squared() / leaving.velocity.norm_squared()).sqrt().max(1.0);
        let level = self.level + libm::log(factor);
        let held = match cause {
            Cause::Key => self.held.max(level + STRIKE_LEVELS),
            // A bend before a collision would send the other marble astray too.
            Cause::Marble(_) => level + COLLISION_LEVELS,
            _ => self.held,
        };
        let change = Tangent { position: position / factor, velocity: velocity / factor };
        Self { level, held, change }
    }
}

/// The bounce whose bend steers a path at some later level.
pub(super) struct Lever {
    /// The index of its step.
    pub step: usize,
    /// The change of its bend that turns the marble by about a radian at that level.
    pub per_radian: f64,
    /// The bends that it may have.
    allowed: RangeInclusive<f64>,
}

impl Lever {
    /// The latest of `steps` that can turn the marble by a radian at this `level`, or else the first.
    pub fn for_level(level: f64, steps: &[Step], rules: &Rules) -> Self {
        let early_enough = |step: &Step| step.growth.level <= level - STEERING_LEVELS;
        let step = steps.iter().rposition(early_enough).unwrap_or(0);
        let largest = match steps[step].cause {
            Cause::Release => rules.largest_shift,
            // Run backwards, this bend is also an error of the other marble, which may be slow.
            Cause::Marble(_) => {
                let slowest = rules.pace.physics.unit_speed();
                LARGEST_BEND * slowest / steps[step].flight.velocity.norm().max(slowest)
            }
            _ => LARGEST_BEND,
        };
        let per_radian = libm::exp(steps[step].growth.level - level).min(largest);
        Self { step, per_radian, allowed: -largest..=largest }
    }

    /// The nearest to this bend that it may have.
    pub fn limit(&self, bend: f64) -> f64 {
        bend.max(*self.allowed.start()).min(*self.allowed.end())
    }
}

/// The same step, with this `bend` in place of its own.
pub(super) fn bent(mut step: Step, bend: f64, radius: f64) -> Step {
    let (more, velocity) = (bend - step.bend, step.flight.velocity);
    match step.cause {
        Cause::Release => step.flight.position.x += more * radius,
        // The angle is so small that its square is lost in rounding.
        _ => step.flight.velocity += Vec2::new(-velocity.y, velocity.x) * more,
    }
    Step { bend, ..step }
}
