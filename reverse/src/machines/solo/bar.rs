//! A bar, and what it must keep clear of.

use retrograde_core::{BAR_THICKNESS, Flight, Physics, Vec2, Wall, wall_contact};

/// The space between a bar and a marble that passes it, in radii. It also covers the tips of the bar's
/// face, which stand `√2 − 1` half thicknesses outside the rounded shape that is tested.
const PASSING_GAP: f64 = 0.25;
const _: () = assert!(PASSING_GAP > (std::f64::consts::SQRT_2 - 1.0) * 0.5 * BAR_THICKNESS);

/// The space between two bars, in radii.
const BAR_GAP: f64 = 0.3;

/// The seconds before a strike in which a marble may touch the bar that it strikes. It is far above
/// rounding, and too short for anything else to happen in.
const STRIKING: f64 = 1e-7;

/// The corners of a box round something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    fn around((one, other): (Vec2, Vec2), margin: f64) -> Self {
        Self { low: one.inf(&other).add_scalar(-margin), high: one.sup(&other).add_scalar(margin) }
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
            & (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
    }
}

/// A flight from one bar to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub flight: Flight,
    /// How long it lasts.
    pub span: f64,
    pub bounds: Bounds,
}

impl Hop {
    pub fn new(flight: Flight, until: f64, physics: &Physics) -> Self {
        let span = until - flight.time;
        let swept = flight.bounds(span, physics.gravity);
        Self { flight, span, bounds: Bounds::around(swept, physics.marble_radius) }
    }
}

/// A bar. The marble bounces off its `face`, which it has on its left going from one end to the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bar {
    pub face: Wall,
    /// The line along its middle. The bar is all that lies within half its thickness of this.
    core: Wall,
    pub bounds: Bounds,
}

impl Bar {
    /// The bar whose face has this `middle`, unit `normal` and `length`.
    pub fn new(middle: Vec2, normal: Vec2, length: f64, radius: f64) -> Self {
        let (along, half) = (Vec2::new(normal.y, -normal.x), 0.5 * BAR_THICKNESS * radius);
        let line = |middle: Vec2, reach: f64| Wall {
            from: middle - along * reach,
            to: middle + along * reach,
        };
        let core = line(middle - normal * half, 0.5 * length - half);
        let bounds = Bounds::around((core.from, core.to), half + BAR_GAP * radius);
        Self { face: line(middle, 0.5 * length), core, bounds }
    }

    /// Whether it is in the way of a hop that neither starts nor ends on it.
    pub fn blocks(&self, hop: &Hop, physics: &Physics) -> bool {
        self.bounds.meets(&hop.bounds) && self.is_within(PASSING_GAP, hop, physics)
    }

    /// Whether a hop that starts or ends on it touches it at any other time.
    pub fn blocks_its_own(&self, hop: &Hop, physics: &Physics) -> bool {
        let Physics { gravity, marble_radius, .. } = *physics;
        wall_contact(&hop.flight, gravity, marble_radius, &self.face, hop.span - STRIKING).is_some()
            || self.is_within(-0.1 * PASSING_GAP, hop, physics)
    }

    fn is_within(&self, gap: f64, hop: &Hop, physics: &Physics) -> bool {
        let reach = (1.0 + 0.5 * BAR_THICKNESS + gap) * physics.marble_radius;
        wall_contact(&hop.flight, physics.gravity, reach, &self.core, hop.span).is_some()
    }

    /// Whether it is too close to another bar. Two that crossed would be in the marble's way.
    pub fn crowds(&self, other: &Self, radius: f64) -> bool {
        let is_near = |bar: &Self, end: Vec2| {
            (bar.core.nearest(end) - end).norm() < (BAR_THICKNESS + BAR_GAP) * radius
        };
        let has_end_near = |bar, of: &Self| is_near(bar, of.core.from) || is_near(bar, of.core.to);
        self.bounds.meets(&other.bounds) && (has_end_near(self, other) || has_end_near(other, self))
    }
}
