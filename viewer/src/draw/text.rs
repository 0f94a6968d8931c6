//! Lines of text, as images that both painters paint.
//!
//! The same few lines are set on every frame, so each thread keeps those that it has lately shaped
//! and inked.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use retrograde_show::text::{Font, Line, Typeface, unbreakable_pieces};

use super::{Face, Image, Offset, Point, Rect, Rgba};

/// The lines that a thread keeps, and the sizes that it keeps of each, before it starts afresh.
const MOST_LINES: usize = 1024;
const MOST_SIZES: usize = 4;
/// Larger type is inked at this size and stretched, so that zooming cannot fill the memory.
const LARGEST_INKED: f64 = 640.0;
/// The widest image of a line, in pixels. Any graphics card takes a texture of this size.
const WIDEST_INKED: f64 = 8000.0;

/// Which part of a line of text stands at its anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of a line that lies before its anchor.
    pub fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// How a line of text is set. A user's own font, if there is one, is tried before the face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering<'a> {
    /// The height of the em, in pixels.
    pub size: f64,
    pub colour: Rgba,
    pub face: Face,
    pub font: Option<&'a Font>,
    pub align: Align,
    /// Whether it may stand between pixels. Words that move should, and others are crisper if not.
    pub glides: bool,
}

/// Lettering in a built-in face.
pub(crate) type TextStyle = Lettering<'static>;

impl Lettering<'_> {
    /// Regular type that starts at its anchor.
    pub fn new(size: f64, colour: Rgba) -> Self {
        Self { size, colour, face: Face::Regular, font: None, align: Align::Left, glides: false }
    }

    pub fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn gliding(self) -> Self {
        Self { glides: true, ..self }
    }

    /// The width of `text` in pixels.
    pub fn width(&self, text: &str) -> f64 {
        self.shaped(text).line.width * self.size
    }

    /// Breaks `text` into lines, at its own line ends and by Unicode's rules, to fit `room` where it can.
    pub fn wrap<'t>(&self, text: &'t str, room: f64) -> Vec<&'t str> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut start, mut end, mut width) = (0, 0, 0.0);
            for word in unbreakable_pieces(paragraph) {
                if end > start && width + self.width(word.trim_end()) > room {
                    lines.push(paragraph[start..end].trim_end());
                    (start, width) = (end, 0.0);
                }
                end += word.len();
                width += self.width(word);
            }
            lines.push(paragraph[start..].trim_end());
        }
        lines
    }

    /// As [`Self::wrap`], with the lines as even in length as their number allows, so that no word
    /// is left alone on the last.
    pub fn wrap_evenly<'t>(&self, text: &'t str, room: f64) -> Vec<&'t str> {
        const HALVINGS: u32 = 5;
        let mut lines = self.wrap(text, room);
        if lines.len() > text.lines().count() {
            let (mut tight, mut ample) = (0.5 * room, room);
            for _ in 0..HALVINGS {
                let narrower = self.wrap(text, tight.midpoint(ample));
                match narrower.len() <= lines.len() {
                    true => (lines, ample) = (narrower, tight.midpoint(ample)),
                    false => tight = tight.midpoint(ample),
                }
            }
        }
        lines
    }

    /// The same style, made smaller if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// The ink of `text`, and where it lies if its baseline begins at `start`.
    pub(super) fn inked(&self, text: &str, start: Point) -> Option<(Rect, Ink)> {
        let shaped = self.shaped(text);
        let wanted = if self.glides { (1.2 * self.size).ceil() } else { self.size };
        let size = wanted.min(LARGEST_INKED).min(WIDEST_INKED / shaped.line.width);
        let mut inks = shaped.inks.borrow_mut();
        if inks.iter().all(|ink| ink.size != size) {
            inks.truncate(MOST_SIZES - 1);
            inks.insert(0, Ink::of(&shaped.line, size)?);
        }
        let ink @ Ink { corner, image, .. } = inks.iter().find(|ink| ink.size == size)?;
        let (start, stretch) = (if self.glides { start } else { start.round() }, self.size / size);
        let sides = Offset::new(image.width() as f64, image.height() as f64) * stretch;
        Some((Rect::from_origin_size(start + *corner * stretch, sides.to_size()), ink.clone()))
    }

    fn shaped(&self, text: &str) -> Rc<Shaped> {
        thread_local!(static KEPT: RefCell<HashMap<String, Vec<Rc<Shaped>>>> = RefCell::default());
        KEPT.with_borrow_mut(|kept| {
            let is_mine = |it: &&Rc<Shaped>| (it.face, it.font.as_ref()) == (self.face, self.font);
            if let Some(shaped) = kept.get(text).and_then(|all| all.iter().find(is_mine)) {
                return Rc::clone(shaped);
            }
            if kept.len() >= MOST_LINES {
                kept.clear();
            }
            let shaped = Rc::new(Shaped {
                face: self.face,
                font: self.font.cloned(),
                line: Typeface::new(self.face).led_by(self.font).shape(text),
                inks: RefCell::default(),
            });
            let all = kept.entry(text.into()).or_default();
            all.retain(|other| other.font.is_none() || other.font == shaped.font);
            all.push(Rc::clone(&shaped));
            shaped
        })
    }
}

struct Shaped {
    face: Face,
    font: Option<Font>,
    line: Line,
    inks: RefCell<Vec<Ink>>,
}

/// A line at one size.
#[derive(Clone)]
pub(super) struct Ink {
    size: f64,
    /// From the start of the baseline to the image's upper left.
    corner: Offset,
    /// Its letters, in white.
    pub image: Image,
    /// Its emoji, in their own colours, if it has any.
    pub colours: Option<Image>,
}

impl Ink {
    /// The image has a clear border, so that it can be laid between pixels.
    fn of(line: &Line, size: f64) -> Option<Self> {
        let cover = Some(line.coverage(size, (0.0, 0.0))).filter(|it| !it.alpha.is_empty())?;
        let bordered = |pixel: &dyn Fn(usize) -> [u8; 4]| {
            Image::from_fn(cover.width + 2, cover.height + 2, |x, y| {
                let is_inside = (1..=cover.width).contains(&x) && (1..=cover.height).contains(&y);
                if is_inside { pixel((y - 1) * cover.width + x - 1) } else { [0; 4] }
            })
        };
        let image = bordered(&|index| [cover.alpha[index]; 4]);
        let colours = (!cover.colours.is_empty())
            .then(|| bordered(&|index| Image::premultiplied(cover.colours[index])));
        let corner = Offset::new(f64::from(cover.left) - 1.0, f64::from(cover.top) - 1.0);
        Some(Self { size, corner, image, colours })
    }
}
