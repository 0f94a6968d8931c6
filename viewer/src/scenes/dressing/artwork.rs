//! A user's pictures, at the size at which they are shown.

use retrograde_show::layout::Layout;
use retrograde_show::look::{Bitmap, Look, Place};
use retrograde_show::pixels::{RgbaImage, resized};

use crate::draw::{Image, Rect, Rgba, Size};
use crate::scenes::lost_marks::is_lost;

/// The box that a logo fits, and its distance from the frame's side, in hundredths of the frame's
/// shorter side.
const LOGO_BOX: Size = Size::new(18.0, 9.0);
const LOGO_MARGIN: f64 = 4.0;

/// How far the channels of a mark may vary, out of 255, for it to be of one colour.
const ONE_COLOUR: u8 = 40;

/// The pixels of a picture that is scaled to fill `size`, and cropped evenly to its shape.
pub(in crate::scenes) fn scaled(picture: &Bitmap, size: Size) -> impl Fn(usize, usize) -> [u8; 4] {
    let (width, height) = picture.size();
    let scale = (size.width / f64::from(width)).max(size.height / f64::from(height));
    let kept = |side: f64, whole: u32| ((side / scale).round() as u32).clamp(1, whole);
    let (columns, rows) = (kept(size.width, width), kept(size.height, height));
    let (left, top) = ((width - columns) / 2, (height - rows) / 2);
    let (pixels, _) = picture.pixels().as_chunks::<4>();
    let cropped = RgbaImage::from_fn(columns, rows, |x, y| {
        pixels[(top + y) as usize * width as usize + (left + x) as usize].into()
    });
    let (width, height) = ((size.width as u32).max(1), (size.height as u32).max(1));
    let fitted = match scale > 1.0 {
        // Averaging areas would enlarge each pixel into a block.
        true => image::imageops::resize(&cropped, width, height, image::imageops::Triangle),
        false => resized(&cropped, width, height),
    };
    move |x, y| fitted[(x as u32, y as u32)].0
}

/// A logo of `size`, premultiplied. A mark of one colour that would not show on the `ground` behind
/// it is drawn in `ink`.
pub(super) fn logo_image(logo: &Bitmap, size: Size, ground: Rgba, ink: Rgba) -> Image {
    let is_lost = only_colour(logo).is_some_and(|colour| is_lost(colour, ground));
    let ink = is_lost.then(|| ink.0.map(|it| (255.0 * it) as u8));
    let pixel = scaled(logo, size);
    Image::from_fn(size.width as usize, size.height as usize, |x, y| {
        let own = pixel(x, y);
        let [red, green, blue, _] = ink.unwrap_or(own);
        Image::premultiplied([red, green, blue, own[3]])
    })
}

/// The colour of a mark that has only one, on a transparent ground.
fn only_colour(logo: &Bitmap) -> Option<Rgba> {
    let (pixels, _) = logo.pixels().as_chunks::<4>();
    // The colours of soft edges are too coarsely rounded to be judged.
    let is_solid = |pixel: &&[u8; 4]| pixel[3] > u8::MAX / 2;
    let &[red, green, blue, _] = pixels.iter().find(is_solid)?;
    let is_same =
        |it: &[u8; 4]| it.iter().zip([red, green, blue]).all(|(a, b)| a.abs_diff(b) <= ONE_COLOUR);
    let is_mark =
        !pixels.iter().all(|it| is_solid(&it)) && pixels.iter().filter(is_solid).all(is_same);
    is_mark.then(|| Rgba::opaque([red, green, blue]))
}

/// The largest whole size of a logo that fits `room`.
pub(super) fn fitted(logo: &Bitmap, room: Size) -> Size {
    let own = Size::new(logo.size().0.into(), logo.size().1.into());
    let scale = (room.width / own.width).min(room.height / own.height);
    (own * scale).round().max(Size::new(1.0, 1.0))
}

/// Where the logo stands in a frame, if there is one.
pub(crate) fn logo_area(look: &Look, frame: Size) -> Option<Rect> {
    let unit = frame.min_side() / 100.0;
    let size = fitted(look.logo.as_ref()?.content.as_ref()?, LOGO_BOX * unit * look.logo_size);
    let free = if look.title_place == Some(Place::Right) { Place::Left } else { Place::Right };
    let left = match look.logo_place.unwrap_or(free) {
        Place::Left => LOGO_MARGIN * unit,
        Place::Centre => 0.5 * (frame.width - size.width),
        _ => frame.width - LOGO_MARGIN * unit - size.width,
    };
    let top = Layout::new((frame.width, frame.height), 0, false).words_top;
    Some(Rect::from_origin_size((left.round(), top.round()), size))
}
