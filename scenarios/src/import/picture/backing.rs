//! The marbles behind a logo, which hold it up where the picture is transparent.

use retrograde_show::look::Colour;
use retrograde_show::pixels::{RgbaImage, linear};

use super::OPAQUE;

/// Ivory for a dark logo, deep blue for a light one, and steel for one that has both.
const CHOICES: [Colour; 3] =
    [Colour([0xf6, 0xf2, 0xe8]), Colour([0x1c, 0x2a, 0x5e]), Colour([0x5b, 0x80, 0xb0])];

/// The contrast ratio at which WCAG calls text legible. More is no better.
const ENOUGH_CONTRAST: f64 = 4.5;

/// Whether an opaque pixel lies over a clear one, so that its marble would fall out of place.
pub(super) fn has_overhang(pixels: &RgbaImage) -> bool {
    let mut over_another = pixels.pixels().zip(pixels.pixels().skip(pixels.width() as usize));
    over_another.any(|(upper, lower)| upper[3] >= OPAQUE && lower[3] < OPAQUE)
}

/// The relative luminance of a colour, from 0 to 1.
pub(super) fn luminance([red, green, blue]: [u8; 3]) -> f64 {
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// The backing against which the most of a picture can be made out.
pub(super) fn contrasting(pixels: &RgbaImage) -> Colour {
    let legibility = |backing: Colour| -> f64 {
        let ground = luminance(backing.0) + 0.05;
        let contrast = |&[red, green, blue, alpha]: &[u8; 4]| {
            let ratio = (luminance([red, green, blue]) + 0.05) / ground;
            f64::from(alpha) * (1.0 - ratio.max(ratio.recip()).min(ENOUGH_CONTRAST).recip())
        };
        pixels.pixels().map(|pixel| contrast(&pixel.0)).sum()
    };
    let better = |best, next| if legibility(next) > legibility(best) { next } else { best };
    CHOICES.into_iter().fold(CHOICES[0], better)
}

/// Lays a picture over a `backing`, which leaves every pixel opaque.
pub(super) fn back(pixels: &mut RgbaImage, backing: Colour) {
    for pixel in pixels.pixels_mut() {
        let [red, green, blue, alpha] = pixel.0;
        let Colour([red, green, blue]) =
            backing.towards(Colour([red, green, blue]), f64::from(alpha) / 255.0);
        pixel.0 = [red, green, blue, u8::MAX];
    }
}
