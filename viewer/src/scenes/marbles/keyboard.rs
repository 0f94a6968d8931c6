//! A piano keyboard under a row of semitone slots.

use retrograde_core::{KEYBOARD_DEPTH as DEPTH, Target};

use super::strikes::Light;
use super::{Moment, View};
use crate::draw::{Align, Canvas, Rect, Rgba, TextStyle};

// Lengths are in slot widths.
const BLACK_DEPTH: f64 = 4.0;
/// The dark line between two white keys.
const GAP: f64 = 0.07;
/// How far a held key sinks.
const DIP: f64 = 0.22;
/// The front edge of a white key, which is hidden as the key sinks.
const LIP: f64 = 0.3;

const CASE: Rgba = Rgba::hex(0x0a0b14);
const IVORY: [Rgba; 2] = [Rgba::hex(0xa9aec6), Rgba::hex(0xf0f1f8)];
const EBONY: [Rgba; 2] = [Rgba::hex(0x14151f), Rgba::hex(0x34374a)];

/// Equal slots side by side, a semitone apart. Slot `i` is target `i`.
pub(super) struct Keyboard {
    lowest: u8,
    keys: usize,
    left: f64,
    top: f64,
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

    /// The height of the keys' front edge.
    pub fn bottom(&self) -> f64 {
        self.top - DEPTH * self.slot
    }

    pub fn draw(&self, canvas: &mut Canvas, moment: &Moment) {
        let (view, keys) = (&moment.view, self.keys as i32);
        let light = |index: i32| moment.stage.strikes.light(index.try_into().ok()?, moment.time);
        canvas.rect(self.area(view, [0.0, keys.into()], [0.0, DEPTH]), CASE);
        // A black key at either end lies over a part of the white key beyond it.
        for index in (-1..=keys).filter(|&index| !is_black(self.pitch(index))) {
            self.white_key(canvas, view, index, light(index));
        }
        for index in (0..keys).filter(|&index| is_black(self.pitch(index))) {
            self.black_key(canvas, view, index, light(index));
        }
    }

    fn white_key(&self, canvas: &mut Canvas, view: &View, index: i32, light: Option<Light>) {
        let pitch = self.pitch(index);
        let [left, right] =
            front(pitch).map(|edge| (f64::from(index) + edge).clamp(0.0, self.keys as f64));
        if right - left <= GAP {
            return;
        }
        let (sides, unit) = ([left + 0.5 * GAP, right - 0.5 * GAP], self.slot * view.scale);
        let dip = light.map_or(0.0, |light| DIP * light.held);
        let [back, face] = lit(IVORY, light);
        let lip = self.area(view, sides, [DEPTH - 1.0, DEPTH - GAP]);
        canvas.rounded(lip, 0.16 * unit, face.mix(CASE, 0.36));
        let top = self.area(view, sides, [dip, DEPTH - GAP - LIP + dip]);
        canvas.slab(top, 0.14 * unit, back, face);
        if pitch % 12 == 0 && right - left > 1.0 {
            let style = TextStyle::new(0.56 * unit, CASE.faded(0.4)).align(Align::Centre);
            let name = format!("C{}", pitch / 12 - 1);
            canvas.text(&name, (top.center().x, top.y1 - 0.4 * unit), style);
        }
    }

    fn black_key(&self, canvas: &mut Canvas, view: &View, index: i32, light: Option<Light>) {
        let (left, unit) = (f64::from(index), self.slot * view.scale);
        let held = light.map_or(0.0, |light| light.held);
        let [back, face] = lit(EBONY, light);
        let shadow = [left + 0.1, (left + 1.18 - 0.12 * held).min(self.keys as f64)];
        let shadow = self.area(view, shadow, [0.0, BLACK_DEPTH + 0.16 - 0.1 * held]);
        canvas.rounded(shadow, 0.2 * unit, CASE.faded(0.22));
        canvas.rect(self.area(view, [left, left + 1.0], [0.0, 0.5]), CASE);
        let body = self.area(view, [left, left + 1.0], [DIP * held, BLACK_DEPTH]);
        canvas.rounded(body, 0.12 * unit, back.mix(CASE, 0.5));
        let depths = [DIP * held, BLACK_DEPTH - 0.42 + DIP * held];
        canvas.slab(self.area(view, [left + 0.12, left + 0.88], depths), 0.12 * unit, back, face);
    }

    fn pitch(&self, index: i32) -> i32 {
        i32::from(self.lowest) + index
    }

    /// The pixels between two places along the keyboard and two depths down it.
    fn area(&self, view: &View, along: [f64; 2], depths: [f64; 2]) -> Rect {
        let across = along.map(|place| self.left + place * self.slot);
        view.area(across, depths.map(|depth| self.top - depth * self.slot))
    }
}

fn is_black(pitch: i32) -> bool {
    matches!(pitch.rem_euclid(12), 1 | 3 | 6 | 8 | 10)
}

/// The sides of a white key's front, from the left of its own slot.
///
/// As on a real piano, C to E share five slots equally, and F to B share seven.
fn front(pitch: i32) -> [f64; 2] {
    let (into_group, width) = match pitch.rem_euclid(12) {
        class @ 0..5 => (class, 5.0 / 3.0),
        class => (class - 5, 7.0 / 4.0),
    };
    let left = f64::from(into_group / 2) * width - f64::from(into_group);
    [left, left + width]
}

/// The colours of a key's back and front under `light`.
fn lit([back, face]: [Rgba; 2], light: Option<Light>) -> [Rgba; 2] {
    let Some(Light { colour, held, flare }) = light else { return [back, face] };
    let hot = colour.mix(Rgba::WHITE, 0.06 + 0.4 * flare);
    [back.mix(hot, held), face.mix(colour, held)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_fronts_tile_the_keyboard_and_each_covers_its_own_slot() {
        let mut edge = 0.0;
        for pitch in (0..36).filter(|&pitch| !is_black(pitch)) {
            let [left, right] = front(pitch);
            assert!((f64::from(pitch) + left - edge).abs() < 1e-12, "pitch {pitch}");
            assert!(left <= 0.0 && right >= 1.0 - 1e-12, "pitch {pitch}");
            edge = f64::from(pitch) + right;
        }
        assert_eq!(edge, 36.0);
    }

    #[test]
    fn scattered_pitched_pads_are_not_a_keyboard() {
        let pad = |left: f64, pitch| Target { left, right: left + 1.0, y: 0.0, pitch: Some(pitch) };
        assert!(Keyboard::of(&[pad(0.0, 60), pad(1.0, 61), pad(2.0, 62)]).is_some());
        assert!(Keyboard::of(&[pad(0.0, 60), pad(1.0, 62), pad(2.0, 64)]).is_none());
        assert!(Keyboard::of(&[pad(0.0, 60), pad(4.0, 61), pad(5.0, 62)]).is_none());
    }
}
