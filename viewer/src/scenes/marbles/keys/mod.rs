//! What marbles strike: a row of keys or bars a semitone apart, or plain pads.

mod bars;
mod bursts;
mod piano;
mod strikes;

use retrograde_core::Target;
use retrograde_show::look::Keys;

use super::Moment;
use super::stage::Base;
use crate::draw::{Align, Canvas, Offset, Point, Rect, Rgba, TextStyle};
pub(super) use bursts::{draw_beams, draw_bursts};
use strikes::Light;
pub(super) use strikes::Strikes;

/// Equal slots side by side, a semitone apart. Slot `i` is target `i`.
pub(super) struct Keyboard {
    lowest: u8,
    keys: usize,
    left: f64,
    top: f64,
    slot: f64,
}

/// A keyboard as it lies in the frame at one moment.
struct Row<'a> {
    moment: &'a Moment<'a>,
    lowest: i32,
    keys: i32,
    area: Rect,
    /// The pixels to a semitone.
    slot: f64,
}

impl Keyboard {
    /// The keyboard that `targets` make, if they make one.
    pub fn of(targets: &[Target]) -> Option<Self> {
        /// Slots line up if they are within this share of a slot's width.
        const SLACK: f64 = 1e-3;
        let (first, last) = (targets.first()?, targets.last()?);
        let (lowest, keys) = (first.pitch?, targets.len());
        let slot = (last.right - first.left) / keys as f64;
        let in_place = |(index, target): (usize, &Target)| {
            target.pitch.map(usize::from) == Some(usize::from(lowest) + index)
                && target.y == first.y
                && (target.left - first.left - slot * index as f64).abs() < SLACK * slot
        };
        let keyboard = Self { lowest, keys, left: first.left, top: first.y, slot };
        (keys > 1 && targets.iter().enumerate().all(in_place)).then_some(keyboard)
    }

    pub fn keys(&self) -> usize {
        self.keys
    }

    /// The height of the keys' far ends, where marbles strike.
    pub fn top(&self) -> f64 {
        self.top
    }

    pub fn draw(&self, canvas: &mut Canvas, moment: &Moment) {
        let sides = [self.left, self.left + self.slot * self.keys as f64];
        let row = Row {
            moment,
            lowest: self.lowest.into(),
            keys: self.keys as i32,
            area: moment.view.area(sides, [self.top - moment.placement.key_length, self.top]),
            slot: self.slot * moment.view.scale,
        };
        if matches!(moment.stage.base, Base::Keyboard(_)) && moment.stage.caption.is_none() {
            row.draw_apron(canvas);
        }
        canvas.rect(row.area, moment.style().case);
        match moment.style().keys {
            Keys::Bars => bars::draw(canvas, &row),
            _ => piano::draw(canvas, &row),
        }
        row.draw_pedal(canvas);
    }
}

