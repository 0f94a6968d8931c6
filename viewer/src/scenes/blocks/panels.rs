//! Where the parts of the workbench go, in a frame of any shape.

use crate::draw::{Canvas, Face, Inks, Rect, TextStyle};

/// In a frame longer than this for its breadth, the workbench stands in the middle.
const MOST_ASPECT: f64 = 2.6;

/// The areas of the parts.
pub(super) struct Panels {
    /// The length in pixels that all sizes are multiples of. Small type is 1.5 of it.
    pub unit: f64,
    pub header: Rect,
    pub track: Rect,
    pub circle: Card,
    pub wedge: Card,
    pub readings: Card,
    pub log: Card,
}

/// A panel with a heading.
pub(super) struct Card {
    area: Rect,
    pub unit: f64,
    /// Whether it has no frame and no words, since a page gives it those.
    is_bare: bool,
}

impl Panels {
    pub fn of(frame: Rect) -> Self {
        let longest = MOST_ASPECT * frame.size().min_side();
        let frame = Rect::from_center_size(
            frame.center(),
            (frame.width().min(longest), frame.height().min(longest)),
        );
        let aspect = frame.width() / frame.height();
        let unit = (frame.area().sqrt() / 120.0).min(frame.size().min_side() / 75.0);
        let (inside, gap) = (frame.inset(-2.5 * unit), 1.4 * unit);
        let (header, track, [circle, wedge, readings, log]) = if aspect > 1.45 {
            let [header, track, cards] = rows(inside, [15.0, 39.0, 46.0], gap);
            (header, track, columns(cards, [21.0, 30.0, 22.0, 27.0], gap))
        } else if aspect > 0.72 {
            let [header, track, plots, tables] = rows(inside, [10.0, 30.0, 31.0, 29.0], gap);
            let [circle, wedge] = columns(plots, [40.0, 60.0], gap);
            let [readings, log] = columns(tables, [40.0, 60.0], gap);
            (header, track, [circle, wedge, readings, log])
        } else {
            let [header, track, middle, wedge, log] =
                rows(inside, [12.0, 26.0, 25.0, 21.0, 16.0], gap);
            let [circle, readings] = columns(middle, [50.0, 50.0], gap);
            (header, track, [circle, wedge, readings, log])
        };
        let [circle, wedge, readings, log] =
            [circle, wedge, readings, log].map(|area| Card { area, unit, is_bare: false });
        Self { unit, header, track, circle, wedge, readings, log }
    }
}

impl Card {
    pub fn bare(area: Rect, unit: f64) -> Self {
        Self { area, unit, is_bare: true }
    }

    /// Draws the panel, its heading and a note at its foot, and returns the room that is left.
    pub fn open(
        &self,
        canvas: &mut Canvas,
        inks: &Inks,
        heading: &str,
        note: Option<&str>,
    ) -> Rect {
        let unit = self.unit;
        if self.is_bare {
            return self.area;
        }
        canvas.rounded(self.area.inset(0.1 * unit), 1.3 * unit, inks.panel.mix(inks.line, 0.55));
        canvas.rounded(self.area, 1.2 * unit, inks.panel);
        let mut inside = self.area.inset(-1.6 * unit);
        let style = TextStyle::new(1.55 * unit, inks.text).face(Face::Bold);
        canvas.text(
            heading,
            (inside.x0, inside.y0 + 1.3 * unit),
            style.fitted(heading, inside.width()),
        );
        inside.y0 += 3.0 * unit;
        if let Some(note) = note {
            let style = TextStyle::new(1.3 * unit, inks.muted).fitted(note, inside.width());
            canvas.text(note, (inside.x0, inside.y1), style);
            inside.y1 -= 2.4 * unit;
        }
        inside
    }
}

/// Shares out the stretch from `start` to `end` by weight, with a gap between the parts.
fn share<const N: usize>(start: f64, end: f64, weights: [f64; N], gap: f64) -> [(f64, f64); N] {
    let each = (end - start - gap * (N - 1) as f64) / weights.iter().sum::<f64>();
    let mut next = start;
    weights.map(|weight| {
        let part = (next, next + weight * each);
        next = part.1 + gap;
        part
    })
}

pub(super) fn rows<const N: usize>(area: Rect, weights: [f64; N], gap: f64) -> [Rect; N] {
    share(area.y0, area.y1, weights, gap).map(|(y0, y1)| Rect { y0, y1, ..area })
}

pub(super) fn columns<const N: usize>(area: Rect, weights: [f64; N], gap: f64) -> [Rect; N] {
    share(area.x0, area.x1, weights, gap).map(|(x0, x1)| Rect { x0, x1, ..area })
}
