//! Balls, glows and streaks, computed pixel by pixel.
//!
//! A frame has thousands of these, each a few pixels across and each with its own shading. As
//! gradient fills they would cost more to set up than to paint. `window/shapes.frag` has the same
//! formulas.

use std::f64::consts::SQRT_2;

use fearless_simd::Level;

use crate::draw::{Offset, Point, Rect, Rgba, StreakEnd};

/// Premultiplied RGBA pixels, row by row.
pub(super) struct Pixels<'a> {
    pub bytes: &'a mut [u8],
    pub width: usize,
    pub level: Level,
}

impl Pixels<'_> {
    pub fn ball(&mut self, centre: Point, radius: f64, colour: Rgba, gloss: f64) {
        let ([red, green, blue, alpha], gloss) = (colour.0, gloss as f32);
        let bounds = Rect::from_center_size(centre, (2.0 * radius + 1.0, 2.0 * radius + 1.0));
        let (radius, per_radius) = (radius as f32, radius.recip() as f32);
        self.shade(
            bounds,
            centre,
            #[inline(always)]
            |x, y| {
                let cover = unit(radius + 0.5 - (x * x + y * y).sqrt()) * unit(2.0 * radius);
                let (light, shine) = sphere(x * per_radius, y * per_radius);
                let (light, shine) = (1.0 + (light - 1.0) * gloss, shine * gloss);
                let lit = |channel: f32| channel * light * (1.0 - shine) + shine;
                [lit(red), lit(green), lit(blue), alpha * cover]
            },
        );
    }

    pub fn glow(&mut self, centre: Point, radii: Offset, colour: Rgba) {
        let [red, green, blue, alpha] = colour.0;
        let (across, down) = (radii.x.recip() as f32, radii.y.recip() as f32);
        self.shade(
            Rect::from_points(centre - radii, centre + radii),
            centre,
            #[inline(always)]
            |x, y| {
                let (x, y) = (x * across, y * down);
                let near = unit(1.0 - (x * x + y * y).sqrt());
                [red, green, blue, alpha * near * near * (0.4 + 0.6 * near)]
            },
        );
    }

    pub fn streak(&mut self, from: StreakEnd, to: StreakEnd, colour: Rgba) {
        let [red, green, blue, alpha] = colour.0;
        let reach = SQRT_2 * (from.radius.max(to.radius) + 0.5);
        let [first, last] = [from, to].map(|end| (2.0 * end.radius + 1.0).recip() as f32);
        let (length, heading) = (from.at.distance(to.at) as f32, (to.at - from.at).normalize());
        let (cos, sin) = (heading.x as f32, heading.y as f32);
        let blend = |from: f64, to: f64, share: f32| from as f32 + (to - from) as f32 * share;
        self.shade(
            Rect::from_points(from.at, to.at).inflate(reach, reach),
            from.at,
            #[inline(always)]
            |x, y| {
                let (along, aside) = (x * cos + y * sin, y * cos - x * sin);
                let share = unit(along / length);
                let ends = unit(unit(along * first + 0.5) - unit((along - length) * last + 0.5));
                let aside = aside / (blend(from.radius, to.radius, share) + 0.5);
                let strength = blend(from.strength, to.strength, share);
                [red, green, blue, alpha * strength * ends * unit(1.0 - aside * aside)]
            },
        );
    }

    /// Paints each pixel in `bounds` with the colour that `shader` gives its offset from `origin`.
    ///
    /// The inner loop has no branch and works on whole words, so that it is vectorised. It is
    /// compiled for each level of vector instructions, and all of them round alike.
    #[inline(always)]
    fn shade(&mut self, bounds: Rect, origin: Point, shader: impl Fn(f32, f32) -> [f32; 4]) {
        fearless_simd::dispatch!(self.level, _ => self.shade_rows(bounds.expand(), origin, shader));
    }

    #[inline(always)]
    fn shade_rows(&mut self, bounds: Rect, origin: Point, shader: impl Fn(f32, f32) -> [f32; 4]) {
        let (pixels, _) = self.bytes.as_chunks_mut::<4>();
        let left = (bounds.x0 as usize).min(self.width);
        let span = (bounds.x1 as usize).saturating_sub(left).next_multiple_of(LANES);
        let right = (left + span).min(self.width);
        let rows = pixels.chunks_exact_mut(self.width).enumerate();
        for (y, row) in rows.take(bounds.y1 as usize).skip(bounds.y0 as usize) {
            let (x, y) =
                ((left as f64 + 0.5 - origin.x) as f32, (y as f64 + 0.5 - origin.y) as f32);
            for (step, pixel) in row[left..right].iter_mut().enumerate() {
                *pixel = over(shader(x + step as i32 as f32, y), u32::from_le_bytes(*pixel))
                    .to_le_bytes();
            }
        }
    }
}

/// Rows are shaded in whole runs of this many pixels. Every shader is clear past its bounds.
const LANES: usize = 16;

/// The light and the white shine at a point of the unit disc, seen as a glass sphere.
#[inline(always)]
fn sphere(x: f32, y: f32) -> (f32, f32) {
    let z = unit(1.0 - x * x - y * y).sqrt();
    let facing = unit(-0.38 * x - 0.52 * y + 0.76 * z);
    // Light that has passed through the glass gathers low on the far side.
    let gathered = unit(0.5 * x + 0.75 * y - 0.35);
    let (spot_x, spot_y) = (x + 0.33, y + 0.42);
    let spot = unit(1.0 - 6.0 * (spot_x * spot_x + spot_y * spot_y));
    (unit(0.52 + 0.56 * facing + 0.5 * gathered), 0.85 * spot * spot)
}

#[inline(always)]
fn over([red, green, blue, alpha]: [f32; 4], under: u32) -> u32 {
    // Adding 2²³ leaves the nearest whole number in the low bits, far faster than a cast.
    const ROUNDER: f32 = 8_388_608.0;
    let channel = |colour: f32, shift: u32| {
        let under = (under >> shift & 0xff) as i32 as f32;
        ((under + (255.0 * colour - under) * alpha + ROUNDER).to_bits() & 0xff) << shift
    };
    channel(red, 0) | channel(green, 8) | channel(blue, 16) | channel(1.0, 24)
}

/// Clamps to the range from 0 to 1, and turns NaN into 0.
#[inline(always)]
fn unit(value: f32) -> f32 {
    let floored = if value > 0.0 { value } else { 0.0 };
    if floored < 1.0 { floored } else { 1.0 }
}
