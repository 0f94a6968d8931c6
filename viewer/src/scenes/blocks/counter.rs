//! The count of collisions, and beside it the digits of π.

use retrograde_core::blocks::Reading;

use super::{Bench, pi, words};
use crate::draw::{Align, Canvas, Face, Point, Rect, Rgba, TextStyle};

/// The most digits on one line.
const LINE_DIGITS: usize = 34;
/// The digits of π that are shown past those of the count, to show that it goes on.
const SPARE_DIGITS: usize = 2;

/// Fills `area` from the right. The digits keep the size and the places that the final count needs,
/// so nothing jumps, and each of π's stands under the one that should come to match it.
pub(super) fn draw(canvas: &mut Canvas, bench: &Bench, area: Rect, unit: f64) {
    let (inks, run) = (&bench.inks, bench.film.run());
    let length = run.count().to_string().len();
    let lines = length.div_ceil(LINE_DIGITS);
    let each = length.div_ceil(lines);
    let count = format!("{:>1$}", bench.count.to_string(), length);
    let spells_pi = pi::digits_counted(run.setup()) == Some(length);

    let label = TextStyle::new(1.7 * unit, inks.muted).align(Align::Right);
    let noun = if bench.count.is_one() { "collision" } else { "collisions" };
    let room = area.width() - label.width("collisions") - 1.5 * unit;
    let spare = if spells_pi && lines == 1 { SPARE_DIGITS } else { 0 };
    let half = 0.5 * area.height();
    let pitch = half / lines as f64;
    let style = TextStyle::new(1.12 * pitch, inks.text).face(Face::Mono);
    let style = style.fitted(&"0".repeat(each + spare.min(1)), room);
    let cell = style.width("0");
    let left = area.x1 - cell * (each + spare.min(1)) as f64;

    let is_final = bench.count == *run.count();
    let mut rows = |top: f64, digits: &str, name: &str, colours: &dyn Fn(usize) -> Rgba| {
        let baseline = |line: usize| top + pitch * (line as f64 + 0.5) + 0.37 * style.size;
        canvas.text(name, (left - 1.5 * unit, baseline(lines - 1)), label);
        for (index, digit) in digits.char_indices() {
            let at = (left + cell * (index % each) as f64, baseline(index / each));
            let style = TextStyle { colour: colours(index), ..style };
            canvas.text(digit.encode_utf8(&mut [0; 4]), at, style);
        }
        baseline(lines - 1)
    };
    rows(area.y0, &count, noun, &|_| if is_final { inks.warm } else { inks.text });
    if spells_pi {
        let right = pi::agreement(&count);
        let colour = |index| if index < right { inks.good } else { inks.muted.faded(0.6) };
        let baseline = rows(area.y0 + half, pi::digits(length), "digits of π", &colour);
        let rest = format!("{}…", &pi::digits(length + spare)[length..]);
        let small = TextStyle { colour: inks.muted.faded(0.6), ..style }.fitted(&rest, cell);
        if spare > 0 {
            canvas.text(&rest, (area.x1 - cell, baseline), small);
        }
    } else if pi::approaches_pi(run.setup()) {
        draw_estimate(canvas, bench, Rect { y0: area.y0 + half, ..area });
    }
}

/// For other masses: the count over √(M/m), and π below it, with the digits that agree lit.
fn draw_estimate(canvas: &mut Canvas, bench: &Bench, area: Rect) {
    /// Significant figures.
    const FIGURES: usize = 8;
    let inks = &bench.inks;
    let estimate = Reading::from(&bench.count) / bench.film.run().setup().mass_ratio().sqrt();
    let estimate = match estimate.to_f64() {
        plain @ ..10.0 => format!("{plain:.0$}", FIGURES - 1),
        _ => words::figure(estimate, 3),
    };
    let right = if estimate.starts_with("3.") { pi::agreement(&estimate) } else { 0 };
    let pi = format!("3.{}", &pi::digits(FIGURES)[1..]);
    let pitch = 0.5 * area.height();
    let style = TextStyle::new(0.8 * pitch, inks.muted).face(Face::Mono);
    let style = style.fitted(&format!("collisions ÷ √(M/m)  {pi}"), area.width());
    let left = area.x1 - style.width(&pi);
    for (row, name, figure) in [(0.85, "collisions ÷ √(M/m)", &estimate), (1.85, "π", &pi)] {
        let start = Point::new(left, area.y0 + row * pitch);
        let label = TextStyle::new(0.85 * style.size, inks.muted).align(Align::Right);
        canvas.text(name, (left - style.size, start.y), label);
        let (agreed, rest) = figure.split_at(right.min(figure.len()));
        canvas.text(agreed, start, TextStyle { colour: inks.good, ..style });
        canvas.text(rest, (left + style.width(agreed), start.y), style);
    }
}
