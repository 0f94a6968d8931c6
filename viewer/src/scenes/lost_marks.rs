//! Marks that would not show on the ground behind them, such as a black icon on a dark theme.

use retrograde_show::look::Bitmap;

use super::style::Style;
use crate::draw::{Image, Rgba};

/// A mark is lost on its ground if its luma differs by less than the first of these, and no channel
/// by more than the second.
const LEAST_CONTRAST: f64 = 0.2;
const SAME_HUE: f32 = 0.45;

/// How far the channels of a black, a grey or a white differ, out of 255.
const COLOURLESS: u8 = 16;

/// Whether a mark of this colour would not show on this ground.
pub(super) fn is_lost(colour: Rgba, ground: Rgba) -> bool {
    let is_near = |part: usize| (colour.0[part] - ground.0[part]).abs() < SAME_HUE;
    (colour.luma() - ground.luma()).abs() < LEAST_CONTRAST && (0..3).all(is_near)
}

/// A picture, premultiplied, in which each separate mark that would be wholly lost on the ground can
/// be seen. A black or white one takes the theme's ink, and a coloured one keeps its hue. A mark
/// of which any part shows stays as it was drawn.
pub(super) fn made_legible(picture: &Bitmap, style: &Style) -> Image {
    let (width, height) = (picture.size().0 as usize, picture.size().1 as usize);
    let mut pixels = picture.pixels().as_chunks::<4>().0.to_vec();
    let mut is_seen: Vec<bool> = pixels.iter().map(|pixel| pixel[3] == 0).collect();
    for start in 0..pixels.len() {
        if is_seen[start] {
            continue;
        }
        let mark = mark_at(start, width, &mut is_seen);
        // The colours of soft edges are too coarsely rounded to be judged.
        let solid = || mark.iter().map(|&at| pixels[at]).filter(|pixel| pixel[3] > u8::MAX / 2);
        let colour = |[red, green, blue, _]: [u8; 4]| Rgba::opaque([red, green, blue]);
        if solid().next().is_none() || !solid().all(|it| is_lost(colour(it), style.inks.horizon)) {
            continue;
        }
        let is_colourless = solid().all(|[red, green, blue, _]| {
            red.max(green).max(blue) - red.min(green).min(blue) <= COLOURLESS
        });
        for at in mark {
            let shown =
                if is_colourless { style.inks.text } else { style.legible(colour(pixels[at])) };
            let [red, green, blue, _] = shown.0.map(|part| (255.0 * part) as u8);
            pixels[at] = [red, green, blue, pixels[at][3]];
        }
    }
    Image::from_fn(width, height, |x, y| Image::premultiplied(pixels[y * width + x]))
}

/// The pixels that are joined to the one at `start` and are not yet seen. They are then.
fn mark_at(start: usize, width: usize, is_seen: &mut [bool]) -> Vec<usize> {
    let (mut mark, mut done) = (vec![start], 0);
    is_seen[start] = true;
    while let Some(&at) = mark.get(done) {
        let column = at % width;
        let beside = [(column > 0).then(|| at - 1), (column + 1 < width).then_some(at + 1)];
        for next in beside.into_iter().chain([at.checked_sub(width), Some(at + width)]).flatten() {
            if is_seen.get(next) == Some(&false) {
                is_seen[next] = true;
                mark.push(next);
            }
        }
        done += 1;
    }
    mark
}
