//! The bar along the bottom: buttons, the clock and the scrubber.

use super::icons::Icon;
use super::{Chrome, Spot, clock};
use crate::app::command::{Command, Direction};
use crate::app::transport::Transport;
use crate::draw::{Face, Point, Rect, Rgba, TextStyle};

const BUTTON: f64 = 32.0;
/// A narrower bar keeps only what cannot be done without, and what is switched on.
const ROOMY: f64 = 700.0;
/// A bar as wide as this has room for words on its buttons.
const WORDY: f64 = 960.0;

pub(in crate::app) fn bar(chrome: &mut Chrome, transport: &Transport, muted: bool) {
    let Some(area) = chrome.bar else { return };
    chrome.canvas.rect(area, chrome.inks.sky);
    chrome.cover(area);
    let [roomy, wordy] = [ROOMY, WORDY].map(|points| area.width() >= chrome.px(points));
    let room = area.inflate(-chrome.px(6.0), -chrome.px(4.0));
    let (mut row, rate) = (Row { chrome, room }, transport.rate());

    row.icon(End::Left, Icon::LIST, Command::Gallery, false);
    row.named(Icon::FOLDER, wordy.then_some("Open"), Command::Open);
    row.named(Icon::EXPORT, wordy.then_some("Export"), Command::Export);
    if roomy || rate < 0.0 {
        row.icon(End::Left, Icon::REVERSE, Command::Reverse, rate < 0.0);
    }
    if roomy {
        row.icon(
            End::Left,
            Icon::STEP.facing(-1.0),
            Command::StepEvent(Direction::Backwards),
            false,
        );
    }
    let play = if transport.is_playing() { Icon::PAUSE } else { Icon::PLAY.facing(rate) };
    let middle = row.button(End::Left, BUTTON + 4.0, Command::PlayOrPause).center();
    play.draw(row.chrome, middle, row.chrome.inks.text);

    let help = row.button(End::Right, BUTTON, Command::Help);
    row.chrome.centred(help, "?", row.chrome.muted(18.0));
    if roomy {
        row.icon(End::Left, Icon::STEP, Command::StepEvent(Direction::Forwards), false);
        row.icon(End::Right, Icon::FULL_SCREEN, Command::FullScreen, false);
    }
    row.icon(End::Right, if muted { Icon::MUTED } else { Icon::SOUND }, Command::Mute, muted);
    if roomy || transport.looping {
        row.icon(End::Right, Icon::LOOP, Command::Loop, transport.looping);
    }
    if roomy || rate.abs() != 1.0 {
        row.speed(rate.abs(), roomy);
    }
    let (now, whole) = (clock(transport.position()), clock(transport.duration()));
    let now = format!("{now:>0$}", whole.len());
    row.label(&if wordy { format!("{now} / {whole}") } else { now });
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

    fn ink(&self, lit: bool) -> Rgba {
        if lit { self.chrome.inks.accent } else { self.chrome.inks.muted }
    }

    fn icon(&mut self, end: End, icon: Icon, command: Command, lit: bool) {
        let (middle, colour) = (self.button(end, BUTTON, command).center(), self.ink(lit));
        icon.draw(self.chrome, middle, colour);
    }

    /// A button at the left, with its name beside its icon if there is room for that.
    fn named(&mut self, icon: Icon, name: Option<&str>, command: Command) {
        let Some(name) = name else { return self.icon(End::Left, icon, command, false) };
        let (style, square) = (self.chrome.plain(13.0), self.chrome.px(BUTTON));
        let cell = self.cell(End::Left, square + style.width(name) + self.chrome.px(10.0));
        self.chrome.button(cell, command);
        let (middle, colour) = (cell.center().y, self.ink(false));
        icon.draw(self.chrome, Point::new(cell.x0 + 0.5 * square, middle), colour);
        self.chrome.canvas.text(name, (cell.x0 + square, middle + 0.35 * style.size), style);
    }

    fn speed(&mut self, speed: f64, roomy: bool) {
        if roomy {
            self.icon(End::Right, Icon::MORE, Command::ShiftSpeed(1), false);
        }
        let cell = self.button(End::Right, 44.0, Command::NormalSpeed);
        let style = TextStyle { colour: self.ink(speed != 1.0), ..self.chrome.plain(13.0) };
        self.chrome.centred(cell, &format!("{speed}×"), style);
        if roomy {
            self.icon(End::Right, Icon::LESS, Command::ShiftSpeed(-1), false);
        }
    }

    fn label(&mut self, text: &str) {
        let style = self.chrome.muted(13.0).face(Face::Mono);
        let cell = self.cell(End::Left, style.width(text) + self.chrome.px(16.0));
        self.chrome.centred(cell, text, style);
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
