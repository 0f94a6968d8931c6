//! The blocks for the back of a room: large labels, and no panels.

use super::panels::{columns, rows};
use super::{Bench, counter, header, track, words};
use crate::draw::{Canvas, Face, Rect, TextStyle};

/// The frame's shorter side, in the lengths that all sizes are multiples of. The workbench has 90.
const UNITS: f64 = 48.0;

pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, frame: Rect) {
    let unit = frame.size().min_side() / UNITS;
    let inside = frame.inset(-2.0 * unit);
    let (words, count, track, readings) = if inside.width() > 1.3 * inside.height() {
        let [top, track, readings] = rows(inside, [29.0, 63.0, 8.0], 0.5 * unit);
        let [words, count] = columns(top, [4.0, 6.0], 2.0 * unit);
        (words, count, track, columns(readings, [1.0, 1.0], 2.0 * unit))
    } else {
        let height = inside.height().min(70.0 * unit);
        let inside = Rect::from_center_size(inside.center(), (inside.width(), height));
        let [words, count, track, small, large] =
            rows(inside, [19.0, 20.0, 49.0, 6.0, 6.0], 0.5 * unit);
        (words, count, track, [small, large])
    };
    header::draw_words(canvas, bench, words, unit);
    counter::draw(canvas, bench, count, 1.2 * unit);
    track::draw(canvas, bench, track, unit);
    draw_readings(canvas, bench, readings);
}

/// Each block's mass and velocity, in its own colour.
fn draw_readings(canvas: &mut Canvas, bench: &Bench, areas: [Rect; 2]) {
    let (masses, velocities) = (bench.film.run().setup().masses(), bench.velocities());
    let blocks = [
        ("m", masses.small, "v", velocities.small, bench.inks.warm),
        ("M", masses.large, "V", velocities.large, bench.inks.accent),
    ];
    for (area, (mass_name, mass, name, velocity, colour)) in areas.into_iter().zip(blocks) {
        let mass = format!("{mass_name} = {}", words::figure(mass.reading(), 6));
        let velocity = format!("{name} = {}", words::figure(velocity, 3));
        let style = TextStyle::new(0.85 * area.height(), colour).face(Face::Bold);
        for (text, cell) in [mass, velocity].iter().zip(columns(area, [1.0, 1.0], 0.0)) {
            let style = style.fitted(text, 0.95 * cell.width());
            canvas.text(text, (cell.x0, cell.y1 - 0.15 * cell.height()), style);
        }
    }
}
