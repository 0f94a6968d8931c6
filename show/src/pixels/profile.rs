//! From a picture's own colour space, such as a phone's Display P3, to sRGB.

use image::RgbaImage;
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Converts pixels that an ICC `profile` describes.
pub(super) fn to_srgb(pixels: &mut RgbaImage, profile: &[u8]) -> Result<(), CmsError> {
    let source = ColorProfile::new_from_slice(profile)?;
    let layout = match source.color_space {
        DataColorSpace::Rgb => Layout::Rgba,
        DataColorSpace::Gray => Layout::GrayAlpha,
        // The decoder has turned the inks of a CMYK picture into RGB already.
        _ => return Ok(()),
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform = source.create_transform_8bit(layout, &srgb, Layout::Rgba, options)?;
    let row_bytes = 4 * pixels.width().max(1) as usize;
    let mut original = Vec::new();
    for row in pixels.chunks_exact_mut(row_bytes) {
        original.clear();
        match layout {
            Layout::Rgba => original.extend_from_slice(row),
            _ => original.extend(row.as_chunks().0.iter().flat_map(|&[grey, _, _, a]| [grey, a])),
        }
        transform.transform(&original, row)?;
    }
    Ok(())
}
