//! The words that a button shows while the pointer rests on it.

use super::surface::{Chrome, Tip};
use crate::draw::{Face, Rect, TextStyle};

/// Seconds for which the pointer must rest.
const DELAY: f64 = 0.35;
const HEIGHT: f64 = 28.0;
const PADDING: f64 = 10.0;

impl Chrome {
    /// Gives a button its words, and the name of the key that does the same.
    pub fn explain(&mut self, button: Rect, (words, key): (&'static str, &'static str)) {
        if button.contains(self.pointer) {
            self.tip = Some(Tip { button, words, key });
        }
    }

    /// Draws the tip of the button under the pointer, above that button. Call it last.
    pub fn draw_tip(&mut self) {
        let Some(Tip { button, words, key }) = self.tip.take().filter(|_| self.still > DELAY)
        else {
            return;
        };
        let (padding, room) = (self.px(PADDING), self.canvas.area().width());
        let key_style = TextStyle { colour: self.inks.accent, ..self.plain(12.0) }.face(Face::Mono);
        let style = self.plain(12.0).fitted(words, room - 5.0 * padding - key_style.width(key));
        let width = style.width(words) + key_style.width(key) + 3.0 * padding;
        let left = (button.center().x - 0.5 * width).min(room - width - padding).max(padding);
        let foot = button.y0 - padding;
        let area = Rect::new(left, foot - self.px(HEIGHT), left + width, foot).round();
        self.canvas.rounded(area.inflate(1.0, 1.0), self.px(7.0), self.inks.line);
        self.canvas.rounded(area, self.px(6.0), self.inks.panel);
        let baseline = area.center().y + 0.35 * key_style.size;
        self.canvas.text(words, (area.x0 + padding, baseline), style);
        self.canvas.text(key, (area.x1 - padding - key_style.width(key), baseline), key_style);
    }
}
