//! The list of shapes that makes a picture.

use std::ops::Range;

use retrograde_show::look::Layer;

use super::{Blend, Image, Lettering, Material, Offset, Point, Rect, Rgba, Shape, Size, StreakEnd};

/// A picture: shapes in pixels, with y pointing down, painted in order.
///
/// Shapes that cannot be seen are left out, so a painter never meets a wild coordinate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    size: Size,
    shapes: Vec<(Shape, Blend)>,
    blend: Blend,
    /// The only layers that are kept. With none named, all are.
    layers: Vec<Layer>,
    /// Whether what is being drawn belongs to a layer that is left out.
    is_hidden: bool,
    #[cfg(test)]
    pub words: Vec<SetLine>,
}

/// A line of text that was set, for tests to read.
#[cfg(test)]
#[derive(Clone, Debug)]
pub(crate) struct SetLine {
    pub text: String,
    pub area: Rect,
    pub size: f64,
    pub colour: Rgba,
}

/// No shape is kept that reaches further than this many pixels: `f32` still holds a quarter of one.
const FURTHEST: f64 = 4e6;

impl Canvas {
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), ..Self::default() }
    }

    /// The same, keeping only what is drawn [`on`](Self::on) these layers, if any are named.
    pub fn keeping(self, layers: &[Layer]) -> Self {
        Self { layers: layers.to_vec(), ..self }
    }

    /// Puts the shapes that `draw` adds on a layer. The innermost call decides.
    pub fn on(&mut self, layer: Layer, draw: impl FnOnce(&mut Self)) {
        let is_hidden = !self.layers.is_empty() && !self.layers.contains(&layer);
        let outer = std::mem::replace(&mut self.is_hidden, is_hidden);
        draw(self);
        self.is_hidden = outer;
    }

    /// The whole frame.
    pub fn area(&self) -> Rect {
        self.size.to_rect()
    }

    pub fn shapes(&self) -> &[(Shape, Blend)] {
        &self.shapes
    }

    /// Draws light: the shapes that `draw` adds get `blend`, and lie on the layer of glows.
    pub fn blended(&mut self, blend: Blend, draw: impl FnOnce(&mut Self)) {
        let usual = std::mem::replace(&mut self.blend, blend);
        self.on(Layer::Glow, draw);
        self.blend = usual;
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
        self.add(area, top.mix(bottom, 0.5), Shape::Slab { area, corner, blur: 0.0, top, bottom });
    }

    /// A rounded rectangle whose edge is spread over `blur` pixels, as a shadow's is.
    pub fn blurred(&mut self, area: Rect, corner: f64, blur: f64, colour: Rgba) {
        let corner = corner.min(0.5 * area.size().min_side());
        let shape = Shape::Slab { area, corner, blur, top: colour, bottom: colour };
        self.add(area.inflate(blur, blur), colour, shape);
    }

    pub fn disc(&mut self, centre: impl Into<Point>, radius: f64, colour: Rgba) {
        self.ball(centre, radius, colour, 0.0);
    }

    pub fn ring(&mut self, centre: impl Into<Point>, radius: f64, width: f64, colour: Rgba) {
        let (centre, (half_width, colour)) = (centre.into(), at_least_a_pixel(width, colour));
        let bounds = around(centre, radius + half_width);
        self.add(bounds, colour, Shape::Ring { centre, radius, half_width, colour });
    }

    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, width: f64, colour: Rgba) {
        self.path([from.into(), to.into()], width, colour);
    }

    /// Straight lines through the points.
    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, width: f64, colour: Rgba) {
        let points: Vec<Point> = points.into_iter().collect();
        let (half_width, colour) = at_least_a_pixel(width, colour);
        // Round ends overlap at each joint, which would show as beads in a translucent line.
        let cap = if points.len() == 2 || colour.0[3] >= 1.0 { half_width } else { 0.0 };
        for &[from, to] in points.array_windows() {
            if from.is_finite() && to.is_finite() {
                let bounds = Rect::from_points(from, to).inflate(half_width, half_width);
                self.add(bounds, colour, Shape::Stroke { from, to, half_width, cap, colour });
            }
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

    pub fn sphere(&mut self, centre: Point, radius: f64, colour: Rgba, material: Material) {
        let skin = material.skin(radius);
        self.add(around(centre, radius), colour, Shape::Sphere { centre, radius, colour, skin });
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

    /// Stretches an image over `area`, multiplied by `tint`.
    pub fn picture(&mut self, area: Rect, image: &Image, tint: Rgba) {
        self.add(area, tint, Shape::Picture { area, image: image.clone(), tint });
    }

    /// Sets one line of text, with its baseline through `anchor`.
    pub fn text(&mut self, text: &str, anchor: impl Into<Point>, style: Lettering) {
        let (width, size) = (style.width(text), style.size);
        let start = anchor.into() - Offset::new(style.align.share() * width, 0.0);
        let bounds = Rect::new(start.x, start.y - size, start.x + width, start.y + 0.3 * size);
        if self.shows(bounds, style.colour)
            && let Some((area, ink)) = style.inked(text, start)
        {
            self.picture(area, &ink.image, style.colour);
            if let Some(colours) = &ink.colours {
                self.picture(area, colours, Rgba::WHITE.faded(style.colour.0[3].into()));
            }
            #[cfg(test)]
            self.words.push(SetLine { text: text.into(), area, size, colour: style.colour });
        }
    }

    /// Sets only the part of a line that lies between two shares of its width, from the left. Emoji
    /// are left out, since they have colours of their own.
    pub fn part_of_text(&mut self, text: &str, anchor: Point, style: Lettering, part: Range<f64>) {
        let start = anchor - Offset::new(style.align.share() * style.width(text), 0.0);
        let Some((area, ink)) = style.inked(text, start) else { return };
        let columns = ink.image.width() as f64;
        let [first, end] = [part.start, part.end].map(|it| (it.clamp(0.0, 1.0) * columns).round());
        if first < end {
            let pixel = |x: usize, y| ink.image.row(y)[first as usize + x];
            let image = Image::from_fn((end - first) as usize, ink.image.height(), pixel);
            let [x0, x1] = [first, end].map(|column| area.x0 + area.width() * column / columns);
            self.picture(Rect { x0, x1, ..area }, &image, style.colour);
        }
    }

    fn add(&mut self, bounds: Rect, colour: Rgba, shape: Shape) {
        if self.shows(bounds, colour) {
            self.shapes.push((shape, self.blend));
        }
    }

    fn shows(&self, bounds: Rect, colour: Rgba) -> bool {
        let Rect { x0, y0, x1, y1 } = bounds;
        let tame = [x0, y0, x1, y1].iter().all(|edge| edge.abs() < FURTHEST);
        let is_seen = !self.is_hidden && colour.is_visible();
        tame && x0 < x1 && y0 < y1 && is_seen && bounds.overlaps(self.area())
    }
}

/// The half width and colour of a line. One thinner than a pixel is drawn fainter instead.
fn at_least_a_pixel(width: f64, colour: Rgba) -> (f64, Rgba) {
    (0.5 * width.max(1.0), colour.faded(width.min(1.0)))
}

fn around(centre: Point, radius: f64) -> Rect {
    Rect::new(centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius)
}

/// The box round two or more points, all of them finite.
pub(super) fn hull(points: &[Point]) -> Option<Rect> {
    let [first, second, rest @ ..] = points else { return None };
    let pair = Rect::from_points(*first, *second);
    let bounds = rest.iter().fold(pair, |bounds, &point| bounds.union_pt(point));
    points.iter().all(|point| point.is_finite()).then_some(bounds)
}
