//! The title, the subtitle and captions.

use retrograde_core::Finish;

use super::moment::Moment;
use crate::draw::{Align, Canvas, Face, Inks, Point, Rect, TextStyle};
use crate::scenes::curves::eased;
use crate::scenes::style::Ground;
use crate::scenes::words::Words;

/// The size of a title along the top and of one in a column, in hundredths of the shorter side.
const TITLE_SIZE: f64 = 5.4;
const COLUMN_SIZE: f64 = 7.4;
/// A title that a moving camera would bring something under is gone by this much zoom.
const GONE_AT_ZOOM: f64 = 1.08;

impl Moment<'_> {
    /// Sets the words beside a narrow scene, or over the top of a wide one. They give way to a
    /// close-up. `grounded` says that a ground is behind the scene.
    pub fn draw_title(&self, canvas: &mut Canvas, grounded: bool) {
        self.draw_captions(canvas);
        let (placement, look) = (&self.placement, self.look);
        let mut presence = self.stage.camera.title_presence(placement, self.time);
        if placement.has_column || !self.take.spouts.is_empty() {
            presence *= eased((GONE_AT_ZOOM - self.zoom()) / (GONE_AT_ZOOM - 1.0));
        }
        let unit = placement.frame.min_side() / 100.0;
        let size =
            unit * look.title_size * if placement.has_column { COLUMN_SIZE } else { TITLE_SIZE };
        let parts = [look.title.as_deref(), look.subtitle.as_deref()];
        let mut room = placement.words;
        let words = Words::set(parts, size, room.size(), look, self.style());
        if placement.has_column {
            room.y0 = room.center().y - 0.5 * words.size.height;
        } else if grounded && words.size.width > 0.0 {
            self.draw_veil(canvas, words.area(room, placement.align), unit, presence);
        }
        words.draw(canvas, room, placement.align, presence);
    }

    /// Dims the scene behind words, so that marbles pass behind them.
    fn draw_veil(&self, canvas: &mut Canvas, words: Rect, unit: f64, presence: f64) {
        let style = self.style();
        let top = self.view.at(0.0, self.stage.framing.scene.y1).y;
        let is_clear =
            !self.take.spouts.is_empty() && words.y1 < top || self.stage.beside.is_some();
        if !is_clear && !style.is_keyed() {
            let cover = if style.ground == Ground::Plain { 0.5 } else { 0.78 };
            let area = words.inflate(3.0 * unit, 2.2 * unit);
            canvas.blurred(area, 6.0 * unit, 10.0 * unit, style.inks.sky.faded(cover * presence));
        }
    }

    /// Says which is which of two runs.
    fn draw_captions(&self, canvas: &mut Canvas) {
        let unit = self.placement.frame.min_side() / 100.0;
        let (scene, summit) = (self.stage.framing.scene, self.stage.framing.summit());
        for run in self.runs() {
            let Some(words) = &run.stage.caption else { continue };
            let style =
                TextStyle::new(3.0 * unit, self.inks().text).face(Face::Bold).align(Align::Centre);
            let top = run.view.at(scene.center().x, summit);
            canvas.text(
                words,
                (top.x, top.y - 2.0 * unit),
                style.fitted(words, scene.width() * run.view.scale),
            );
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
