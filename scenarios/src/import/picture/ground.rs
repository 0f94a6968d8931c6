//! The plain ground round a logo that has no transparency.

use image::Rgba;
use image::math::Rect;
use retrograde_show::pixels::{RgbaImage, bounds_of, cropped};

use super::OPAQUE;

/// How far a channel must be from the ground's for a pixel to be part of the figure.
const DISTINCT: u8 = 56;

/// How far it may be for the pixel to be an empty margin. JPEG's noise stays under it.
const PLAIN: u8 = 12;

/// Margins are too wide if the mark within them takes less than this share of the picture.
const SMALL_MARK: f64 = 1.0 / 3.0;

/// The margin that is left round a mark, as a share of its longer side.
const KEPT_MARGIN: f64 = 0.1;

/// The usual colour round the edge of a picture, unless some of the picture is transparent.
fn ground_of(pixels: &RgbaImage) -> Option<Rgba<u8>> {
    let (right, bottom) = (pixels.width() - 1, pixels.height() - 1);
    let is_on_edge = |&(x, y, _): &(u32, u32, _)| x == 0 || y == 0 || x == right || y == bottom;
    let mut edge: Vec<_> = pixels.enumerate_pixels().filter(is_on_edge).map(|it| it.2.0).collect();
    edge.sort_unstable();
    pixels.pixels().all(|pixel| pixel[3] >= OPAQUE).then(|| Rgba(edge[edge.len() / 2]))
}

fn is_within(tolerance: u8, pixel: &Rgba<u8>, ground: Rgba<u8>) -> bool {
    pixel.0.iter().zip(ground.0).all(|(own, ground)| own.abs_diff(ground) < tolerance)
}

/// The picture with its ground made transparent, unless some of it is already.
pub(crate) fn without_ground(pixels: &RgbaImage) -> RgbaImage {
    let mut pixels = pixels.clone();
    if let Some(ground) = ground_of(&pixels) {
        pixels.pixels_mut().filter(|it| is_within(DISTINCT, it, ground)).for_each(|it| it[3] = 0);
    }
    pixels
}

/// A small mark on a wide, plain ground, as an app's icon is, with most of that ground cut away.
/// `None` for any other picture.
pub(super) fn without_wide_margins(pixels: &RgbaImage) -> Option<RgbaImage> {
    let ground = ground_of(pixels)?;
    let mark = bounds_of(pixels, |pixel| !is_within(PLAIN, pixel, ground))?;
    let share = f64::from(mark.width) * f64::from(mark.height) / pixels.pixels().len() as f64;
    let margin = (KEPT_MARGIN * f64::from(mark.width.max(mark.height))).ceil() as u32;
    let (x, y) = (mark.x.saturating_sub(margin), mark.y.saturating_sub(margin));
    let (width, height) = (mark.x - x + mark.width + margin, mark.y - y + mark.height + margin);
    (share < SMALL_MARK).then(|| cropped(pixels, Rect { x, y, width, height }))
}
