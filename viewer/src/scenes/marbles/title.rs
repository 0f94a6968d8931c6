//! The title, the subtitle and captions.

use retrograde_core::Finish;

use super::Moment;
use crate::draw::{Align, Canvas, Face, Inks, Point, Rect, TextStyle};

/// The height of a line, in its type's sizes.
const LEADING: f64 = 1.32;

impl Moment<'_> {
    /// Sets the words beside a narrow scene, or over the top of a wide one. They give way to a
    /// close-up. `grounded` says that the theme's ground is behind the scene.
    pub fn draw_title(&self, canvas: &mut Canvas, grounded: bool) {
        let (frame, framing) = (canvas.area(), &self.stage.framing);
        let presence = (1.0 - 3.0 * framing.closeness(self.time)).max(0.0);
        let unit = frame.size().min_side() / 100.0;
        let (lines, mut pen) = if let Some(column) = framing.title_column(frame.size()) {
            let lines = self.lines([7.6 * unit, 3.0 * unit], Align::Left, 0.74 * column.width());
            let top = 0.46 * frame.height() - 0.5 * height(&lines);
            (lines, Point::new(0.17 * column.width(), top))
        } else {
            let lines = self.lines([5.2 * unit, 2.3 * unit], Align::Centre, 0.86 * frame.width());
            let top = 0.035 * frame.height();
            if grounded && !lines.is_empty() {
                self.draw_veil(canvas, top + height(&lines), 9.0 * unit, presence);
            }
            (lines, Point::new(frame.center().x, top))
        };
        for (line, style) in lines {
            let colour = style.colour.faded(presence);
            canvas.text(line, (pen.x, pen.y + style.size), TextStyle { colour, ..style });
            pen.y += LEADING * style.size;
        }
    }

    /// Says that a swarm has been turned round, for a while after it has.
    pub(super) fn draw_turn(&self, canvas: &mut Canvas) {
        /// The most seconds for which it is said.
        const SAID_FOR: f64 = 1.5;
        let Finish::Swarm { turn } = self.take.finish else { return };
        let left = (1.0 - (self.time - turn) / SAID_FOR.min(turn)).max(0.0);
        let middle = self.view.at(self.stage.framing.scene.center().x, 0.0).x;
        if self.time >= turn {
            let middle = Point::new(middle, 0.94 * canvas.area().height());
            caption(canvas, "⇄ every velocity reversed", |_| middle, &self.inks(), 4.0 * left);
        }
    }

    /// The title's lines and then the subtitle's, at these two sizes, each within `room` pixels.
    fn lines(&self, [large, small]: [f64; 2], align: Align, room: f64) -> Vec<(&str, TextStyle)> {
        let inks = self.inks();
        let title = (&self.look.title, TextStyle::new(large, inks.text).face(Face::Serif));
        let subtitle = (&self.look.subtitle, TextStyle::new(small, inks.muted));
        let mut lines = Vec::new();
        for (words, style) in [title, subtitle] {
            let Some(words) = words else { continue };
            let face = if style.face.covers(words) { style.face } else { Face::Regular };
            let style = style.face(face).align(align);
            let wrapped = style.wrap(words, room);
            let style = wrapped.iter().fold(style, |style, line| style.fitted(line, room));
            lines.extend(wrapped.into_iter().map(|line| (line, style)));
        }
        lines
    }

    /// Dims the top of the scene down to `foot`, so that marbles pass behind the words.
    fn draw_veil(&self, canvas: &mut Canvas, foot: f64, fringe: f64, presence: f64) {
        let (frame, inks) = (canvas.area(), self.inks());
        let ground = |y: f64, cover: f64| {
            inks.sky
                .mix(inks.horizon, y / frame.height())
                .faded(cover * presence * inks.glow.ceil())
        };
        let (foot, hem) = ((foot - 0.15 * fringe).round(), (foot + fringe).round());
        canvas.slab(Rect { y1: foot, ..frame }, 0.0, ground(0.0, 0.9), ground(foot, 0.74));
        canvas.slab(Rect { y0: foot, y1: hem, ..frame }, 0.0, ground(foot, 0.74), ground(hem, 0.0));
    }
}

/// A few words on a pill. `place` gives its middle, from its width.
pub(super) fn caption(
    canvas: &mut Canvas,
    words: &str,
    place: impl Fn(f64) -> Point,
    inks: &Inks,
    presence: f64,
) {
    let unit = canvas.area().size().min_side() / 100.0;
    let style = TextStyle::new(2.2 * unit, inks.text.faded(presence)).align(Align::Centre);
    let width = style.width(words) + 3.0 * unit;
    let middle = place(width);
    let pill = Rect::from_center_size(middle, (width, 3.8 * unit));
    canvas.rounded(pill, 2.0 * unit, inks.panel.faded(presence));
    canvas.text(words, (middle.x, middle.y + 0.32 * style.size), style);
}

fn height(lines: &[(&str, TextStyle)]) -> f64 {
    lines.iter().map(|(_, style)| LEADING * style.size).sum()
}
