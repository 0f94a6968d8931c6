//! The title and the subtitle.

use retrograde_scenarios::look::Look;

use crate::draw::{Align, Canvas, Face, Inks, Offset, Point, TextStyle};

/// Sets the words at the top of the frame. `grounded` says that the theme's ground is behind them.
pub(crate) fn draw(canvas: &mut Canvas, look: &Look, grounded: bool) {
    let (frame, inks) = (canvas.area(), Inks::of(look.theme));
    let (unit, room) = (frame.size().min_side() / 100.0, 0.86 * frame.width());
    let title = TextStyle::new(5.4 * unit, inks.text).face(Face::Serif);
    let subtitle = TextStyle::new(2.3 * unit, inks.muted);
    let mut baseline = 0.055 * frame.height();
    let mut lines = Vec::new();
    for (words, style) in [(&look.title, title), (&look.subtitle, subtitle)] {
        let style = style.align(Align::Centre);
        for line in words.iter().flat_map(|words| style.wrap(words, room)) {
            let style = if style.face.covers(line) { style } else { style.face(Face::Regular) };
            baseline += style.size;
            lines.push((line, Point::new(frame.center().x, baseline), style.fitted(line, room)));
            baseline += 0.4 * style.size;
        }
    }
    // A clearing in the pegs, which would otherwise read as punctuation.
    for &(line, anchor, style) in lines.iter().filter(|_| grounded) {
        let ground = inks.sky.mix(inks.horizon, anchor.y / frame.height());
        let middle = anchor - Offset::new(0.0, 0.33 * style.size);
        let reach = 2.0 * style.size + 5.0 * unit;
        let steps = (style.width(line) / (0.5 * reach)).ceil() as i32;
        for step in -steps..=steps {
            canvas.glow(middle + Offset::new(0.25 * reach * f64::from(step), 0.0), reach, ground);
        }
    }
    for (line, anchor, style) in lines {
        canvas.text(line, anchor, style);
    }
}
