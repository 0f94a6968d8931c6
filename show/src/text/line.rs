//! A shaped line, and the pixels that it covers.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use harfrust::{Buffer, Direction, GlyphId, ShapeOptions, ShaperFont};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};

use super::Font;
use super::colour::{self, ColourGlyphs};

/// The most pixels in a [`Coverage`]: a frame of 8K.
const MOST_PIXELS: f32 = 8192.0 * 4096.0;

/// One line of shaped text. Lengths are in ems, from the start of the baseline, with y down.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// How far the line moves the pen.
    pub width: f64,
    /// The letters that no font has, each once. They are drawn as boxes.
    pub missing: Vec<char>,
    /// The outlines, as cubic Bézier curves.
    curves: Vec<[Point; 4]>,
    /// The glyphs that have colours of their own, and so are not among the outlines.
    coloured: Vec<ColourGlyphs>,
}

/// How much of each pixel a line's ink covers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The first column, counted from the start of the line.
    pub left: i32,
    /// The first row, counted down from the baseline, and so mostly negative.
    pub top: i32,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Rows from the top, from 0 for bare to 255 for covered.
    pub alpha: Vec<u8>,
    /// The same rows for emoji and other colour glyphs, in sRGB with straight alpha. It is empty if
    /// the line has none.
    pub colours: Vec<[u8; 4]>,
}

impl Line {
    /// Draws the line at `size` pixels to the em, moved right and down by `shift` pixels. The result
    /// is empty if there is no ink, or more of it than an 8K frame holds.
    pub fn coverage(&self, size: f64, shift: (f64, f64)) -> Coverage {
        let (size, shift) = (size as f32, point(shift.0 as f32, shift.1 as f32));
        let pixel = |at: Point| point(at.x * size + shift.x, at.y * size + shift.y);
        let (mut low, mut high) = (point(f32::MAX, f32::MAX), point(f32::MIN, f32::MIN));
        let corners = self.coloured.iter().flat_map(ColourGlyphs::corners);
        for at in self.curves.as_flattened().iter().copied().chain(corners).map(pixel) {
            low = point(low.x.min(at.x.floor()), low.y.min(at.y.floor()));
            high = point(high.x.max(at.x.floor() + 1.0), high.y.max(at.y.floor() + 1.0));
        }
        let (width, height) = (high.x - low.x, high.y - low.y);
        if !(width > 0.0 && width * height <= MOST_PIXELS) {
            return Coverage::default();
        }
        let (width, height) = (width as usize, height as usize);
        let mut rasterizer = Rasterizer::new(width, height);
        for curve in &self.curves {
            let [from, lead, trail, to] =
                curve.map(pixel).map(|at| point(at.x - low.x, at.y - low.y));
            rasterizer.draw_cubic(from, lead, trail, to);
        }
        let mut alpha = vec![0; width * height];
        rasterizer.for_each_pixel(|index, cover| alpha[index] = (255.0 * cover + 0.5) as u8);
        let origin = point(shift.x - low.x, shift.y - low.y);
        let colours =
            colour::paint(&self.coloured, (width, height), size, origin).unwrap_or_default();
        Coverage { left: low.x as i32, top: low.y as i32, width, height, alpha, colours }
    }

    /// Shapes text of one script and direction, and adds it on the right.
    pub(super) fn append(&mut self, text: &str, source: &Font, weight: u16, is_backwards: bool) {
        let (font, start, mut has_colour) = (&source.at_weight(weight), self.width, false);
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(match is_backwards {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new()).is_err() {
            return self.report_missing(text.chars());
        }
        let (outlines, scale) = (font.outline_glyphs(), f32::from(font.units_per_em()).recip());
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if glyph.glyph_id == 0 {
                let rest = text.get(glyph.cluster as usize..).unwrap_or_default();
                let is_absent = |letter: &char| font.charmap().map_unicode(*letter).is_none();
                self.report_missing(rest.chars().find(is_absent));
            }
            let x = self.width as f32 + place.x_offset as f32 * scale;
            let origin = point(x, -place.y_offset as f32 * scale);
            let mut pen =
                Pen { curves: &mut self.curves, origin, scale, start: origin, at: origin };
            let glyph = GlyphId::new(glyph.glyph_id);
            if source.is_coloured(glyph) {
                has_colour = true;
            } else if let Some(outline) = outlines.get(glyph) {
                // A damaged glyph is drawn as far as it can be read.
                let _ = outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen);
                pen.close();
            }
            self.width += f64::from(place.x_advance as f32 * scale);
        }
        if has_colour {
            self.coloured.extend(ColourGlyphs::of(text, source, weight, start..self.width));
        }
    }

    fn report_missing(&mut self, letters: impl IntoIterator<Item = char>) {
        for letter in letters {
            if !self.missing.contains(&letter) {
                self.missing.push(letter);
            }
        }
    }
}

/// Takes one glyph's outline in font units, and keeps it in the line's.
struct Pen<'a> {
    curves: &'a mut Vec<[Point; 4]>,
    origin: Point,
    scale: f32,
    start: Point,
    at: Point,
}

impl Pen<'_> {
    fn place(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }

    fn curve(&mut self, lead: Point, trail: Point, to: Point) {
        self.curves.push([std::mem::replace(&mut self.at, to), lead, trail, to]);
    }
}

impl PathSink for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.place(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.curve(self.at, to, to);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (self.place(control_x, control_y), self.place(x, y));
        let raised =
            |end: Point| point((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0);
        self.curve(raised(self.at), raised(to), to);
    }

    fn curve_to(&mut self, lead_x: f32, lead_y: f32, trail_x: f32, trail_y: f32, x: f32, y: f32) {
        self.curve(self.place(lead_x, lead_y), self.place(trail_x, trail_y), self.place(x, y));
    }

    fn close(&mut self) {
        if self.at != self.start {
            self.curve(self.at, self.start, self.start);
        }
    }
}
