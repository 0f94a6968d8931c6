//! Shapes that are read from an image, blending its four nearest pixels as a graphics card does.

use super::material::BRIGHTEST;
use super::stamp::{Brush, chord, in_disc, square, unit};
use super::{Image, Point, Rect, Rgba};

/// Two neighbouring pixels of an image, and the share of the second in 256ths.
#[derive(Clone, Copy)]
struct Between {
    first: usize,
    second: usize,
    share: u32,
}

impl Between {
    /// For a place along a side of `count` pixels, whose centres are at 0.5, 1.5 and so on.
    #[inline(always)]
    fn at(place: f32, count: usize) -> Self {
        let fine = ((256.0 * place - 127.5) as u32).min(256 * (count as u32 - 1));
        let first = (fine / 256) as usize;
        Self { first, second: (first + 1).min(count - 1), share: fine % 256 }
    }

    #[inline(always)]
    fn read(self, row: &[[u8; 4]]) -> u32 {
        mixed(u32::from_le_bytes(row[self.first]), u32::from_le_bytes(row[self.second]), self.share)
    }
}

/// The pixel `share` 256ths of the way to `other`, worked out two channels at a time.
#[inline(always)]
fn mixed(one: u32, other: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    const HALVES: u32 = 0x0080_0080;
    let pair =
        |one: u32, other: u32| (one & EVEN) * (256 - share) + (other & EVEN) * share + HALVES;
    (pair(one, other) >> 8 & EVEN) | (pair(one >> 8, other >> 8) & !EVEN)
}

impl Brush<'_> {
    pub fn sphere(&mut self, centre: Point, radius: f64, colour: Rgba, skin: &Image) {
        let ([red, green, blue, alpha], side) = (colour.0, skin.width());
        let (bounds, radius) = (square(centre, radius + 0.5), radius as f32);
        let per_pixel = 0.5 * side as f32 / radius;
        self.shade(bounds, centre, |y| {
            let down = Between::at((y + radius) * per_pixel, side);
            let (upper, lower) = (skin.row(down.first), skin.row(down.second));
            let shader = move |x| {
                let across = Between::at((x + radius) * per_pixel, side);
                let shade = mixed(across.read(upper), across.read(lower), down.share).to_le_bytes();
                let own = f32::from(shade[0]) * (BRIGHTEST / 255.0);
                let white = f32::from(shade[1]) * (1.0 / 255.0);
                let lit = |channel: f32| unit(channel * own) * (1.0 - white) + white;
                [lit(red), lit(green), lit(blue), alpha * in_disc(x, y, radius)]
            };
            (chord(radius + 0.5, y), shader)
        });
    }

    pub fn picture(&mut self, area: Rect, image: &Image, tint: Rgba) {
        let covered = area.round();
        let [left, right] = [covered.x0, covered.x1].map(|x| (x as usize).min(self.width));
        let source = |pixel: usize, from: f64, length: f64, count: usize| {
            Between::at(((pixel as f64 + 0.5 - from) / length * count as f64) as f32, count)
        };
        let columns: Vec<_> =
            (left..right).map(|x| source(x, area.x0, area.width(), image.width())).collect();
        let Some(first_column) = columns.first().map(|column| column.first) else { return };
        let is_own_width = area.x0 == covered.x0 && area.width() == image.width() as f64;
        let stretch = |y: usize| -> Vec<u32> {
            let row = image.row(y);
            if is_own_width {
                let own = &row[first_column..][..columns.len()];
                return own.iter().map(|&pixel| u32::from_le_bytes(pixel)).collect();
            }
            columns.iter().map(|column| column.read(row)).collect()
        };
        let [red, green, blue, alpha] = tint.0;
        let tint = [red, green, blue, 1.0].map(|part| (256.0 * part * alpha).round() as u32);
        let tint = Some(tint).filter(|&tint| tint != [256; 4] || !image.is_opaque());

        // Each row of the image is stretched once, and kept while the rows below still need it.
        let mut held = [(usize::MAX, Vec::new()), (usize::MAX, Vec::new())];
        let rows = self.pixels.chunks_exact_mut(self.width).enumerate();
        for (y, row) in rows.take(covered.y1 as usize).skip(covered.y0 as usize) {
            let down = source(y, area.y0, area.height(), image.height());
            if held[1].0 == down.first {
                held.swap(0, 1);
            }
            for (held, wanted) in held.iter_mut().zip([down.first, down.second]) {
                if held.0 != wanted {
                    *held = (wanted, stretch(wanted));
                }
            }
            let (run, sources) = (&mut row[left..right], [&*held[0].1, &*held[1].1]);
            fearless_simd::dispatch!(self.level, _ => lay(run, sources, down.share, tint));
        }
    }
}

/// Lays a blend of two rows over `run`. `tint` is in 256ths, and with none the rows replace it.
#[inline(always)]
fn lay(run: &mut [[u8; 4]], [upper, lower]: [&[u32]; 2], share: u32, tint: Option<[u32; 4]>) {
    let sources = upper.iter().zip(lower).map(|(&upper, &lower)| mixed(upper, lower, share));
    let Some([red, green, blue, alpha]) = tint else {
        return run.iter_mut().zip(sources).for_each(|(pixel, over)| *pixel = over.to_le_bytes());
    };
    for (pixel, over) in run.iter_mut().zip(sources) {
        let under = u32::from_le_bytes(*pixel);
        let kept = 255 - (((over >> 24) * alpha + 128) >> 8);
        let channel = |tint: u32, shift: u32| {
            let over = ((over >> shift & 0xff) * tint + 128) >> 8;
            (over + ((under >> shift & 0xff) * kept + 127) / 255).min(255) << shift
        };
        let laid = channel(red, 0) | channel(green, 8) | channel(blue, 16) | channel(alpha, 24);
        *pixel = laid.to_le_bytes();
    }
}
