//! The title, what is happening, and the counter.

use super::panels::{columns, rows};
use super::{Bench, counter, words};
use crate::draw::{Canvas, Face, Lettering, Rect, Rgba, TextStyle};

/// Time is said to be slowed once it passes this many times slower than at the start.
const SLOWED: f64 = 2.0;

pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, area: Rect, unit: f64) {
    let [words, counter] = if area.width() > 100.0 * unit {
        columns(area, [1.0, 1.0], 2.0 * unit)
    } else {
        rows(area, [1.0, 1.1], 0.0)
    };
    draw_words(canvas, bench, words, unit);
    counter::draw(canvas, bench, counter, unit);
}

pub(super) fn draw_words(canvas: &mut Canvas, bench: &Bench, area: Rect, unit: f64) {
    let title = bench.look.title.as_deref().unwrap_or("Colliding blocks");
    let font = bench.look.font.as_ref().and_then(|font| font.content.as_ref());
    let style = Lettering { font, ..TextStyle::new(4.6 * unit, bench.inks.text).face(Face::Serif) };
    let mut baseline = area.y0 + 3.6 * unit;
    canvas.text(title, (area.x0, baseline), style.fitted(title, area.width()));
    if let Some(subtitle) = &bench.look.subtitle {
        baseline += 2.9 * unit;
        let style = TextStyle::new(1.7 * unit, bench.inks.muted).fitted(subtitle, area.width());
        canvas.text(subtitle, (area.x0, baseline), style);
    }
    baseline += 3.2 * unit;
    let (status, colour) = status(bench);
    canvas.disc((area.x0 + 0.5 * unit, baseline - 0.6 * unit), 0.5 * unit, colour);
    let style = TextStyle::new(1.7 * unit, colour).fitted(&status, area.width() - 2.0 * unit);
    canvas.text(&status, (area.x0 + 1.8 * unit, baseline), style);
}

/// What is happening, and its colour.
fn status(bench: &Bench) -> (String, Rgba) {
    let (inks, slowness) = (&bench.inks, bench.moment.slowness);
    let at_start = bench.moment.state.time.to_f64() == 0.0;
    let (words, colour) = match (bench.is_reversed(), bench.held) {
        (true, _) if at_start => ("Back at the start", inks.good),
        (true, _) => ("Velocities reversed", inks.bad),
        (false, true) => ("Held at a collision", inks.text),
        _ if bench.count == *bench.film.run().count() => ("No collision can follow", inks.good),
        _ if bench.count.is_zero() => ("Sliding in", inks.muted),
        _ => ("Colliding", inks.warm),
    };
    if slowness >= SLOWED && !bench.held {
        (
            format!(
                "{words} · slow motion ÷ {}",
                words::figure(slowness, if slowness < 1e3 { 3 } else { 2 })
            ),
            colour,
        )
    } else {
        (words.into(), colour)
    }
}
