//! The list of shapes that makes a picture.

use super::{Face, Offset, Point, Rect, Rgba, Size};

/// Which part of a line of text stands at its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// How a line of text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextStyle {
    /// The height of the em, in pixels. Capitals are 0.73 of it.
    pub size: f64,
    pub colour: Rgba,
    pub face: Face,
    pub align: Align,
}

impl TextStyle {
    /// Regular type that starts at its anchor.
    pub fn new(size: f64, colour: Rgba) -> Self {
        Self { size, colour, face: Face::Regular, align: Align::Left }
    }

    pub fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The width of `text` in pixels.
    pub fn width(&self, text: &str) -> f64 {
        text.chars().map(|letter| self.face.glyph(letter).1).sum::<f64>() * self.size
    }

    /// Breaks `text` into lines, at its own line ends and at spaces, to fit `room` where it can.
    pub fn wrap<'a>(&self, text: &'a str, room: f64) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut start, mut end, mut width) = (0, 0, 0.0);
            for word in paragraph.split_inclusive(' ') {
                if end > start && width + self.width(word.trim_end()) > room {
                    lines.push(paragraph[start..end].trim_end());
                    (start, width) = (end, 0.0);
                }
                end += word.len();
                width += self.width(word);
            }
            lines.push(paragraph[start..].trim_end());
        }
        lines
    }

    /// The same style, made smaller if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }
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

/// What a back end must be able to paint. Every edge is smooth.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// A rectangle with rounded corners, blending from its top colour to its bottom one.
    Slab { area: Rect, corner: f64, top: Rgba, bottom: Rgba },
    /// A flat circle.
    Disc { centre: Point, radius: f64, colour: Rgba },
    /// The outline of a circle.
    Ring { centre: Point, radius: f64, width: f64, colour: Rgba },
    /// Straight lines through the points, with round ends and joins.
    Path { points: Vec<Point>, width: f64, colour: Rgba },
    /// A filled convex polygon.
    Polygon { points: Vec<Point>, colour: Rgba },
    /// A sphere lit from the upper left. `gloss`, from 0 to 1, is how much it is shaded.
    Ball { centre: Point, radius: f64, colour: Rgba, gloss: f64 },
    /// An ellipse of light that fades to nothing at its edge.
    Glow { centre: Point, radii: Offset, colour: Rgba },
    /// A soft stroke whose ends fade across its width, so that streaks laid end to end make one trail.
    Streak { from: StreakEnd, to: StreakEnd, colour: Rgba },
    /// A line of text whose baseline starts at `start`.
    Text { text: String, start: Point, size: f64, face: Face, colour: Rgba },
}

/// A picture: shapes in pixels, with y pointing down, painted in order.
///
/// Shapes that cannot be seen are left out, so a back end never meets a wild coordinate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    size: Size,
    shapes: Vec<Shape>,
}

/// No shape is kept that reaches further than this many pixels: `f32` still holds a quarter of one.
const FURTHEST: f64 = 4e6;

impl Canvas {
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), shapes: Vec::new() }
    }

    /// The whole frame.
    pub fn area(&self) -> Rect {
        self.size.to_rect()
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    pub fn rect(&mut self, area: Rect, colour: Rgba) {
        self.slab(area, 0.0, colour, colour);
    }

    pub fn rounded(&mut self, area: Rect, corner: f64, colour: Rgba) {
        self.slab(area, corner, colour, colour);
    }

    pub fn slab(&mut self, area: Rect, corner: f64, top: Rgba, bottom: Rgba) {
        let area = area.abs();
        let corner = corner.min(0.5 * area.size().min_side());
        self.add(area, top.mix(bottom, 0.5), Shape::Slab { area, corner, top, bottom });
    }

    pub fn disc(&mut self, centre: impl Into<Point>, radius: f64, colour: Rgba) {
        let centre = centre.into();
        self.add(around(centre, radius), colour, Shape::Disc { centre, radius, colour });
    }

    pub fn ring(&mut self, centre: impl Into<Point>, radius: f64, width: f64, colour: Rgba) {
        let centre = centre.into();
        let bounds = around(centre, radius + width);
        self.add(bounds, colour, Shape::Ring { centre, radius, width, colour });
    }

    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, width: f64, colour: Rgba) {
        self.path([from.into(), to.into()], width, colour);
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, width: f64, colour: Rgba) {
        let points: Vec<Point> = points.into_iter().collect();
        if let Some(bounds) = hull(&points) {
            self.add(bounds.inflate(width, width), colour, Shape::Path { points, width, colour });
        }
    }

    /// Fills a polygon, which must be convex.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, colour: Rgba) {
        let points: Vec<Point> = points.into_iter().collect();
        if let Some(bounds) = hull(&points) {
            self.add(bounds, colour, Shape::Polygon { points, colour });
        }
    }

    pub fn ball(&mut self, centre: impl Into<Point>, radius: f64, colour: Rgba, gloss: f64) {
        let centre = centre.into();
        self.add(around(centre, radius), colour, Shape::Ball { centre, radius, colour, gloss });
    }

    pub fn glow(&mut self, centre: impl Into<Point>, radius: f64, colour: Rgba) {
        self.oval_glow(centre.into(), Offset::new(radius, radius), colour);
    }

    pub fn oval_glow(&mut self, centre: Point, radii: Offset, colour: Rgba) {
        let bounds = Rect::from_points(centre - radii, centre + radii);
        self.add(bounds, colour, Shape::Glow { centre, radii, colour });
    }

    pub fn streak(&mut self, from: StreakEnd, to: StreakEnd, colour: Rgba) {
        if from.at.distance_squared(to.at) > 0.0 {
            let bounds = around(from.at, from.radius).union(around(to.at, to.radius));
            self.add(bounds, colour, Shape::Streak { from, to, colour });
        }
    }

    /// Sets one line of text, with its baseline through `anchor`.
    pub fn text(&mut self, text: &str, anchor: impl Into<Point>, style: TextStyle) {
        let TextStyle { size, colour, face, align } = style;
        let width = style.width(text);
        let before = match align {
            Align::Left => 0.0,
            Align::Centre => 0.5 * width,
            Align::Right => width,
        };
        let start = anchor.into() - Offset::new(before, 0.0);
        let bounds = Rect::new(start.x, start.y - size, start.x + width, start.y + 0.3 * size);
        self.add(bounds, colour, Shape::Text { text: text.into(), start, size, face, colour });
    }

    fn add(&mut self, bounds: Rect, colour: Rgba, shape: Shape) {
        let Rect { x0, y0, x1, y1 } = bounds;
        let tame = [x0, y0, x1, y1].iter().all(|edge| edge.abs() < FURTHEST);
        if tame && x0 < x1 && y0 < y1 && colour.is_visible() && bounds.overlaps(self.area()) {
            self.shapes.push(shape);
        }
    }
}

fn around(centre: Point, radius: f64) -> Rect {
    Rect::new(centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius)
}

/// The box round two or more points, all of them finite.
fn hull(points: &[Point]) -> Option<Rect> {
    let [first, second, rest @ ..] = points else { return None };
    let pair = Rect::from_points(*first, *second);
    let bounds = rest.iter().fold(pair, |bounds, &point| bounds.union_pt(point));
    points.iter().all(|point| point.is_finite()).then_some(bounds)
}
