//! The surface on which one frame's controls are drawn, with their common parts.

use retrograde_show::look::Theme;

use super::hotspots::{Hotspots, Spot};
use crate::app::command::Command;
use crate::app::frame::Frame;
use crate::draw::{Align, Canvas, Inks, Offset, Point, Rect, Rgba, Size, TextStyle};

pub(in crate::app) const BAR_HEIGHT: f64 = 40.0;

/// The space round and between panels.
pub(super) const MARGIN: f64 = 14.0;

/// The controls keep their size between these heights, in points, and scale beyond them.
const LEAST_USUAL_HEIGHT: f64 = 600.0;
const MOST_USUAL_HEIGHT: f64 = 1000.0;

/// In full screen, the bar hides once the user has kept still for this many seconds.
const HIDE_AFTER: f64 = 2.0;

/// A button's words, and the name of the key that does the same.
pub(super) struct Tip {
    pub button: Rect,
    pub words: &'static str,
    pub key: &'static str,
}

/// One frame's controls.
pub(in crate::app) struct Chrome {
    pub canvas: Canvas,
    pub hotspots: Hotspots,
    pub inks: Inks,
    /// The part of the window that the bar leaves.
    pub stage: Rect,
    /// The part of that which shows the scene.
    pub picture: Rect,
    /// Where the bar is, unless it is hidden.
    pub(super) bar: Option<Rect>,
    pub(super) pointer: Point,
    /// Seconds for which the user has kept still.
    pub(super) still: f64,
    /// What the pointer is over, if that explains itself.
    pub(super) tip: Option<Tip>,
    /// Pixels to one point.
    pub(super) scale: f64,
}

impl Chrome {
    /// In full screen the scene has the whole window, and the bar lies over it until the user is idle.
    /// A scene with a `shape` keeps it, between black bars if the window has another.
    pub fn new(frame: &Frame, inks: Inks, full_screen: bool, shape: Option<Size>) -> Self {
        let (window, points) = (frame.size.to_rect(), frame.size.height / frame.density);
        let scale = frame.density * points / points.clamp(LEAST_USUAL_HEIGHT, MOST_USUAL_HEIGHT);
        let bar = Rect { y0: window.y1 - (BAR_HEIGHT * scale).round(), ..window };
        let stage = if full_screen { window } else { Rect { y1: bar.y0, ..window } };
        let picture = shape.map_or(stage, |shape| {
            let fit = (stage.width() / shape.width).min(stage.height() / shape.height);
            Rect::from_center_size(stage.center(), (shape * fit).round()).round()
        });
        let mut canvas = Canvas::new(frame.size);
        for margin in [
            Rect { x1: picture.x0, ..stage },
            Rect { x0: picture.x1, ..stage },
            Rect { y1: picture.y0, ..stage },
            Rect { y0: picture.y1, ..stage },
        ] {
            canvas.rect(margin, Rgba::hex(0));
        }
        Self {
            canvas,
            hotspots: Hotspots::default(),
            inks: if inks.glow > 0.0 { inks } else { Inks::of(Theme::Dark) },
            stage,
            picture,
            bar: (!(full_screen && frame.still > HIDE_AFTER)).then_some(bar),
            pointer: frame.pointer,
            still: frame.still,
            tip: None,
            scale,
        }
    }

    pub(super) fn px(&self, points: f64) -> f64 {
        points * self.scale
    }

    /// Ordinary type of this size.
    pub(super) fn plain(&self, points: f64) -> TextStyle {
        TextStyle::new(self.px(points).round(), self.inks.text)
    }

    /// Quieter type of this size.
    pub(super) fn muted(&self, points: f64) -> TextStyle {
        TextStyle { colour: self.inks.muted, ..self.plain(points) }
    }

    pub(super) fn panel(&mut self, area: Rect) {
        let corner = self.px(8.0);
        self.canvas.rounded(area.inflate(1.0, 1.0), corner + 1.0, self.inks.line.faded(0.8));
        self.canvas.rounded(area, corner, self.inks.panel);
        self.cover(area);
    }

    /// Keeps presses and tips from whatever lies behind `area`.
    pub(super) fn cover(&mut self, area: Rect) {
        self.tip.take_if(|_| area.contains(self.pointer));
        self.hotspots.0.push((area, Spot::Blank));
    }

    /// Dims the window, and puts a panel of this many points in the middle of the scene.
    pub(super) fn sheet(&mut self, width: f64, height: f64) -> Rect {
        self.tip = None;
        self.canvas.rect(self.canvas.area(), self.inks.sky.faded(0.6));
        let width = self.px(width).min(self.stage.width() - self.px(16.0));
        let area = Rect::from_center_size(self.stage.center(), (width, self.px(height))).round();
        self.panel(area);
        area
    }

    /// Sets a line of text in the middle of `cell`.
    pub(super) fn centred(&mut self, cell: Rect, text: &str, style: TextStyle) {
        let anchor = cell.center() + Offset::new(0.0, 0.35 * style.size);
        self.canvas.text(text, anchor, style.align(Align::Centre));
    }

    /// A button with words on it. The `main` one of a sheet stands out.
    pub(super) fn labelled_button(
        &mut self,
        area: Rect,
        label: &str,
        command: Command,
        main: bool,
    ) {
        let ground = if main { self.inks.accent.faded(0.3) } else { self.inks.line.faded(0.6) };
        self.canvas.rounded(area, self.px(6.0), ground);
        self.button(area, command);
        self.centred(area, label, self.plain(13.0));
    }

    /// Makes `area` a button, and shades it while the pointer is over it.
    pub(super) fn button(&mut self, area: Rect, command: Command) {
        if area.contains(self.pointer) {
            self.canvas.rounded(area, self.px(6.0), self.inks.text.faded(0.08));
        }
        command.tip().inspect(|&tip| self.explain(area, tip));
        self.hotspots.0.push((area, Spot::Button(command)));
    }
}
