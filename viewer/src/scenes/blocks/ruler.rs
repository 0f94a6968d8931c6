//! A scale of distance from the wall, which zooms smoothly through any number of decades.

use super::words;
use crate::draw::{Align, Canvas, Inks, Point, TextStyle};

/// Marks hung below a line.
pub(super) struct Ruler {
    /// Where distance zero is.
    pub origin: Point,
    /// The length in pixels.
    pub length: f64,
    /// Pixels for each unit of distance.
    pub scale: f64,
}

impl Ruler {
    /// Marks stand at tenths of each power of ten, and fade as they crowd together.
    pub fn draw(&self, canvas: &mut Canvas, inks: &Inks, unit: f64) {
        let finest = (0.5 * unit / self.scale).log10().ceil();
        for decade in [finest, finest + 1.0, finest + 2.0] {
            let step = 10f64.powf(decade);
            let spacing = step * self.scale;
            let strength = |least: f64| (spacing / (least * unit) - 1.0).clamp(0.0, 1.0);
            let marks =
                (1..).take_while(|&mark| f64::from(mark) * spacing <= self.length && spacing > 1.0);
            for mark in marks.filter(|mark| mark % 10 != 0) {
                let at = Point::new(self.origin.x + f64::from(mark) * spacing, self.origin.y);
                let drop = (0.4 + 0.4 * strength(4.0)) * unit;
                canvas.line(
                    at,
                    (at.x, at.y + drop),
                    0.12 * unit,
                    inks.muted.faded(0.6 * strength(0.5)),
                );
                let style = TextStyle::new(1.2 * unit, inks.muted.faded(strength(6.0)))
                    .align(Align::Centre);
                canvas.text(
                    &words::figure(f64::from(mark) * step, 3),
                    (at.x, at.y + 2.3 * unit),
                    style,
                );
            }
        }
    }
}
