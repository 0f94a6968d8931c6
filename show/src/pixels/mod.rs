//! The one decoder of pictures: for mosaics, formations, backgrounds and logos.
//!
//! [`Decoded`] holds upright sRGB pixels with straight alpha, and [`resized`] scales them.

mod limits;
mod margins;
mod profile;
mod scale;
pub mod svg;

use std::io::Cursor;

pub use image::RgbaImage;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use limits::MOST_DECODED_BYTES;
pub use limits::MOST_PIXELS;
pub use margins::{bounds_of, cropped};
pub use scale::{encoded, linear, resized};
use svg::usvg::NonZeroRect;

/// Why some bytes give no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum PixelsError {
    #[error("this is not a PNG, JPEG, WebP, GIF or SVG picture; convert it to one of those")]
    Format,
    #[error("the picture is damaged ({}); save it again", .0.to_string().trim())]
    Damaged(ImageError),
    #[error(
        "the picture is too large: the limits are {} megapixels and {} MB when unpacked; scale it down",
        MOST_PIXELS / 1_000_000, MOST_DECODED_BYTES / 1_000_000
    )]
    TooLarge,
    #[error(transparent)]
    Svg(#[from] svg::SvgError),
}

impl From<ImageError> for PixelsError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::Format,
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other),
        }
    }
}

/// A decoded picture, with what could not be kept of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// Its pixels: upright, in sRGB, with straight alpha.
    pub pixels: RgbaImage,
    /// Whether it is a drawing, which has no size in pixels of its own.
    pub is_drawing: bool,
    /// What was left out, a line each.
    pub warnings: Vec<String>,
}

impl Decoded {
    /// Reads a PNG, JPEG, WebP, GIF or SVG picture. An animation gives its first frame, and a
    /// drawing is `svg_side` pixels along its longer side.
    pub fn new(bytes: &[u8], svg_side: u32) -> Result<Self, PixelsError> {
        if svg::has_signature(bytes) {
            let drawing = svg::Drawing::parse(bytes)?;
            return Self::drawn(drawing.page(), drawing, svg_side);
        }
        let format = image::guess_format(bytes)?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_PIXELS
            || decoder.total_bytes() > MOST_DECODED_BYTES
        {
            return Err(PixelsError::TooLarge);
        }
        let orientation = decoder.orientation()?;
        let profile = decoder.icc_profile()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        let mut pixels = picture.into_rgba8();
        let unusable = profile.and_then(|profile| profile::to_srgb(&mut pixels, &profile).err());
        let warning = "its colour profile cannot be used, so its colours are taken to be sRGB";
        let warnings = unusable.map(|_| warning.to_owned()).into_iter().collect();
        Ok(Self { pixels, is_drawing: false, warnings })
    }

    /// The same without its transparent margins, as a logo is wanted.
    pub fn trimmed(bytes: &[u8], svg_side: u32) -> Result<Self, PixelsError> {
        let mut decoded = if svg::has_signature(bytes) {
            let drawing = svg::Drawing::parse(bytes)?;
            Self::drawn(margins::inked_area(&drawing).unwrap_or(drawing.page()), drawing, svg_side)?
        } else {
            Self::new(bytes, svg_side)?
        };
        if let Some(bounds) = bounds_of(&decoded.pixels, margins::is_inked) {
            decoded.pixels = cropped(&decoded.pixels, bounds);
        }
        Ok(decoded)
    }

    fn drawn(area: NonZeroRect, drawing: svg::Drawing, side: u32) -> Result<Self, PixelsError> {
        let pixels = drawing.render(area, side).ok_or(PixelsError::TooLarge)?;
        Ok(Self { pixels, is_drawing: true, warnings: drawing.warnings })
    }
}

/// Whether a file that starts with these bytes is a picture in one of the formats that are read.
pub fn has_signature(start: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    svg::has_signature(start) || matches!(image::guess_format(start), Ok(Png | Jpeg | WebP | Gif))
}
