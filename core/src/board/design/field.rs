//! Fields: pegs that fill a shape in a pattern.

use std::f64::consts::TAU;

use super::Shape;
use super::shape::{direction, edges_of};
use super::space::Space;
use crate::{Peg, Vec2, Wall};

/// A peg's radius as a share of the spacing, as on the plain board.
const PEG_SHARE: f64 = 0.125;

/// The most and the fewest spacings across the page, for a field that does not say. The first lets
/// the strokes of letters show, and the second leaves marbles enough pegs to be steered by.
const FINEST: f64 = 64.0;
const COARSEST: f64 = 26.0;

/// The narrowest gap that a peg leaves, as a share of its field's own. Marbles are about half that
/// gap wide, so they still pass.
const LEAST_GAP: f64 = 0.72;

/// Scattered pegs are drawn from a grid this many times finer than their spacing.
const SCATTER_GRID: f64 = 3.0;

/// The least distance between scattered pegs, in spacings. Their mean distance is then about one.
const SCATTER_DISTANCE: f64 = 0.85;

/// The cosine of the least turn of an outline that counts as a corner, and so gets a peg: 40°.
const CORNER: f64 = 0.766;

/// How the pegs of a field are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub enum Pattern {
    /// Staggered rows, as on a Galton board.
    #[default]
    Hexagonal,
    /// Rows and columns.
    Square,
    /// Circles round the middle of the shape.
    Rings,
    /// At random, but never close together. The same field always gets the same pegs.
    Scattered,
}

/// Pegs that fill a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) shape: Shape,
    pattern: Pattern,
    pub(super) spacing: Option<f64>,
    pub(super) radius: Option<f64>,
    pub(super) angle: f64,
    outlined: bool,
}

impl Field {
    /// A hexagonal field, whose spacing suits the page and the thickness of the shape.
    pub fn new(shape: Shape) -> Self {
        let pattern = Pattern::default();
        Self { shape, pattern, spacing: None, radius: None, angle: 0.0, outlined: false }
    }

    /// The same field in another pattern.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// The same field with this distance between neighbouring pegs.
    pub fn spacing(self, spacing: f64) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// The same field with pegs of this radius, and not an eighth of the spacing.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// The same field with its pattern turned anticlockwise by this many degrees.
    pub fn turned(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// The same field with a line of pegs just inside its outline, which makes the shape stand out.
    pub fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }

    /// Its spacing and the radius of its pegs, on a page of this size.
    pub(super) fn sizes(&self, page: Vec2) -> (f64, f64) {
        let suited = || (0.5 * self.shape.thickness()).clamp(page.x / FINEST, page.x / COARSEST);
        let spacing = self.spacing.unwrap_or_else(suited);
        (spacing, self.radius.unwrap_or(PEG_SHARE * spacing))
    }

    /// The part of the box round its shape that lies on the page.
    fn bounds(&self, page: Vec2) -> (Vec2, Vec2) {
        let (low, high) = self.shape.bounds();
        (low.sup(&Vec2::zeros()), high.inf(&page))
    }

    /// About how many places it tries for its pegs.
    pub(super) fn tries(&self, page: Vec2) -> f64 {
        let ((low, high), (spacing, _)) = (self.bounds(page), self.sizes(page));
        let rim = if self.outlined { self.shape.perimeter() } else { 0.0 };
        (high - low).sup(&Vec2::zeros()).product() / (spacing * spacing) + rim / spacing
    }

    /// Its pegs, which it adds to `space` wherever they have room.
    pub(super) fn fill(&self, page: Vec2, space: &mut Space) -> Vec<Peg> {
        let (spacing, radius) = self.sizes(page);
        let (low, high) = self.bounds(page);
        if low.x >= high.x || low.y >= high.y {
            return Vec::new();
        }
        let gap = match self.pattern {
            Pattern::Scattered => SCATTER_DISTANCE * spacing - 2.0 * radius,
            _ => 0.0,
        };
        let reach = radius + gap.max(LEAST_GAP * (spacing - 2.0 * radius));
        let on_page =
            |p: Vec2| (reach..=page.x - reach).contains(&p.x) && (radius..=page.y).contains(&p.y);
        let edges: Vec<_> = self.shape.edges().map(|(from, to)| Wall { from, to }).collect();
        let outline = Space::of(&[], &edges);
        let rim = if self.outlined { self.rim(spacing, radius) } else { Vec::new() };
        let inner = self.grid(spacing, low, high).into_iter().filter(|&point| {
            point >= low && point <= high && outline.is_clear(point, 0.5 * radius)
        });
        let leftmost = self.shape.bounds().0.x;
        let is_inside = |point: Vec2| {
            self.shape.surrounds(point, outline.across(point, Vec2::new(leftmost, point.y)))
        };
        let mut pegs = Vec::new();
        for centre in rim.into_iter().chain(inner) {
            if on_page(centre) && space.is_clear(centre, reach) && is_inside(centre) {
                let peg = Peg { centre, radius };
                space.add(peg);
                pegs.push(peg);
            }
        }
        pegs
    }

