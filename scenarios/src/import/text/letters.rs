//! Lines of text as ink, in letters of dots or of a font.

use image::{Pixel, Rgba, RgbaImage};
use retrograde_show::look::Colour;
use retrograde_show::text::Typeface;

use super::dots::Dots;

/// The distance from one line of a font to the next, in ems.
const LEADING: f64 = 1.2;

/// The colours of some words.
pub(super) struct Paints {
    pub letters: Colour,
    /// Emoji keep their own, with each channel held between these.
    pub emoji: (u8, u8),
}

/// What words are written in.
pub(super) enum Letters {
    Dots(Dots),
    Font(Typeface),
}

impl Letters {
    /// The width of a line, in distances from one line to the next.
    pub fn width(&self, line: &str) -> f64 {
        match self {
            Self::Dots(dots) => f64::from(dots.set(line).1) / f64::from(dots.line_height),
            Self::Font(typeface) => typeface.shape(line).width / LEADING,
        }
    }

    /// The ink of centred lines, with no margin. `size` is the pixels along a dot, or along an em.
    pub fn ink(&self, lines: &[String], size: u32, paints: &Paints) -> RgbaImage {
        let Paints { letters: Colour([red, green, blue]), emoji: (darkest, lightest) } = *paints;
        let plain = |alpha: u8| Rgba([red, green, blue, alpha]);
        let toned =
            |colour: &[u8; 4]| Rgba(*colour).map_without_alpha(|it| it.clamp(darkest, lightest));
        let mut inked: Vec<(i32, i32, Rgba<u8>)> = Vec::new();
        for (row, line) in (0..).zip(lines) {
            match self {
                Self::Dots(font) => {
                    let ((dots, width), size) = (font.set(line), size.cast_signed());
                    for (x, y) in dots {
                        let (x, y) = (size * (x - width / 2), size * (y + row * font.line_height));
                        inked.extend(
                            (0..size * size).map(|k| (x + k % size, y + k / size, plain(255))),
                        );
                    }
                }
                Self::Font(typeface) => {
                    let (line, size) = (typeface.shape(line), f64::from(size));
                    let cover = line.coverage(size, (0.0, 0.0));
                    let left = cover.left - (0.5 * size * line.width) as i32;
                    let top = cover.top + row * (LEADING * size).round() as i32;
                    for (index, &alpha) in cover.alpha.iter().enumerate() {
                        let (x, y) = ((index % cover.width) as i32, (index / cover.width) as i32);
                        let own = cover.colours.get(index).map(toned);
                        let layers = own.into_iter().chain([plain(alpha)]).filter(|it| it[3] > 0);
                        inked.extend(layers.map(|colour| (left + x, top + y, colour)));
                    }
                }
            }
        }
        let extent = |along: fn(&(i32, i32, Rgba<u8>)) -> i32| {
            let places = || inked.iter().map(along);
            let ends = places().min().zip(places().max());
            ends.map_or((0, 0), |(first, last)| (first, first.abs_diff(last) + 1))
        };
        let ((left, width), (top, height)) = (extent(|it| it.0), extent(|it| it.1));
        let mut ink = RgbaImage::new(width, height);
        for &(x, y, colour) in &inked {
            let pixel = &mut ink[(x.abs_diff(left), y.abs_diff(top))];
            *pixel = if colour[3] > pixel[3] { colour } else { *pixel };
        }
        ink
    }
}
