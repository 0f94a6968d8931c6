//! A heading and the smaller words under it, set to fit a space.

use retrograde_show::look::Look;

use super::style::Style;
use crate::draw::{Align, Canvas, Face, Lettering, Point, Rect, Size};

/// The height of a line, in its type's sizes.
const LEADING: f64 = 1.2;
/// The size of the smaller words, as a share of the heading's.
const SMALLER: f64 = 0.46;
/// Words that are too tall for their space shrink by this factor, up to this many times.
const SHRINKING: f64 = 0.88;
const MOST_SHRINKINGS: i32 = 16;

/// Lines of words, ready to be drawn.
pub(super) struct Words<'a> {
    lines: Vec<(&'a str, Lettering<'a>)>,
    pub size: Size,
}

impl<'a> Words<'a> {
    /// Sets a heading of `size` pixels, the smaller words under it and a remark under those, or as
    /// large as fits `room`.
    pub fn set(
        parts: [Option<&'a str>; 3],
        size: f64,
        room: Size,
        look: &'a Look,
        style: &Style,
    ) -> Self {
        let attempt =
            |step: i32| Self::at_size(parts, size * SHRINKING.powi(step), room, look, style);
        let mut attempts = (0..MOST_SHRINKINGS).map(attempt);
        let fitting = attempts.find(|words| words.size.height <= room.height);
        fitting.unwrap_or_else(|| attempt(MOST_SHRINKINGS))
    }

    fn at_size(
        parts: [Option<&'a str>; 3],
        size: f64,
        room: Size,
        look: &'a Look,
        style: &Style,
    ) -> Self {
        let font = look.font.as_ref().and_then(|font| font.content.as_ref());
        let kinds = [
            (size, style.title, style.inks.text),
            (SMALLER * size, style.subtitle, style.inks.muted),
            (SMALLER * size, Face::Bold, style.inks.warm),
        ];
        let mut words = Self { lines: Vec::new(), size: Size::ZERO };
        for (text, (size, face, colour)) in parts.into_iter().zip(kinds) {
            // Garamond's letters are small for their em.
            let size = if face == Face::Serif && font.is_none() { 1.2 * size } else { size };
            let lettering = Lettering { font, ..Lettering::new(size, colour).face(face) };
            let lines = lettering.wrap_evenly(Look::shown(text.unwrap_or_default()), room.width);
            let lettering = lines.iter().fold(lettering, |it, line| it.fitted(line, room.width));
            for line in lines {
                words.size.width = words.size.width.max(lettering.width(line));
                words.size.height += LEADING * lettering.size;
                words.lines.push((line, lettering));
            }
        }
        words
    }

    /// What it covers when it hangs from the top of `room`.
    pub fn area(&self, room: Rect, align: Align) -> Rect {
        let left = room.x0 + align.share() * (room.width() - self.size.width);
        Rect::from_origin_size((left, room.y0), self.size)
    }

    pub fn draw(&self, canvas: &mut Canvas, room: Rect, align: Align, presence: f64) {
        let mut pen = Point::new(room.x0 + align.share() * room.width(), room.y0);
        for &(line, lettering) in &self.lines {
            let colour = lettering.colour.faded(presence);
            let baseline = (pen.x, pen.y + 0.92 * lettering.size);
            canvas.text(line, baseline, Lettering { colour, align, ..lettering });
            pen.y += LEADING * lettering.size;
        }
    }
}
