//! The bar along the bottom: buttons, the clock and the scrubber.

use super::{Chrome, Spot, clock};
use crate::app::input::{Command, Way};
use crate::app::transport::Transport;
use crate::draw::{Align, Face, Offset, Rect, Rgba, TextStyle};

const BUTTON: f64 = 32.0;
/// A narrower bar keeps only what cannot be done without.
const ROOMY: f64 = 700.0;

pub(in crate::app) fn bar(chrome: &mut Chrome, transport: &Transport, muted: bool) {
    let Some(area) = chrome.bar else { return };
    chrome.canvas.rect(area, chrome.inks.sky);
    chrome.hotspots.0.push((area, Spot::Blank));
    let roomy = area.width() >= chrome.px(ROOMY);
    let room = area.inflate(-chrome.px(6.0), -chrome.px(4.0));
    let mut row = Row { chrome, room };

    row.glyph(End::Left, "☰", Command::Gallery, false);
    row.glyph(End::Left, "⇄", Command::Reverse, transport.rate() < 0.0);
    if roomy {
        row.glyph(End::Left, "⇤", Command::StepEvent(Way::Back), false);
    }
    row.play_button(transport);
    row.glyph(End::Right, "?", Command::Help, false);
    if roomy {
        row.glyph(End::Left, "⇥", Command::StepEvent(Way::On), false);
        row.full_screen_button();
    }
    if roomy || muted {
        row.sound_button(muted);
    }
    if roomy || transport.looping {
        row.glyph(End::Right, "↻", Command::Loop, transport.looping);
    }
    if roomy || transport.rate().abs() != 1.0 {
        row.speed(transport.rate().abs(), roomy);
    }
    let (now, whole) = (clock(transport.position()), clock(transport.duration()));
    let now = format!("{now:>0$}", whole.len());
    row.label(&if roomy { format!("{now} / {whole}") } else { now });
    row.scrubber(transport.position() / transport.duration().max(f64::MIN_POSITIVE));
}

#[derive(Clone, Copy)]
enum End {
    Left,
    Right,
}

/// The bar as it is filled from both ends.
struct Row<'a> {
    chrome: &'a mut Chrome,
    room: Rect,
}

impl Row<'_> {
    /// Takes a cell of some pixels from one end.
    fn cell(&mut self, end: End, width: f64) -> Rect {
        let whole = self.room;
        match end {
            End::Left => {
                self.room.x0 += width;
                Rect { x1: self.room.x0, ..whole }
            }
            End::Right => {
                self.room.x1 -= width;
                Rect { x0: self.room.x1, ..whole }
            }
        }
    }

    fn button(&mut self, end: End, points: f64, command: Command) -> Rect {
        let cell = self.cell(end, self.chrome.px(points));
        self.chrome.button(cell, command);
        cell
    }

    fn centred(&mut self, cell: Rect, text: &str, style: TextStyle) {
        let anchor = cell.center() + Offset::new(0.0, 0.35 * style.size);
        self.chrome.canvas.text(text, anchor, style.align(Align::Centre));
    }

    fn ink(&self, lit: bool) -> Rgba {
        if lit { self.chrome.inks.accent } else { self.chrome.inks.muted }
    }

    fn glyph(&mut self, end: End, glyph: &str, command: Command, lit: bool) -> Rect {
        let cell = self.button(end, BUTTON, command);
        self.centred(cell, glyph, TextStyle { colour: self.ink(lit), ..self.chrome.plain(18.0) });
        cell
    }

    fn play_button(&mut self, transport: &Transport) {
        let middle = self.button(End::Left, BUTTON + 4.0, Command::PlayOrPause).center();
        let (unit, colour) = (self.chrome.px(1.0), self.chrome.inks.text);
        let at = |(x, y): (f64, f64)| middle + Offset::new(x * transport.rate().signum(), y) * unit;
        if transport.is_playing() {
            for side in [-1.0, 1.0] {
                let stroke = Rect::from_points(at((2.0 * side, -7.0)), at((6.0 * side, 7.0)));
                self.chrome.canvas.rounded(stroke, unit, colour);
            }
        } else {
            self.chrome.canvas.polygon([(-5.0, -8.0), (8.0, 0.0), (-5.0, 8.0)].map(at), colour);
        }
    }

    fn full_screen_button(&mut self) {
        let middle = self.button(End::Right, BUTTON, Command::FullScreen).center();
        let (unit, colour) = (self.chrome.px(1.0), self.ink(false));
        for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let at = |(x, y): (f64, f64)| middle + Offset::new(x * across, y * down) * unit;
            self.chrome.canvas.path(
                [(2.5, 6.0), (6.0, 6.0), (6.0, 2.5)].map(at),
                1.6 * unit,
                colour,
            );
        }
    }

    fn sound_button(&mut self, muted: bool) {
        let middle = self.glyph(End::Right, "♫", Command::Mute, false).center();
        if muted {
            let (slash, width) = (Offset::new(8.0, 8.0) * self.chrome.scale, self.chrome.px(2.0));
            self.chrome.canvas.line(middle - slash, middle + slash, width, self.chrome.inks.bad);
        }
    }

    fn speed(&mut self, speed: f64, roomy: bool) {
        if roomy {
            self.glyph(End::Right, "+", Command::ShiftSpeed(1), false);
        }
        let cell = self.button(End::Right, 44.0, Command::NormalSpeed);
        let style = TextStyle { colour: self.ink(speed != 1.0), ..self.chrome.plain(13.0) };
        self.centred(cell, &format!("{speed}×"), style);
        if roomy {
            self.glyph(End::Right, "−", Command::ShiftSpeed(-1), false);
        }
    }

    fn label(&mut self, text: &str) {
        let style = self.chrome.muted(13.0).face(Face::Mono);
        let cell = self.cell(End::Left, style.width(text) + self.chrome.px(16.0));
        self.centred(cell, text, style);
    }

    /// Fills what is left.
    fn scrubber(&mut self, share: f64) {
        let (chrome, inset) = (&mut *self.chrome, 10.0);
        let (left, right) = (self.room.x0 + chrome.px(inset), self.room.x1 - chrome.px(inset));
        if left >= right {
            return;
        }
        let (x, y, width) = (left + share * (right - left), self.room.center().y, chrome.px(4.0));
        chrome.canvas.line((left, y), (right, y), width, chrome.inks.line);
        chrome.canvas.line((left, y), (x, y), width, chrome.inks.accent);
        let knob = chrome.px(if self.room.contains(chrome.pointer) { 8.0 } else { 6.5 });
        chrome.canvas.ball((x, y), knob, chrome.inks.accent, 1.0);
        chrome.hotspots.0.push((self.room, Spot::Scrubber(left, right)));
    }
}
