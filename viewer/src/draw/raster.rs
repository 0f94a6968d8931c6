//! Paints a canvas into memory with `vello_cpu`.

use std::sync::{Arc, LazyLock};

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{BezPath, Circle, PathEl, Shape as _, Stroke};
use vello_cpu::peniko::{Blob, FontData, Gradient};
use vello_cpu::{Glyph, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::stamp::Pixels;
use crate::draw::{Canvas, Face, Point, Rect, Rgba, Shape, Size};

/// The longest side of a frame, in pixels: twice that of 8K.
const LONGEST_SIDE: f64 = 16_384.0;
/// How far a drawn curve may stray from the true one, in pixels.
const FLATNESS: f64 = 0.05;

static FONTS: LazyLock<[FontData; 4]> =
    LazyLock::new(|| Face::ALL.map(|face| FontData::new(Blob::new(Arc::new(face.file())), 0)));

/// A painter for frames of one size.
pub(crate) struct Raster {
    context: RenderContext,
    resources: Resources,
    /// Whether the context holds shapes that are not yet in the pixels.
    pending: bool,
}

impl Raster {
    pub fn new(width: u16, height: u16) -> Self {
        let context = RenderContext::new(width, height);
        Self { context, resources: Resources::new(), pending: false }
    }

    /// Paints `canvas` over what `pixmap` already holds.
    pub fn paint(&mut self, canvas: &Canvas, pixmap: &mut Pixmap) {
        for shape in canvas.shapes() {
            match *shape {
                Shape::Ball { centre, radius, colour, gloss } => {
                    self.settle(pixmap).ball(centre, radius, colour, gloss);
                }
                Shape::Glow { centre, radii, colour } => {
                    self.settle(pixmap).glow(centre, radii, colour);
                }
                Shape::Streak { from, to, colour } => self.settle(pixmap).streak(from, to, colour),
                Shape::Slab { area, corner, top, bottom } => self.slab(area, corner, top, bottom),
                Shape::Disc { centre, radius, colour } => {
                    self.brush(colour).fill_path(&Circle::new(centre, radius).to_path(FLATNESS));
                }
                Shape::Ring { centre, radius, width, colour } => {
                    self.stroke(&Circle::new(centre, radius).to_path(FLATNESS), width, colour);
                }
                Shape::Path { ref points, width, colour } => {
                    self.stroke(&through(points), width, colour);
                }
                Shape::Polygon { ref points, colour } => {
                    self.brush(colour).fill_path(&through(points));
                }
                Shape::Text { ref text, start, size, face, colour } => {
                    self.text(text, start, size, face, colour);
                }
            }
        }
        self.settle(pixmap);
    }

    /// Renders whatever is pending, and lends out the pixels.
    fn settle<'a>(&mut self, pixmap: &'a mut Pixmap) -> Pixels<'a> {
        if std::mem::take(&mut self.pending) {
            let over = RasterizerSettings { target_init: TargetInit::SrcOver, ..<_>::default() };
            self.context.flush();
            self.context.render_with(&mut *pixmap, &mut self.resources, over);
            self.context.reset();
        }
        Pixels {
            level: self.context.render_settings().level,
            width: pixmap.width().into(),
            bytes: pixmap.data_as_u8_slice_mut(),
        }
    }

    fn brush(&mut self, colour: Rgba) -> &mut RenderContext {
        self.pending = true;
        self.context.set_paint(srgb(colour));
        &mut self.context
    }

    fn stroke(&mut self, path: &BezPath, width: f64, colour: Rgba) {
        let context = self.brush(colour);
        context.set_stroke(Stroke::new(width));
        context.stroke_path(path);
    }

    fn slab(&mut self, area: Rect, corner: f64, top: Rgba, bottom: Rgba) {
        let context = self.brush(top);
        if top != bottom {
            let downwards = Gradient::new_linear((0.0, area.y0), (0.0, area.y1));
            context.set_paint(downwards.with_stops([srgb(top), srgb(bottom)]));
        }
        if corner > 0.0 {
            context.fill_path(&area.to_rounded_rect(corner).to_path(FLATNESS));
        } else {
            context.fill_rect(&area);
        }
    }

    fn text(&mut self, text: &str, start: Point, size: f64, face: Face, colour: Rgba) {
        let glyphs = text.chars().scan(start.x, move |pen, letter| {
            let (glyph, advance) = face.glyph(letter);
            let x = std::mem::replace(pen, *pen + advance * size);
            Some(Glyph { id: glyph.to_u32(), x: x as f32, y: start.y as f32 })
        });
        self.brush(colour);
        let run = self.context.glyph_run(&mut self.resources, &FONTS[face as usize]);
        // The one failure is a glyph with no outline to draw, which leaves a gap.
        let _ = run.font_size(size as f32).hint(false).fill_glyphs(glyphs);
    }
}

fn srgb(colour: Rgba) -> AlphaColor<Srgb> {
    AlphaColor::new(colour.0)
}

fn through(points: &[Point]) -> BezPath {
    let start = points.iter().take(1).map(|&point| PathEl::MoveTo(point));
    start.chain(points.iter().skip(1).map(|&point| PathEl::LineTo(point))).collect()
}

/// Paints a canvas on clear pixels.
pub(crate) fn rasterise(canvas: &Canvas) -> Pixmap {
    let mut pixmap = blank(canvas.area().size());
    Raster::new(pixmap.width(), pixmap.height()).paint(canvas, &mut pixmap);
    pixmap
}

/// Clear pixels.
pub(crate) fn blank(size: Size) -> Pixmap {
    let [width, height] =
        [size.width, size.height].map(|side| side.clamp(1.0, LONGEST_SIDE) as u16);
    Pixmap::new(width, height)
}
