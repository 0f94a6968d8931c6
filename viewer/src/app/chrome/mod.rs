//! All that the window draws over the scene: the bar, the cards, the notices and the sheets.
//!
//! Lengths here are in points, which [`Chrome::px`] turns into pixels.

mod bar;
mod card;
mod gallery;
mod help;
mod icons;
mod inspectors;
mod lookup_plot;
mod masses;
mod notices;
mod tooltip;

use retrograde_scenarios::look::Theme;

use super::command::Command;
use super::frame::Frame;
use crate::draw::{Align, Canvas, Inks, Offset, Point, Rect, TextStyle};
pub(super) use bar::bar;
pub(super) use card::Column;
pub(super) use gallery::Gallery;
pub(super) use help::help;
pub(super) use inspectors::{audit_card, marble_card, sources_card};
pub(super) use lookup_plot::{lookup_card, lookup_contacts};
pub(super) use masses::masses;
pub(super) use notices::{Notices, export_progress, progress};
use tooltip::Tip;

const BAR_HEIGHT: f64 = 40.0;
/// The space round and between panels.
const MARGIN: f64 = 14.0;
/// The controls keep their size from the first of these heights to the second, and scale beyond.
const USUAL_HEIGHTS: (f64, f64) = (600.0, 1000.0);

/// In full screen, the bar hides once the user has kept still for this many seconds.
const HIDE_AFTER: f64 = 2.0;

/// What a part of the window does when it is pressed.
#[derive(Clone, Copy, Debug)]
enum Spot {
    Button(Command),
    /// Seeks to the pointer's place between two x's.
    Scrubber(f64, f64),
    /// Scrolls to the pointer's place between two y's.
    Scrollbar(f64, f64),
    /// Keeps the press from the scene behind.
    Blank,
}

/// The parts of the window that take presses, from back to front.
#[derive(Default)]
pub(super) struct Hotspots(Vec<(Rect, Spot)>);

impl Hotspots {
    /// What a click or a drag means where it began. Other commands pass through.
    pub fn translate(&self, command: Command) -> Option<Command> {
        let (from, to) = match command {
            Command::Click(at) => (at, at),
            Command::Drag { from, to, .. } => (from, to),
            _ => return Some(command),
        };
        match self.0.iter().rfind(|(area, _)| area.contains(from)).map(|&(_, spot)| spot) {
            None => Some(command),
            Some(Spot::Scrubber(left, right)) => {
                Some(Command::Seek((to.x - left) / (right - left)))
            }
            Some(Spot::Scrollbar(top, bottom)) => {
                Some(Command::Scroll((to.y - top) / (bottom - top)))
            }
            Some(Spot::Button(pressed)) if command == Command::Click(to) => Some(pressed),
            Some(_) => None,
        }
    }
}

/// One frame's controls.
pub(super) struct Chrome {
    pub canvas: Canvas,
    pub hotspots: Hotspots,
    pub inks: Inks,
    /// The part of the window that the scene has.
    pub stage: Rect,
    /// Where the bar is, unless it is hidden.
    bar: Option<Rect>,
    pointer: Point,
    /// Seconds for which the user has kept still.
    still: f64,
    /// What the pointer is over, if that explains itself.
    tip: Option<Tip>,
    /// Pixels to one point.
    scale: f64,
}

impl Chrome {
    /// In full screen the scene has the whole window, and the bar lies over it until the user is idle.
    pub fn new(frame: &Frame, inks: Inks, full_screen: bool) -> Self {
        let (window, points) = (frame.size.to_rect(), frame.size.height / frame.density);
        let scale = frame.density * points / points.clamp(USUAL_HEIGHTS.0, USUAL_HEIGHTS.1);
        let bar = Rect { y0: window.y1 - (BAR_HEIGHT * scale).round(), ..window };
        Self {
            canvas: Canvas::new(frame.size),
            hotspots: Hotspots::default(),
            inks: if inks.glow > 0.0 { inks } else { Inks::of(Theme::Dark) },
            stage: if full_screen { window } else { Rect { y1: bar.y0, ..window } },
            bar: (!(full_screen && frame.still > HIDE_AFTER)).then_some(bar),
            pointer: frame.pointer,
            still: frame.still,
            tip: None,
            scale,
        }
    }

    fn px(&self, points: f64) -> f64 {
        points * self.scale
    }

    /// Ordinary type of this size.
    fn plain(&self, points: f64) -> TextStyle {
        TextStyle::new(self.px(points).round(), self.inks.text)
    }

    /// Quieter type of this size.
    fn muted(&self, points: f64) -> TextStyle {
        TextStyle { colour: self.inks.muted, ..self.plain(points) }
    }

    fn panel(&mut self, area: Rect) {
        let corner = self.px(8.0);
        self.canvas.rounded(area.inflate(1.0, 1.0), corner + 1.0, self.inks.line.faded(0.8));
        self.canvas.rounded(area, corner, self.inks.panel);
        self.cover(area);
    }

    /// Keeps presses and tips from whatever lies behind `area`.
    fn cover(&mut self, area: Rect) {
        self.tip.take_if(|_| area.contains(self.pointer));
        self.hotspots.0.push((area, Spot::Blank));
    }

    /// Dims the window, and puts a panel of this many points in the middle of the scene.
    fn sheet(&mut self, width: f64, height: f64) -> Rect {
        self.tip = None;
        self.canvas.rect(self.canvas.area(), self.inks.sky.faded(0.6));
        let width = self.px(width).min(self.stage.width() - self.px(16.0));
        let area = Rect::from_center_size(self.stage.center(), (width, self.px(height))).round();
        self.panel(area);
        area
    }

    /// Sets a line of text in the middle of `cell`.
    fn centred(&mut self, cell: Rect, text: &str, style: TextStyle) {
        let anchor = cell.center() + Offset::new(0.0, 0.35 * style.size);
        self.canvas.text(text, anchor, style.align(Align::Centre));
    }

    /// A button with words on it. The `main` one of a sheet stands out.
    fn labelled_button(&mut self, area: Rect, label: &str, command: Command, main: bool) {
        let ground = if main { self.inks.accent.faded(0.3) } else { self.inks.line.faded(0.6) };
        self.canvas.rounded(area, self.px(6.0), ground);
        self.button(area, command);
        self.centred(area, label, self.plain(13.0));
    }

    /// Makes `area` a button, and shades it while the pointer is over it.
    fn button(&mut self, area: Rect, command: Command) {
        if area.contains(self.pointer) {
            self.canvas.rounded(area, self.px(6.0), self.inks.text.faded(0.08));
        }
        command.tip().inspect(|&tip| self.explain(area, tip));
        self.hotspots.0.push((area, Spot::Button(command)));
    }
}

/// Minutes, seconds and hundredths.
fn clock(seconds: f64) -> String {
    let hundredths = (seconds.abs() * 100.0).round() as u64;
    let sign = if seconds < 0.0 && hundredths > 0 { "−" } else { "" };
    format!("{sign}{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_never_shows_sixty_seconds() {
        assert_eq!([59.999, 754.25, -0.5].map(clock), ["1:00.00", "12:34.25", "−0:00.50"]);
    }
}
