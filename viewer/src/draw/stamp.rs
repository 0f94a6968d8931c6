//! Shapes, computed pixel by pixel from their distance functions.
//!
//! A frame has thousands of small shapes, each with its own shading. As paths with gradient fills
//! they would cost more to set up than to paint. The window's `shapes.frag` has the same formulas.

use fearless_simd::Level;

use super::canvas::hull;
use super::{Blend, Offset, Point, Rect, Rgba, StreakEnd};

/// Rows are shaded in whole runs of this many pixels. Every shader is clear past its bounds.
const LANES: usize = 8;
/// A polygon's edges are found at this many heights in each row of pixels.
const SUBROWS: usize = 4;
/// The reach of a row that may have something anywhere along it.
const ALL: [f32; 2] = [f32::MIN, f32::MAX];

/// Paints one shape into premultiplied RGBA pixels.
pub(super) struct Brush<'a> {
    pub pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub level: Level,
    pub blend: Blend,
}

impl Brush<'_> {
    pub fn slab(&mut self, area: Rect, corner: f64, blur: f64, [top, bottom]: [Rgba; 2]) {
        let half = [area.width(), area.height()].map(|side| 0.5 * side as f32);
        let (corner, sharpness) = (corner as f32, (1.0 + blur).recip() as f32);
        let (fringe, is_soft) = (0.5 * (1.0 + blur), f32::from(blur > 0.0));
        self.shade(area.inflate(fringe, fringe), area.center(), |y| {
            let [red, green, blue, alpha] = top.mix(bottom, f64::from(0.5 + 0.5 * y / half[1])).0;
            let shader = move |x| {
                let cover = unit(0.5 - outside_box([x, y], half, corner) * sharpness);
                let eased = cover * cover * (3.0 - 2.0 * cover);
                [red, green, blue, alpha * (cover + (eased - cover) * is_soft)]
            };
            (ALL, shader)
        });
    }

    pub fn ring(&mut self, centre: Point, radius: f64, half_width: f64, colour: Rgba) {
        let ([red, green, blue, alpha], reach) = (colour.0, radius + half_width + 0.5);
        let (radius, half_width) = (radius as f32, half_width as f32);
        self.shade(square(centre, reach), centre, |y| {
            let shader = move |x: f32| {
                let cover = unit(0.5 + half_width - ((x * x + y * y).sqrt() - radius).abs());
                [red, green, blue, alpha * cover]
            };
            (chord(reach as f32, y), shader)
        });
    }

    pub fn stroke(&mut self, [from, to]: [Point; 2], half_width: f64, cap: f64, colour: Rgba) {
        let ([red, green, blue, alpha], heading) = (colour.0, Heading::between(from, to));
        let half = [(0.5 * from.distance(to) + cap) as f32, half_width as f32];
        let (reach, cap) = (1.5 * half_width + 1.0, cap as f32);
        self.shade(Rect::from_points(from, to).inflate(reach, reach), from.midpoint(to), |y| {
            let shader = move |x| {
                [red, green, blue, alpha * unit(0.5 - outside_box(heading.local(x, y), half, cap))]
            };
            (heading.crossing(y, half[1] + 0.5), shader)
        });
    }

    pub fn polygon(&mut self, points: &[Point], colour: Rgba) {
        let (Some(bounds), [red, green, blue, alpha]) = (hull(points), colour.0) else { return };
        let crossing = |y: f64| {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossed = edges.filter(|(from, to)| (from.y <= y) != (to.y <= y));
            let xs =
                crossed.map(|(from, to)| from.lerp(*to, (y - from.y) / (to.y - from.y)).x as f32);
            xs.fold([f32::MAX, f32::MIN], |[left, right], x| [left.min(x), right.max(x)])
        };
        self.shade(bounds, Point::ZERO, |y| {
            let spans: [_; SUBROWS] = std::array::from_fn(|subrow| {
                crossing(f64::from(y) - 0.5 + (subrow as f64 + 0.5) / SUBROWS as f64)
            });
            let shader = move |x: f32| {
                let mut cover = 0.0;
                for [left, right] in spans {
                    cover += unit(unit(x + 0.5 - left) - unit(x + 0.5 - right));
                }
                [red, green, blue, alpha * cover / SUBROWS as f32]
            };
            (ALL, shader)
        });
    }

    pub fn ball(&mut self, centre: Point, radius: f64, colour: Rgba, gloss: f64) {
        let ([red, green, blue, alpha], gloss) = (colour.0, gloss as f32);
        let bounds = square(centre, radius + 0.5);
        let (radius, per_radius) = (radius as f32, radius.recip() as f32);
        self.shade(bounds, centre, |y| {
            let shader = move |x| {
                let (light, shine) = glossy(x * per_radius, y * per_radius);
                let (light, shine) = (1.0 + (light - 1.0) * gloss, shine * gloss);
                let lit = |channel: f32| channel * light * (1.0 - shine) + shine;
                [lit(red), lit(green), lit(blue), alpha * in_disc(x, y, radius)]
            };
            (ALL, shader)
        });
    }

    pub fn glow(&mut self, centre: Point, radii: Offset, colour: Rgba) {
        let [red, green, blue, alpha] = colour.0;
        let (across, down) = (radii.x.recip() as f32, radii.y.recip() as f32);
        self.shade(Rect::from_points(centre - radii, centre + radii), centre, |y| {
            let y = y * down;
            let shader = move |x: f32| {
                let near = unit(1.0 - (x * x * (across * across) + y * y).sqrt());
                [red, green, blue, alpha * near * near * (0.4 + 0.6 * near)]
            };
            (chord(1.0, y).map(|x| x / across), shader)
        });
    }

    pub fn streak(&mut self, from: StreakEnd, to: StreakEnd, colour: Rgba) {
        let ([red, green, blue, alpha], heading) = (colour.0, Heading::between(from.at, to.at));
        let widest = from.radius.max(to.radius) + 0.5;
        let [first, last] = [from, to].map(|end| (2.0 * end.radius + 1.0).recip() as f32);
        let length = from.at.distance(to.at) as f32;
        let between = |from: f64, to: f64, share: f32| from as f32 + (to - from) as f32 * share;
        let bounds = Rect::from_points(from.at, to.at).inflate(1.5 * widest, 1.5 * widest);
        self.shade(bounds, from.at, |y| {
            let shader = move |x| {
                let [along, aside] = heading.local(x, y);
                let share = unit(along / length);
                let ends = unit(unit(along * first + 0.5) - unit((along - length) * last + 0.5));
                let aside = aside / (between(from.radius, to.radius, share) + 0.5);
                let strength = between(from.strength, to.strength, share);
                [red, green, blue, alpha * strength * ends * unit(1.0 - aside * aside)]
            };
            (heading.crossing(y, widest as f32), shader)
        });
    }

    /// Paints the pixels in `bounds`. For each row's height from `origin`, `row` gives the least
    /// and greatest x at which it has anything, and a shader that gives the colour at each x.
    ///
    /// The inner loop has no branch and works on whole words, so that it is vectorised. It is
    /// compiled for each level of vector instructions, and all of them round alike.
    #[inline(always)]
    pub(super) fn shade<Shader: Fn(f32) -> [f32; 4]>(
        &mut self,
        bounds: Rect,
        origin: Point,
        row: impl Fn(f32) -> ([f32; 2], Shader),
    ) {
        let (bounds, level) = (bounds.expand(), self.level);
        // As a number, the choice of blend is part of one formula, and costs no second copy.
        let is_light = f32::from(self.blend == Blend::Light);
        let rows = self.pixels.chunks_exact_mut(self.width).enumerate();
        for (y, pixels) in rows.take(bounds.y1 as usize).skip(bounds.y0 as usize) {
            let ([from, to], shader) = row((y as f64 + 0.5 - origin.y) as f32);
            let left = ((origin.x + f64::from(from)).max(bounds.x0) as usize).min(pixels.len());
            let right = (origin.x + f64::from(to) + 1.0).min(bounds.x1) as usize;
            let span = right.saturating_sub(left).next_multiple_of(LANES).min(pixels.len() - left);
            let (run, x) = (&mut pixels[left..left + span], (left as f64 + 0.5 - origin.x) as f32);
            fearless_simd::dispatch!(level, _ => shade_run(run, x, is_light, &shader));
        }
    }
}