    /// Places along the outline, a peg's `radius` to either side of it: the corners, and then even
    /// steps between them.
    fn rim(&self, spacing: f64, radius: f64) -> Vec<Vec2> {
        let (mut corners, mut steps) = (Vec::new(), Vec::new());
        let either_side = |point: Vec2, along: Vec2, inset: f64| {
            [inset, -inset].map(|side| point + Vec2::new(-along.y, along.x) * side)
        };
        for outline in self.shape.outlines() {
            let mut edges: Vec<_> = edges_of(outline).filter(|(a, b)| a != b).collect();
            let heading = |(a, b): &(Vec2, Vec2)| (b - a).normalize();
            let is_corner = |before: &_, after: &_| heading(before).dot(&heading(after)) < CORNER;
            let count = edges.len();
            let before = |index: usize| (index + count - 1) % count;
            let first = (0..count).find(|&index| is_corner(&edges[before(index)], &edges[index]));
            edges.rotate_left(first.unwrap_or(0));
            let mut previous = edges.last().map_or(Vec2::x(), heading);
            for side in edges.chunk_by(|before, after| !is_corner(before, after)) {
                let mean = (previous + heading(&side[0])).try_normalize(0.0).unwrap_or(previous);
                corners.extend(either_side(side[0].0, mean, radius));
                previous = heading(&side[side.len() - 1]);

                let length: f64 = side.iter().map(|(a, b)| (b - a).norm()).sum();
                let step = length / (length / spacing).round().max(1.0);
                let mut next = step;
                for edge @ (from, to) in side {
                    let edge_length = (to - from).norm();
                    while next < edge_length {
                        steps.extend(either_side(
                            from + heading(edge) * next,
                            heading(edge),
                            radius,
                        ));
                        next += step;
                    }
                    next -= edge_length;
                }
            }
        }
        corners.extend(steps);
        corners
    }

    /// The pattern's places over at least the box between two corners, in the order to try them.
    fn grid(&self, spacing: f64, low: Vec2, high: Vec2) -> Vec<Vec2> {
        let (middle, half) = (0.5 * (low + high), 0.5 * (high - low));
        let across = direction(self.angle);
        let up = Vec2::new(-across.y, across.x);
        let rows = |step: Vec2, stagger: f64| {
            let count = |axis: Vec2, step: f64| (half.dot(&axis.abs()) / step) as i32 + 1;
            let (columns, rows) = (count(across, step.x), count(up, step.y));
            (-rows..=rows).flat_map(move |row| {
                let shift = stagger * f64::from(row & 1);
                (-columns..=columns).map(move |column| {
                    middle
                        + across * ((f64::from(column) + shift) * step.x)
                        + up * (f64::from(row) * step.y)
                })
            })
        };
        match self.pattern {
            Pattern::Hexagonal => rows(Vec2::new(1.0, 0.75_f64.sqrt()) * spacing, 0.5).collect(),
            Pattern::Square => rows(Vec2::repeat(spacing), 0.0).collect(),
            Pattern::Rings => {
                let ring = |ring: u32| {
                    // An even count makes each ring symmetric, and odd rings are turned half a step.
                    let count = (2 * (0.5 * TAU * f64::from(ring)) as u32).max(1);
                    (0..count).map(move |k| {
                        let turns = (f64::from(k) + 0.5 * f64::from(ring & 1)) / f64::from(count);
                        let way = direction(self.angle + 90.0 + 360.0 * turns);
                        middle + way * (f64::from(ring) * spacing)
                    })
                };
                let rings = (0..=(half.norm() / spacing) as u32).flat_map(ring);
                rings.filter(|&point| point >= low && point <= high).collect()
            }
            Pattern::Scattered => {
                let cell = spacing / SCATTER_GRID;
                let jittered = (0..).zip(rows(Vec2::repeat(cell), 0.0)).map(|(index, point)| {
                    let [order, x, y] = [0, 1, 2].map(|draw| noise(3 * index + draw));
                    (order, point + Vec2::new(x, y) * cell)
                });
                let mut places: Vec<_> = jittered.collect();
                places.sort_by(|a, b| a.0.total_cmp(&b.0));
                places.into_iter().map(|(_, point)| point).collect()
            }
        }
    }
}

/// A number from −½ to ½ that looks unrelated to its `index`. This is SplitMix64, written out so
/// that a saved scenario keeps its pegs whatever becomes of any crate's generator.
fn noise(index: u64) -> f64 {
    let mut bits = (index + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    (bits ^ (bits >> 31)) as f64 / u64::MAX as f64 - 0.5
}
