//! The shapes that fields of pegs fill.

use super::space::Space;
use crate::{Vec2, Wall};

/// The angle that one straight piece of a circle spans, in degrees. Its middle then lies a
/// thousandth of the radius inside the circle.
const ARC_STEP: f64 = 5.0;

/// A region of the page, bounded by straight edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    outlines: Vec<Vec<Vec2>>,
    even_odd: bool,
}

impl Shape {
    /// The rectangle between two opposite corners.
    pub fn rectangle(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        Self::polygon([a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y)])
    }

    /// A disc.
    pub fn circle(centre: impl Into<Vec2>, radius: f64) -> Self {
        Self::ellipse(centre, [radius, radius])
    }

    /// The region between two circles round one centre.
    pub fn ring(centre: impl Into<Vec2>, radius: f64, hole: f64) -> Self {
        let centre = centre.into();
        Self::even_odd([radius, hole].map(|it| Self::circle(centre, it).outlines).concat())
    }

    /// An ellipse, by its half width and half height.
    pub fn ellipse(centre: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        Self::polygon(arc(centre.into(), radii.into(), 90.0, 450.0 - ARC_STEP))
    }

    /// The region within these corners.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::even_odd(vec![corners.into_iter().map(Into::into).collect()])
    }

    /// The region that an odd number of these closed outlines surround.
    pub fn even_odd(outlines: Vec<Vec<Vec2>>) -> Self {
        Self { outlines, even_odd: true }
    }

    /// The region that these closed outlines wind round, counting one way against the other.
    pub fn non_zero(outlines: Vec<Vec<Vec2>>) -> Self {
        Self { outlines, even_odd: false }
    }

    pub(super) fn outlines(&self) -> &[Vec<Vec2>] {
        &self.outlines
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.outlines.iter().flat_map(|outline| edges_of(outline))
    }

    /// The lower left and upper right corners of the box round it.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let nothing = (Vec2::repeat(f64::INFINITY), Vec2::repeat(f64::NEG_INFINITY));
        self.outlines.iter().flatten().fold(nothing, |(low, high), p| (low.inf(p), high.sup(p)))
    }

    fn fills(&self, winding: i32) -> bool {
        if self.even_odd { winding % 2 != 0 } else { winding != 0 }
    }

    /// How much of the level line at `y` lies within it.
    fn width_at(&self, y: f64) -> f64 {
        let mut crossings: Vec<_> = self.edges().filter_map(|edge| crossing(edge, y)).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        let inside = crossings.windows(2).filter(|pair| {
            winding += pair[0].1;
            self.fills(winding)
        });
        inside.map(|pair| pair[1].0 - pair[0].0).sum()
    }

    /// A test of whether a point lies within it, which is quick however many edges it has.
    pub(super) fn interior(&self) -> impl Fn(Vec2) -> bool {
        let edges: Vec<_> = self.edges().map(|(from, to)| Wall { from, to }).collect();
        let (outline, leftmost) = (Space::of(&[], &edges), self.bounds().0.x);
        move |point| {
            point.x > leftmost
                && self.surrounds(point, outline.across(point, Vec2::new(leftmost, point.y)))
        }
    }

    /// Whether a point lies within it, given at least those of its edges that pass to the left.
    pub(super) fn surrounds(&self, point: Vec2, edges: Vec<(Vec2, Vec2)>) -> bool {
        let crossings = edges.into_iter().filter_map(|edge| crossing(edge, point.y));
        self.fills(crossings.filter(|&(x, _)| x < point.x).map(|(_, way)| way).sum())
    }

    pub(super) fn perimeter(&self) -> f64 {
        self.edges().map(|(a, b)| (b - a).norm()).sum()
    }

    /// Twice its area over the length of its outline: the width of a stroke, or a disc's radius.
    pub fn thickness(&self) -> f64 {
        /// Level lines along which the area is measured.
        const SLICES: u32 = 64;
        let (low, high) = self.bounds();
        let step = (high.y - low.y) / f64::from(SLICES);
        let widths = (0..SLICES).map(|k| self.width_at(low.y + (f64::from(k) + 0.5) * step));
        2.0 * step * widths.sum::<f64>() / self.perimeter().max(f64::MIN_POSITIVE)
    }
}

/// Where an edge crosses the level line at `y`, and whether it goes down (1) or up (−1).
fn crossing((a, b): (Vec2, Vec2), y: f64) -> Option<(f64, i32)> {
    let x = || a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    ((a.y > y) != (b.y > y)).then(|| (x(), if a.y > y { 1 } else { -1 }))
}

/// The edges of a closed outline.
pub(super) fn edges_of(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The unit vector at an angle in degrees.
pub fn direction(degrees: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    Vec2::new(cosine, sine)
}

/// Points along an ellipse between two angles in degrees, for at most one turn.
pub(super) fn arc(centre: Vec2, radii: Vec2, from: f64, to: f64) -> Vec<Vec2> {
    let sweep = (to - from).clamp(-360.0, 360.0);
    let steps = ((sweep.abs() / ARC_STEP).ceil() as u32).max(1);
    let angle = |step: u32| from + sweep * f64::from(step) / f64::from(steps);
    (0..=steps).map(|step| centre + direction(angle(step)).component_mul(&radii)).collect()
}