#[inline(always)]
fn shade_run(run: &mut [[u8; 4]], x: f32, is_light: f32, shader: &impl Fn(f32) -> [f32; 4]) {
    for (step, pixel) in run.iter_mut().enumerate() {
        let colour = shader(x + step as i32 as f32);
        *pixel = blend(colour, is_light, u32::from_le_bytes(*pixel)).to_le_bytes();
    }
}

/// Paint takes each channel towards its own colour. Light takes it towards white, by as much as it
/// has of that channel.
#[inline(always)]
fn blend([red, green, blue, alpha]: [f32; 4], is_light: f32, under: u32) -> u32 {
    // Adding 2²³ leaves the nearest whole number in the low bits, far faster than a cast.
    const ROUNDER: f32 = 8_388_608.0;
    let channel = |colour: f32, shift: u32| {
        let under = (under >> shift & 0xff) as i32 as f32;
        let hidden = 1.0 + (colour - 1.0) * is_light;
        ((under + (255.0 * colour - under * hidden) * alpha + ROUNDER).to_bits() & 0xff) << shift
    };
    channel(red, 0) | channel(green, 8) | channel(blue, 16) | channel(1.0, 24)
}

/// The direction of a line.
#[derive(Clone, Copy)]
struct Heading {
    cos: f32,
    sin: f32,
}

