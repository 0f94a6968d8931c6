//! The unfolded wedge: a straight line through a fan of mirrors, one for each collision.
//!
//! Angles are measured at the wedge's corner, from the direction in which the line comes.

use retrograde_core::blocks::{Count, Reading};

use super::panels::Card;
use super::{Bench, words};
use crate::draw::{Canvas, Offset, Point, Rect};

const HEADING: &str = "Unfolded wedge";

struct Fan {
    area: Rect,
    corner: Point,
}

impl Fan {
    /// Where the ray at an angle leaves the area.
    fn edge(&self, angle: f64) -> Point {
        let way = Offset::from_angle(-angle);
        let rise =
            if way.y < 0.0 { self.corner.y - self.area.y0 } else { self.area.y1 - self.corner.y };
        self.corner + way * (0.5 * self.area.width() / way.x.abs()).min(rise / way.y.abs())
    }

    /// The part of the area between two angles less than half a turn apart.
    fn sector(&self, from: f64, to: f64) -> Vec<Point> {
        let Rect { x0, y0, x1, y1 } = self.area;
        let corners = [(x1, y1), (x1, y0), (x0, y0)].map(Point::from);
        let between = corners
            .into_iter()
            .filter(|&point| (from..to).contains(&-(point - self.corner).angle()));
        [self.corner, self.edge(from)].into_iter().chain(between).chain([self.edge(to)]).collect()
    }
}

/// The angle at which the line is seen at a lead.
fn sight(lead: f64) -> f64 {
    1f64.atan2(-lead)
}

pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, card: &Card) {
    let (inks, unit, wedge) = (&bench.inks, card.unit, bench.film.wedge());
    let Some(first) = bench.film.run().collision(&Count::ONE) else {
        card.open(canvas, inks, HEADING, Some("With no collisions there are no mirrors"));
        return;
    };
    let stride = bench.stride();
    let note = match stride {
        1.0 => "Each mirror that the line crosses is a collision".into(),
        _ => format!(
            "Each mirror crossed is a collision: one in {} is drawn",
            words::figure(stride, 4)
        ),
    };
    let area = card.open(canvas, inks, HEADING, Some(&note));
    let below = (0.5 * area.width() * wedge.sin()).clamp(0.6 * unit, 0.25 * area.height());
    let fan = Fan { area, corner: Point::new(area.center().x, area.y1 - below) };
    let lead = bench.moment.lead;
    let first = sight(bench.film.moment_of(first, false).1.lead);
    canvas.polygon(fan.sector(first - wedge, first), inks.text.faded(0.14));
    if sight(lead) > first {
        canvas.polygon(
            fan.sector(first, sight(lead)),
            inks.accent.faded(if stride > 1.0 { 0.3 } else { 0.06 }),
        );
    }
    draw_mirrors(canvas, bench, &fan, first - wedge, stride, unit);
    // The view draws back to keep the point inside, so the line sinks towards the corner.
    let height = 1.0 / (2.4 / (fan.corner.y - area.y0)).hypot(lead / (0.46 * area.width()));
    let point = fan.corner - Offset::new(lead * height, height);
    let start = fan.corner.x - bench.film.moment(0.0).lead * height;
    canvas.line((area.x0, point.y), point, 0.12 * unit, inks.text.faded(0.35));
    canvas.line(point, (start.min(area.x1), point.y), 0.26 * unit, inks.text);
    canvas.glow(point, 2.4 * unit, inks.text.faded(0.5 * inks.glow));
    canvas.disc(point, 0.6 * unit, inks.text);
}

/// Draws every `stride`th mirror, from number 0 at the angle `base` to the first that is missed.
fn draw_mirrors(canvas: &mut Canvas, bench: &Bench, fan: &Fan, base: f64, stride: f64, unit: f64) {
    let step = stride * bench.film.wedge();
    let last = (Reading::from(bench.film.run().count()).to_f64() + 1.0) / stride;
    let width = 0.14 * unit;
    for drawn in 0..=last as u32 {
        let crossed = f64::from(drawn) * stride <= bench.collisions();
        let lit =
            if stride > 1.0 { bench.inks.accent } else { bench.ink(bench.contact(drawn % 2 == 1)) };
        let colour = if crossed { lit } else { bench.inks.line };
        canvas.line(fan.corner, fan.edge(base + f64::from(drawn) * step), width, colour);
    }
}
