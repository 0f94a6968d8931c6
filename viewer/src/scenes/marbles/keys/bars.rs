//! A vibraphone's bars, strung on two cords over their resonators.

use std::f64::consts::TAU;

use super::piano::{lit, outlined};
use super::row::{Row, ink_on, is_black};
use crate::draw::{Canvas, Point, Rect, Rgba};

/// The length of the lowest bar and of the highest, as shares of the row's depth.
const LONGEST: f64 = 0.94;
const SHORTEST: f64 = 0.52;
/// A free bar has its nodes this share of its length from each end, and the cords pass there.
const NODE: f64 = 0.224;
/// The space between two bars, in slots.
const GAP: f64 = 0.16;
/// How often a struck bar is seen to shake, in hertz.
const SHAKING: f64 = 11.0;

pub(super) fn draw(canvas: &mut Canvas, row: &Row) {
    let (style, depth, keys) = (row.moment.style(), row.area.height(), f64::from(row.keys));
    let length = |along: f64| depth * (LONGEST + (SHORTEST - LONGEST) * along / keys);
    let cord = style.case.mix(style.inks.muted, 0.5);
    for node in [NODE, 1.0 - NODE] {
        let end = |along: f64| row.part([along; 2], [node * length(along); 2]).origin();
        canvas.line(end(0.1), end(keys - 0.1), 0.12 * row.slot, cord);
    }
    let mut labels = Vec::new();
    for index in 0..row.keys {
        let (left, light) = (f64::from(index), row.light(index));
        let length = length(left + 0.5);
        let shake = light.map_or(0.0, |it| {
            0.035
                * depth
                * (0.5 + it.loudness)
                * it.flare
                * (0.6 + 0.4 * (TAU * SHAKING * it.age).cos())
        });
        let bar = row.part([left + 0.5 * GAP, left + 1.0 - 0.5 * GAP], [shake, length + shake]);
        let metal = if is_black(row.pitch(index)) { style.ebony } else { style.ivory };
        let colour = if style.is_outlined() {
            outlined(canvas, row, bar, metal, light)
        } else {
            let [back, near] = lit([metal, metal.darker(0.25)], light);
            let tube = row.part([left + 0.22, left + 0.78], [length, depth]);
            canvas.slab(tube, 0.0, near.mix(style.case, 0.72), style.case);
            let (corner, bevel) = (0.14 * row.slot, 0.08 * row.slot);
            canvas.slab(bar, corner, back.lighter(0.35), near.darker(0.45));
            canvas.slab(Rect { x1: bar.x1, ..bar.inflate(-bevel, -bevel) }, corner, back, near);
            near
        };
        let at = |share: f64| Point::new(bar.center().x, bar.y0 + share * length);
        for node in [NODE, 1.0 - NODE] {
            let pin = if style.is_outlined() { cord } else { Rgba::BLACK.faded(0.55) };
            canvas.disc(at(node), 0.09 * row.slot, pin);
        }
        labels.push((index, at(0.56), colour));
    }
    for (index, foot, colour) in labels {
        row.label(canvas, index, foot, 1.1 * row.slot, ink_on(colour));
    }
}
