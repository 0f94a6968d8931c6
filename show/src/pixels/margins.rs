//! The part of a picture that has something in it.

use image::math::Rect;
use image::{Rgba, RgbaImage};

use super::svg::Drawing;
use super::svg::usvg::NonZeroRect;

/// The alpha under which a pixel cannot be told from a clear one. Soft shadows end in such pixels.
const FAINTEST: u8 = 4;

/// The longer side at which a drawing is searched for its ink, in pixels.
const SEARCHED_SIDE: u32 = 512;

pub(super) fn is_inked(pixel: &Rgba<u8>) -> bool {
    pixel[3] >= FAINTEST
}

/// The least rectangle that holds every pixel that `counts`, if any does.
pub fn bounds_of(pixels: &RgbaImage, counts: impl Fn(&Rgba<u8>) -> bool) -> Option<Rect> {
    let (all, _) = pixels.as_raw().as_chunks::<4>();
    let counts = |pixel: &[u8; 4]| counts(&Rgba(*pixel));
    let span = |(y, row): (u32, &[[u8; 4]])| {
        Some([row.iter().position(counts)? as u32, y, row.iter().rposition(counts)? as u32, y])
    };
    let [left, top, right, bottom] = (0..)
        .zip(all.chunks(pixels.width().max(1) as usize))
        .filter_map(span)
        .reduce(|all, one| [all[0].min(one[0]), all[1], all[2].max(one[2]), one[3]])?;
    Some(Rect { x: left, y: top, width: right - left + 1, height: bottom - top + 1 })
}

/// The part of a picture that lies within `area`.
pub fn cropped(pixels: &RgbaImage, area: Rect) -> RgbaImage {
    let (x, y) = (area.x.min(pixels.width()), area.y.min(pixels.height()));
    let (width, height) =
        (area.width.min(pixels.width() - x), area.height.min(pixels.height() - y));
    let row = |row: u32| {
        let start = 4 * (row as usize * pixels.width() as usize + x as usize);
        &pixels.as_raw()[start..start + 4 * width as usize]
    };
    let rows: Vec<_> = (y..y + height).map(row).collect();
    RgbaImage::from_raw(width, height, rows.concat()).unwrap_or_default()
}

/// The part of a drawing's page that has ink. Its shapes' own bounds will not do, since they
/// include what is clipped or unpainted.
pub(super) fn inked_area(drawing: &Drawing) -> Option<NonZeroRect> {
    let page = drawing.page();
    let pixels = drawing.render(page, SEARCHED_SIDE)?;
    let Rect { x, y, width, height } = bounds_of(&pixels, |pixel| pixel[3] > 0)?;
    let across = |columns: u32| columns as f32 / pixels.width() as f32 * page.width();
    let down = |rows: u32| rows as f32 / pixels.height() as f32 * page.height();
    NonZeroRect::from_xywh(across(x), down(y), across(width), down(height))
}
