//! Cards of figures, stacked down the right of the scene.

use super::{Chrome, MARGIN};
use crate::draw::{Align, Face, Point, Rect, Rgba, TextStyle};

const WIDTH: f64 = 270.0;
const PADDING: f64 = 14.0;
const HEADING: f64 = 26.0;
const LINE: f64 = 19.0;

/// One line of a card.
pub(super) struct Line {
    label: &'static str,
    value: String,
    colour: Option<Rgba>,
}

impl Line {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), colour: None }
    }

    /// The same line, with a dot of this colour before its label.
    pub fn dotted(self, colour: Rgba) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// Where the next card goes. When one column is full, the next is at the left.
pub(in crate::app) struct Column {
    top_right: Point,
}

impl Column {
    pub fn new(chrome: &Chrome) -> Self {
        let margin = chrome.px(MARGIN).round();
        Self { top_right: Point::new(chrome.stage.x1 - margin, margin) }
    }

    /// Draws a card, and returns the `extra` points of room that it leaves above its lines.
    pub(super) fn card(
        &mut self,
        chrome: &mut Chrome,
        heading: &str,
        extra: f64,
        lines: &[Line],
    ) -> Rect {
        let (margin, width) = (chrome.px(MARGIN).round(), chrome.px(WIDTH).round());
        let height = chrome.px(2.0 * PADDING + HEADING + extra + LINE * lines.len() as f64 - 4.0);
        if self.top_right.y + height > chrome.stage.y1 && self.top_right.x > 2.0 * width + margin {
            self.top_right = Point::new(width + margin, margin);
        }
        let Point { x, y } = self.top_right;
        let area = Rect::new(x - width, y, x, y + height.round());
        self.top_right.y = area.y1 + margin;
        chrome.panel(area);

        let inside = area.inflate(-chrome.px(PADDING), -chrome.px(PADDING));
        let style = chrome.plain(14.0).face(Face::Bold);
        chrome.canvas.text(heading, (inside.x0, inside.y0 + chrome.px(12.0)), style);
        let top = inside.y0 + chrome.px(HEADING);
        for (row, line) in lines.iter().enumerate() {
            draw_line(chrome, line, inside, top + chrome.px(extra + LINE * row as f64 + 12.0));
        }
        Rect { y0: top, y1: top + chrome.px(extra), ..inside }
    }
}

fn draw_line(chrome: &mut Chrome, line: &Line, inside: Rect, baseline: f64) {
    let mut left = inside.x0;
    if let Some(colour) = line.colour {
        let radius = chrome.px(5.0);
        chrome.canvas.ball((left + radius, baseline - 0.9 * radius), radius, colour, 1.0);
        left += 3.2 * radius;
    }
    let value: TextStyle = chrome.plain(13.0).face(Face::Mono).align(Align::Right);
    chrome.canvas.text(line.label, (left, baseline), chrome.muted(13.0));
    chrome.canvas.text(&line.value, (inside.x1, baseline), value);
}
