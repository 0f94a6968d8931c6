//! Targets that make a keyboard.

use retrograde_core::Target;

use crate::draw::Rect;

/// Equal slots side by side, a semitone apart. Slot `i` is target `i`.
pub(in crate::scenes::marbles) struct Keyboard {
    pub lowest: u8,
    keys: usize,
    pub left: f64,
    top: f64,
    pub slot: f64,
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

    /// The line of those ends, as a box with no height.
    pub fn far_ends(&self) -> Rect {
        Rect::new(self.left, self.top, self.left + self.slot * self.keys as f64, self.top)
    }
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
