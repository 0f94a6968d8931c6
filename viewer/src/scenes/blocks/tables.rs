//! The readings and the collision log.

use retrograde_core::blocks::{Count, Reading};

use super::panels::{Card, columns};
use super::{Bench, words};
use crate::draw::{Align, Canvas, Rect, Rgba, TextStyle};

/// The characters of a count in a table.
const COUNT_ROOM: usize = 13;

pub(super) fn draw_readings(canvas: &mut Canvas, bench: &Bench, card: &Card) {
    let (inks, state, setup) = (&bench.inks, &bench.moment.state, bench.film.run().setup());
    let area = card.open(canvas, inks, "Readings", None);
    let figure = |value| words::figure(value, 7);
    let estimate = Reading::from(&bench.count) / setup.mass_ratio().sqrt();
    let lines = [
        ("Wall hits", words::count(&state.tally.wall, COUNT_ROOM), inks.text),
        ("Block hits", words::count(&state.tally.block, COUNT_ROOM), inks.text),
        ("N ÷ √(M/m)", words::figure(estimate, 12), inks.text),
        ("Mass ratio", figure(setup.mass_ratio()), inks.text),
        ("Velocity v", figure(bench.velocities().small), inks.warm),
        ("Velocity V", figure(bench.velocities().large), inks.accent),
        ("Energy", figure(setup.energy()), inks.text),
        ("Momentum", figure(bench.signed(state.momentum)), inks.text),
        ("Model time", words::figure(state.time, 12), inks.text),
    ];
    let pitch = area.height() / lines.len() as f64;
    let size = (0.62 * pitch).min(1.6 * card.unit);
    for (line, (label, value, colour)) in lines.iter().enumerate() {
        let row = row(area, pitch, line);
        let [left, right] = columns(row, [42.0, 58.0], 0.0);
        canvas.line((row.x0, row.y0), (row.x1, row.y0), 0.08 * card.unit, inks.line.faded(0.6));
        let style = TextStyle::new(0.94 * size, inks.muted).fitted(label, left.width());
        canvas.text(label, (left.x0, left.center().y + 0.36 * size), style);
        draw_cell(canvas, value, right, size, *colour);
    }
}

/// The latest collisions, newest first. On the way back the top one is the next to be undone.
pub(super) fn draw_log(canvas: &mut Canvas, bench: &Bench, card: &Card) {
    let inks = &bench.inks;
    let heading = if bench.is_reversed() { "Collision log, being undone" } else { "Collision log" };
    let area = card.open(canvas, inks, heading, None);
    let lines = (area.height() / (2.5 * card.unit)).max(2.0) as usize;
    let (pitch, size) = (area.height() / lines as f64, 1.4 * card.unit);
    let cells = |line| columns(row(area, pitch, line), [28.0, 14.0, 29.0, 29.0], 0.8 * card.unit);
    for (label, cell) in ["number", "with", "v", "V"].into_iter().zip(cells(0)) {
        draw_cell(canvas, label, cell, size, inks.muted);
    }
    let shown = usize::try_from(&bench.count).map_or(lines - 1, |count| count.min(lines - 1));
    let oldest: Count = &bench.count + 1u8 - shown;
    for (line, collision) in (1..=shown).rev().zip(bench.film.run().collisions_from(&oldest)) {
        let velocities =
            collision.state.velocities.map(|&velocity| words::figure(bench.signed(velocity), 5));
        let entries = [
            (words::count(&collision.state.tally.total(), COUNT_ROOM), inks.text),
            (collision.contact.name().into(), bench.ink(collision.contact)),
            (velocities.small, inks.text),
            (velocities.large, inks.text),
        ];
        let fade = 1.0 - 0.6 * (line - 1) as f64 / lines as f64;
        for ((text, colour), cell) in entries.into_iter().zip(cells(line)) {
            draw_cell(canvas, &text, cell, size, colour.faded(fade));
        }
    }
}

fn row(area: Rect, pitch: f64, line: usize) -> Rect {
    let y0 = area.y0 + pitch * line as f64;
    Rect { y0, y1: y0 + pitch, ..area }
}

fn draw_cell(canvas: &mut Canvas, text: &str, cell: Rect, size: f64, colour: Rgba) {
    let style = TextStyle::new(size, colour).align(Align::Right);
    canvas.text(text, (cell.x1, cell.center().y + 0.36 * size), style.fitted(text, cell.width()));
}
