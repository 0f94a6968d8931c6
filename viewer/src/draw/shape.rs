//! What a painter must be able to paint.

use super::{Image, Offset, Point, Rect, Rgba};

/// How a shape meets what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Blend {
    /// It covers it.
    #[default]
    Paint,
    /// It only ever brightens it, as two projectors brighten one screen.
    Light,
}

/// One end of a [`Shape::Streak`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StreakEnd {
    pub at: Point,
    /// Half the streak's width here.
    pub radius: f64,
    /// The share of the colour's opacity here.
    pub strength: f64,
}

/// One shape, in pixels. Every edge is smooth.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// A rectangle with rounded corners, blending from its top colour to its bottom one. Its edge
    /// is spread over `blur` more pixels than a sharp one.
    Slab { area: Rect, corner: f64, blur: f64, top: Rgba, bottom: Rgba },
    /// The outline of a circle.
    Ring { centre: Point, radius: f64, half_width: f64, colour: Rgba },
    /// A straight line. `cap` is 0 for square ends, or `half_width` for round ones.
    Stroke { from: Point, to: Point, half_width: f64, cap: f64, colour: Rgba },
    /// A filled convex polygon.
    Polygon { points: Vec<Point>, colour: Rgba },
    /// A disc, shaded as if lit from the upper left by `gloss`, from 0 to 1. It is quick to paint.
    Ball { centre: Point, radius: f64, colour: Rgba, gloss: f64 },
    /// A sphere that wears the skin of a [`Material`](super::Material).
    Sphere { centre: Point, radius: f64, colour: Rgba, skin: Image },
    /// An ellipse that fades to nothing at its edge.
    Glow { centre: Point, radii: Offset, colour: Rgba },
    /// A soft stroke whose ends fade across its width, so that streaks laid end to end make one trail.
    Streak { from: StreakEnd, to: StreakEnd, colour: Rgba },
    /// An image stretched over `area`, and multiplied by `tint`. It always covers, and never lights.
    Picture { area: Rect, image: Image, tint: Rgba },
}