impl Row<'_> {
    fn pitch(&self, index: i32) -> i32 {
        self.lowest + index
    }

    fn light(&self, index: i32) -> Option<Light> {
        let target = usize::try_from(index).ok().filter(|_| index < self.keys)?;
        self.moment.stage.strikes.light(target, self.moment.time)
    }

    /// The pixels between two places along the row, in slots, and two depths down it, in pixels.
    fn part(&self, [left, right]: [f64; 2], [near, far]: [f64; 2]) -> Rect {
        let Rect { x0, y0, .. } = self.area;
        Rect::new(x0 + left * self.slot, y0 + near, x0 + right * self.slot, y0 + far)
    }

    /// Writes a key's name with its baseline at `foot`: every key's if the look asks, else each C's.
    fn label(&self, canvas: &mut Canvas, index: i32, foot: Point, width: f64, colour: Rgba) {
        let pitch = self.pitch(index);
        let name = match pitch.rem_euclid(12) {
            0 => format!("C{}", pitch / 12 - 1),
            _ if self.moment.look.note_names => note_name(pitch).into(),
            _ => return,
        };
        let size = (0.46 * width).min(0.14 * self.area.height());
        canvas.text(&name, foot, TextStyle::new(size, colour).align(Align::Centre).gliding());
    }

    /// The polished front of the instrument, down to the foot of the frame, which mirrors the keys.
    fn draw_apron(&self, canvas: &mut Canvas) {
        let (style, placement) = (self.moment.style(), &self.moment.placement);
        let foot = self
            .moment
            .unmoved()
            .y1
            .max(canvas.area().y1.min(self.area.y1 + placement.frame.height));
        let apron = Rect { y0: self.area.y1 - 1.0, y1: foot, ..self.area };
        if style.is_keyed() {
            return;
        }
        let floor =
            if style.is_outlined() { style.case } else { style.inks.sky.mix(style.case, 0.3) };
        canvas.slab(apron, 0.0, style.case.mix(floor, 0.5), floor);
        let depth = self.area.height();
        let sheen = if style.is_outlined() { 0.0 } else { 0.1 };
        let mirrored =
            Rect { y0: self.area.y1 + 0.03 * depth, y1: self.area.y1 + 0.6 * depth, ..apron };
        canvas.slab(mirrored, 0.0, style.ivory.faded(sheen), style.ivory.faded(0.0));
        canvas.blended(style.light, |canvas| {
            for (index, light) in (0..self.keys).filter_map(|it| Some((it, self.light(it)?))) {
                let centre =
                    Point::new(self.area.x0 + (f64::from(index) + 0.5) * self.slot, self.area.y1);
                let strength = style.bloom.min(1.0) * (0.45 * light.held + 0.3 * light.flare);
                canvas.oval_glow(
                    centre,
                    Offset::new(2.2 * self.slot, depth),
                    light.colour.faded(strength),
                );
            }
        });
    }

    /// A strip along the keys' far ends, which shines while the sustain pedal is down.
    fn draw_pedal(&self, canvas: &mut Canvas) {
        let (style, accent) = (self.moment.style(), self.moment.accent());
        let (down, warm) = (self.moment.stage.strikes.pedal(self.moment.time), style.inks.warm);
        let strip = Rect { y1: self.area.y0 + 0.26 * accent, ..self.area };
        canvas.rect(strip, style.inks.line.mix(warm.lighter(0.25), down));
        canvas.blended(style.light, |canvas| {
            let haze = Rect { y0: strip.y0 - 1.6 * accent, y1: strip.y0, ..strip };
            canvas.slab(haze, 0.0, warm.faded(0.0), warm.faded(0.2 * down * style.bloom));
        });
    }
}

/// Targets that are not a keyboard, each as a bar that dips and lights up.
pub(super) fn draw_pads(canvas: &mut Canvas, moment: &Moment) {
    let (radius, inks) = (moment.take.marble_radius, moment.inks());
    for (index, target) in moment.take.targets.iter().enumerate() {
        let light = moment.stage.strikes.light(index, moment.time);
        let colour = light.map_or(inks.muted, |light| inks.muted.mix(light.colour, light.held));
        let top = target.y - light.map_or(0.0, |light| 0.6 * radius * light.held);
        let middle = target.left.midpoint(target.right);
        let half = (0.5 * (target.right - target.left) - 0.1 * radius).max(radius);
        let area = moment.view.area([middle - half, middle + half], [top - 1.6 * radius, top]);
        canvas.slab(area, 0.5 * moment.radius(), colour, colour.darker(0.3));
    }
}

fn is_black(pitch: i32) -> bool {
    matches!(pitch.rem_euclid(12), 1 | 3 | 6 | 8 | 10)
}

fn note_name(pitch: i32) -> &'static str {
    ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "G♯", "A", "B♭", "B"][pitch.rem_euclid(12) as usize]
}

/// Black or white, whichever reads on `ground`.
fn ink_on(ground: Rgba) -> Rgba {
    if ground.luma() > 0.42 { Rgba::BLACK.faded(0.5) } else { Rgba::WHITE.faded(0.6) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_pitched_pads_are_not_a_keyboard() {
        let pad = |left: f64, pitch| Target { left, right: left + 1.0, y: 0.0, pitch: Some(pitch) };
        assert!(Keyboard::of(&[pad(0.0, 60), pad(1.0, 61), pad(2.0, 62)]).is_some());
        assert!(Keyboard::of(&[pad(0.0, 60), pad(1.0, 62), pad(2.0, 64)]).is_none());
        assert!(Keyboard::of(&[pad(0.0, 60), pad(4.0, 61), pad(5.0, 62)]).is_none());
    }
}
