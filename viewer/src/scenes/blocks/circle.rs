//! The velocities on their circle of constant energy, and the zigzag that collisions draw in it.
//!
//! A point is named by its angle from the axis of √M·V. A wall hit negates the angle, and a block
//! hit reflects it in θ, the direction in which both blocks move alike.

use std::f64::consts::TAU;

use retrograde_core::blocks::{Contact, Pair, Reading};

use super::Bench;
use super::panels::Card;
use crate::draw::{Align, Canvas, Offset, Point, TextStyle};

/// Lines closer than this many pixels are drawn as a wash.
const FINEST_PIXELS: f64 = 1.8;
/// The corners of each arc of a wash.
const ARC_CORNERS: u32 = 48;

struct Circle {
    centre: Point,
    /// Negative once the velocities are reversed, which turns the whole figure round.
    radius: f64,
}

impl Circle {
    fn at(&self, angle: f64) -> Point {
        self.centre + self.radius * Offset::from_angle(-angle)
    }

    fn arc(&self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        (0..=ARC_CORNERS).map(move |corner| {
            self.at(from + (to - from) * f64::from(corner) / f64::from(ARC_CORNERS))
        })
    }
}

pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, card: &Card) {
    let (inks, unit) = (&bench.inks, card.unit);
    let area = card.open(canvas, inks, "Velocity circle", Some("Collisions end at the thick mark"));
    let (centre, radius) = (area.center(), 0.5 * area.size().min_side() - 1.2 * unit);
    for axis in [Offset::new(radius + unit, 0.0), Offset::new(0.0, radius + unit)] {
        canvas.line(centre - axis, centre + axis, 0.1 * unit, inks.line);
    }
    canvas.ring(centre, radius, 0.18 * unit, inks.muted);
    let forward = Circle { centre, radius };
    canvas.path(forward.arc(0.0, bench.film.wedge().max(0.01)), 0.7 * unit, inks.good);

    let circle = Circle { centre, radius: if bench.is_reversed() { -radius } else { radius } };
    let start =
        angle(bench, bench.film.run().setup().velocities().map(|velocity| velocity.reading()));
    let now = angle(bench, bench.moment.state.velocities);
    let spacing = 2.0 * bench.film.wedge() * radius;
    if spacing < FINEST_PIXELS {
        draw_wash(canvas, bench, &circle, [start.abs(), now.abs()], unit);
    } else {
        draw_zigzag(canvas, bench, &circle, start, (0.22 * spacing).min(0.16 * unit));
    }
    if !bench.count.is_zero() {
        let before = reflect(bench, now, bench.contact(&bench.count % 2u8 == 1));
        canvas.line(circle.at(before), circle.at(now), 0.2 * unit, inks.text);
    }
    let label = TextStyle::new(1.3 * unit, inks.muted);
    canvas.text("↑ √m·v", (area.x0, area.y0 + 1.3 * unit), label);
    canvas.text("√M·V →", (area.x1, area.y1 - 0.3 * unit), label.align(Align::Right));
    // With no energy, the circle is only its centre.
    let at_rest = bench.moment.state.velocities == Pair::default();
    let point = if at_rest { centre } else { circle.at(now) };
    canvas.glow(point, 2.4 * unit, inks.text.faded(0.5 * inks.glow));
    canvas.disc(point, 0.6 * unit, inks.text);
}

fn angle(bench: &Bench, velocities: Pair<Reading>) -> f64 {
    let root = bench.film.run().setup().mass_ratio().sqrt();
    velocities.small.to_f64().atan2((velocities.large * root).to_f64())
}

fn reflect(bench: &Bench, angle: f64, contact: Contact) -> f64 {
    (if contact == Contact::Wall { -angle } else { 2.0 * bench.film.wedge() - angle }) % TAU
}

fn draw_zigzag(canvas: &mut Canvas, bench: &Bench, circle: &Circle, start: f64, width: f64) {
    let (contacts, mut from) = ([true, false].map(|odd| bench.contact(odd)), start);
    for &contact in contacts.iter().cycle().take(bench.collisions() as usize) {
        let to = reflect(bench, from, contact);
        // Two colours this close would only mix into a third.
        let colour = if bench.stride() > 1.0 { bench.inks.accent } else { bench.ink(contact) };
        canvas.line(circle.at(from), circle.at(to), width, colour);
        from = to;
    }
}

/// Too many lines to tell apart: they fill the circle between two upright chords. A few are
/// drawn, as in the wedge.
fn draw_wash(
    canvas: &mut Canvas,
    bench: &Bench,
    circle: &Circle,
    [start, now]: [f64; 2],
    unit: f64,
) {
    let outline = circle.arc(start, now).chain(circle.arc(-now, -start));
    canvas.polygon(outline, bench.inks.accent.faded(0.3));
    let step = bench.stride() * bench.film.wedge();
    for drawn in 1..=((start - now) / step) as u32 {
        let angle = start - f64::from(drawn) * step;
        canvas.line(circle.at(angle), circle.at(-angle), 0.14 * unit, bench.inks.accent);
    }
}
