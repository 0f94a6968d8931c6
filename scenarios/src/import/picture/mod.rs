//! A picture as marbles: in piles, or as points in mid-air.

mod backing;
mod figure;
mod ground;
mod mosaic;
mod spread;

use retrograde_show::pixels::{Decoded, PixelsError, RgbaImage, resized};

pub(crate) use figure::Figure;
pub(crate) use ground::without_ground;
pub(crate) use mosaic::{DEFAULT_MARBLES, Mosaic, columns_for};

/// The least alpha of a pixel that gets a marble.
const OPAQUE: u8 = 128;

/// The longest side that is kept of any picture, in pixels: three for each of the most marbles.
const WORKING_SIDE: u32 = 3 * crate::limits::PICTURE_SIDE;

/// Why some bytes give no marbles.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PictureError {
    #[error(transparent)]
    Pixels(#[from] PixelsError),
    #[error("the picture is transparent all over, so it has no marbles")]
    Transparent,
    #[error("at {0} by {1} marbles the picture's lines are too thin to show; raise `marbles`")]
    TooFaint(u32, u32),
    #[error(
        "no figure stands out from its ground; use a logo on a plain or a transparent background"
    )]
    NoFigure,
}

/// A decoded picture, at no more detail than marbles can show.
pub(crate) struct Picture {
    pixels: RgbaImage,
    /// Whether its pixels are the file's own, and so may each be meant for a marble.
    is_original: bool,
    /// What could not be kept of it, a line each.
    pub warnings: Vec<String>,
}

impl Picture {
    pub fn read(bytes: &[u8]) -> Result<Self, PictureError> {
        let Decoded { mut pixels, is_drawing, warnings, .. } =
            Decoded::trimmed(bytes, WORKING_SIDE)?;
        if pixels.pixels().all(|pixel| pixel[3] == 0) {
            return Err(PictureError::Transparent);
        }
        let is_pixel_art = !is_drawing && pixels.pixels().len() <= DEFAULT_MARBLES as usize;
        if !is_pixel_art && let Some(mark) = ground::without_wide_margins(&pixels) {
            pixels = mark;
        }
        let longest = pixels.width().max(pixels.height());
        if longest > WORKING_SIDE {
            pixels = scaled(&pixels, f64::from(WORKING_SIDE) / f64::from(longest));
        }
        Ok(Self { pixels, is_original: !is_drawing && longest <= WORKING_SIDE, warnings })
    }

    /// Its width over its height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.pixels.width()) / f64::from(self.pixels.height())
    }
}

fn scaled(pixels: &RgbaImage, scale: f64) -> RgbaImage {
    let side = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
    resized(pixels, side(pixels.width()), side(pixels.height()))
}