impl Heading {
    fn between(from: Point, to: Point) -> Self {
        let way = if from == to { Offset::new(1.0, 0.0) } else { (to - from).normalize() };
        Self { cos: way.x as f32, sin: way.y as f32 }
    }

    /// How far a point is along the line, and aside from it.
    #[inline(always)]
    fn local(self, x: f32, y: f32) -> [f32; 2] {
        [x * self.cos + y * self.sin, y * self.cos - x * self.sin]
    }

    /// The part of a row that is within `reach` of the line.
    fn crossing(self, y: f32, reach: f32) -> [f32; 2] {
        /// A line with a smaller sine is taken to be level.
        const LEVEL: f32 = 1e-3;
        let (middle, half) = (y * self.cos / self.sin, reach / self.sin.abs());
        if self.sin.abs() < LEVEL { ALL } else { [middle - half, middle + half] }
    }
}

pub(super) fn square(centre: Point, reach: f64) -> Rect {
    Rect::from_center_size(centre, (2.0 * reach, 2.0 * reach))
}

/// The part of a row that lies in a circle round the origin.
pub(super) fn chord(radius: f32, y: f32) -> [f32; 2] {
    let half = (radius * radius - y * y).max(0.0).sqrt();
    [-half, half]
}

/// How much of a pixel a disc round the origin covers.
#[inline(always)]
pub(super) fn in_disc(x: f32, y: f32, radius: f32) -> f32 {
    unit(radius + 0.5 - (x * x + y * y).sqrt()) * unit(2.0 * radius)
}

/// The signed distance from a rounded box round the origin.
#[inline(always)]
fn outside_box([x, y]: [f32; 2], half: [f32; 2], corner: f32) -> f32 {
    let (x, y) = (x.abs() - half[0] + corner, y.abs() - half[1] + corner);
    let (right, below) = (greater(x, 0.0), greater(y, 0.0));
    (right * right + below * below).sqrt() - greater(-greater(x, y), 0.0) - corner
}

/// The light and the white shine at a point of the unit disc, seen as a glossy ball.
#[inline(always)]
fn glossy(x: f32, y: f32) -> (f32, f32) {
    let z = unit(1.0 - x * x - y * y).sqrt();
    let facing = unit(-0.38 * x - 0.52 * y + 0.76 * z);
    // Light that has passed through the glass gathers low on the far side.
    let gathered = unit(0.5 * x + 0.75 * y - 0.35);
    let (spot_x, spot_y) = (x + 0.33, y + 0.42);
    let spot = unit(1.0 - 6.0 * (spot_x * spot_x + spot_y * spot_y));
    (unit(0.52 + 0.56 * facing + 0.5 * gathered), 0.85 * spot * spot)
}

/// `other` if `one` is NaN. Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// Clamps to the range from 0 to 1, and turns NaN into 0.
#[inline(always)]
pub(super) fn unit(value: f32) -> f32 {
    let floored = greater(value, 0.0);
    if floored < 1.0 { floored } else { 1.0 }
}
