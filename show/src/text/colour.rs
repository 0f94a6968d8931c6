//! Emoji and other glyphs that have colours of their own.
//!
//! Fonts store these in five ways, and `resvg` draws them all. So the words are given to it as a
//! drawing, with no fill, in which only the colour glyphs show.

use std::ops::Range;
use std::sync::Arc;

use ab_glyph_rasterizer::{Point, point};
use image::{RgbaImage, imageops};
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::{Font, SvgFonts, escaped};

/// How far a glyph may reach above the baseline, below it, and beyond its ends, in ems.
const ABOVE: f32 = 1.25;
const BELOW: f32 = 0.5;
const BESIDE: f32 = 0.25;

/// The pixels along an em of an emoji that is stored as a picture. Smaller type is drawn at about
/// this size and then averaged, since sampling such a picture sparsely would speckle it.
const STORED_EM: f32 = 128.0;

/// The most pixels that are drawn for averaging.
const MOST_AVERAGED: f32 = 4e6;

/// The colour glyphs of a part of a line that is in one font.
#[derive(Clone, Debug)]
pub(super) struct ColourGlyphs {
    /// With `STORED_EM` units to the em, from the start of its own baseline.
    drawing: Arc<Tree>,
    /// Where it lies along the line, in ems.
    span: Range<f64>,
}

impl ColourGlyphs {
    pub fn of(text: &str, font: &Font, weight: u16, span: Range<f64>) -> Option<Self> {
        let svg = format!(
            r#"<svg width="1" height="1"><text xml:space="preserve" fill="none" font-size="{STORED_EM}"
            font-weight="{weight}" style="font-optical-sizing:none">{}</text></svg>"#,
            escaped(text)
        );
        let resolvers = Resolvers { font: &SvgFonts::forcing(font), ..Resolvers::default() };
        let drawing = Tree::from_str(&svg, &Options::default(), &resolvers).ok()?.into();
        Some(Self { drawing, span })
    }

    /// Two opposite corners of a box that holds them, in ems.
    pub fn corners(&self) -> [Point; 2] {
        [
            point(self.span.start as f32 - BESIDE, -ABOVE),
            point(self.span.end as f32 + BESIDE, BELOW),
        ]
    }
}

/// The pixels of a line's colour glyphs, with straight alpha, if it has any. The line has `size`
/// pixels to the em, and starts at the pixel `origin`.
pub(super) fn paint(
    parts: &[ColourGlyphs],
    (width, height): (usize, usize),
    size: f32,
    origin: Point,
) -> Option<Vec<[u8; 4]>> {
    parts.first()?;
    let affordable = (MOST_AVERAGED / (width * height) as f32).sqrt();
    let zoom = (STORED_EM / size).min(affordable).floor().max(1.0);
    let (width, height) = (width as u32, height as u32);
    let mut large = Pixmap::new(width * zoom as u32, height * zoom as u32)?;
    for ColourGlyphs { drawing, span } in parts {
        let place = Transform::from_scale(size / STORED_EM, size / STORED_EM)
            .post_translate(origin.x + span.start as f32 * size, origin.y)
            .post_scale(zoom, zoom);
        resvg::render(drawing, place, &mut large.as_mut());
    }
    let large = RgbaImage::from_raw(large.width(), large.height(), large.take())?;
    let averaged = imageops::thumbnail(&large, width, height).into_raw();
    let pixels = Pixmap::from_vec(averaged, IntSize::from_wh(width, height)?)?.take_demultiplied();
    Some(pixels.as_chunks().0.to_vec())
}
