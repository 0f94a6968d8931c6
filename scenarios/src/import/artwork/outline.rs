//! A path's curves as straight pieces, and the circles among them.

use retrograde_core::{MOST_PEGS, Vec2};
use retrograde_show::pixels::svg::usvg::Transform;
use retrograde_show::pixels::svg::usvg::tiny_skia_path::{Path, PathSegment, Point};

/// The fewest straight pieces of a curve that bends much, so that even a tiny circle is round, and
/// the most of any.
const LEAST_PIECES: f64 = 5.0;
const MOST_PIECES: f64 = 64.0;

/// The most points of one path: enough for every peg of a board to be a circle in it.
const MOST_POINTS: usize = 64 * MOST_PEGS;

/// How many times further from its middle one part of a circle may lie than another. Illustrator
/// rounds the numbers of small circles by a few hundredths, and an octagon comes to 1.08.
const ROUNDNESS: f64 = 1.07;

/// One unbroken line of a path. A closed one ends on its first point.
pub(super) struct Outline {
    pub points: Vec<Vec2>,
}

impl Outline {
    /// The lines of a path, which stray from its curves by no more than `flatness`. `None` as soon
    /// as they have more points than any board could use.
    pub fn all(path: &Path, to_page: Transform, flatness: f64) -> Option<Vec<Self>> {
        let place = |mut point: Point| {
            to_page.map_point(&mut point);
            Vec2::new(point.x.into(), point.y.into())
        };
        let mut lines: Vec<Vec<Vec2>> = Vec::new();
        let mut room = MOST_POINTS;
        for segment in path.segments() {
            if let PathSegment::MoveTo(start) = segment {
                lines.push(vec![place(start)]);
            }
            let Some(line) = lines.last_mut() else { continue };
            let (first, from, before) = (line[0], line[line.len() - 1], line.len());
            match segment {
                PathSegment::MoveTo(_) => {}
                PathSegment::LineTo(to) => line.push(place(to)),
                PathSegment::QuadTo(control, to) => {
                    let raised = |end: Vec2| (end + 2.0 * place(control)) / 3.0;
                    let to = place(to);
                    line.extend(flatten([from, raised(from), raised(to), to], flatness));
                }
                PathSegment::CubicTo(lead, trail, to) => {
                    line.extend(flatten([from, place(lead), place(trail), place(to)], flatness));
                }
                PathSegment::Close => line.push(first),
            }
            room = room.checked_sub(line.len() - before)?;
        }
        lines.iter_mut().for_each(Vec::dedup);
        lines.retain(|line| line.len() > 1);
        Some(lines.into_iter().map(|points| Self { points }).collect())
    }

    /// Its edges as if it were closed, measured from its first point.
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let points = self.points.iter().map(|point| point - self.points[0]);
        points.clone().zip(points.cycle().skip(1))
    }

    /// Whether filling it would show anything: whether it is more than a straight line.
    pub fn has_area(&self) -> bool {
        /// The least area, as a share of the square of the length. Rounding gives a line less.
        const SLIVER: f64 = 1e-5;
        let length: f64 = self.edges().map(|(from, to)| (to - from).norm()).sum();
        self.edges().map(|(from, to)| from.perp(&to).abs()).sum::<f64>() > SLIVER * length * length
    }

    /// The area that it surrounds.
    pub fn area(&self) -> f64 {
        0.5 * self.edges().map(|(from, to)| from.perp(&to)).sum::<f64>().abs()
    }

    /// Its centre and radius, if it is a circle.
    fn circle(&self) -> Option<(Vec2, f64)> {
        let twice_area: f64 = self.edges().map(|(from, to)| from.perp(&to)).sum();
        let moment: Vec2 = self.edges().map(|(from, to)| (from + to) * from.perp(&to)).sum();
        let centre = moment / (3.0 * twice_area);
        let reach = |point: Vec2| (point - centre).norm();
        let corners = || self.edges().map(|(from, _)| reach(from));
        let furthest = corners().fold(0.0, f64::max);
        let is_round = self.edges().all(|(a, b)| ROUNDNESS * reach(0.5 * (a + b)) >= furthest);
        let radius = corners().sum::<f64>() / self.points.len() as f64;
        is_round.then(|| (self.points[0] + centre, radius))
    }
}

/// The points of a cubic Bézier curve after its first, in as many even steps as Wang's formula
/// needs for them to lie within `flatness` of it.
fn flatten([a, b, c, d]: [Vec2; 4], flatness: f64) -> impl Iterator<Item = Vec2> {
    let bend = (a - 2.0 * b + c).norm().max((b - 2.0 * c + d).norm());
    let least = if bend > 0.1 * (d - a).norm() { LEAST_PIECES } else { 1.0 };
    let pieces = (0.75 * bend / flatness).sqrt().ceil().max(least).min(MOST_PIECES);
    (1..=pieces as u32).map(move |step| {
        let t = f64::from(step) / pieces;
        let s = 1.0 - t;
        a * (s * s * s) + (b * s + c * t) * (3.0 * s * t) + d * (t * t * t)
    })
}

/// The centres and radii of these outlines, if all are circles and none lies within the largest,
/// as the hole of a ring or of a letter O does.
pub(super) fn separate_circles(outlines: &[Outline]) -> Option<Vec<(Vec2, f64)>> {
    let circles: Vec<_> = outlines.iter().map(Outline::circle).collect::<Option<_>>()?;
    let &(middle, largest) = circles.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let is_hole = |&(centre, radius): &(Vec2, f64)| (centre - middle).norm() + radius < largest;
    (!circles.iter().any(is_hole)).then_some(circles)
}
