//! The keys under the board.

use retrograde_core::{Goal, Target};
use retrograde_show::Note;

use crate::format::KeyRange;

/// What the board asks of its keyboard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyboardShape {
    pub key_width: f64,
    /// With fewer keys than this, even the shallowest board would not fill the frame's width.
    pub least_keys: u8,
    /// The keys that it has beyond the lowest note and the highest, as far as a piano does.
    pub spare_keys: u8,
}

/// Equal slots, one a semitone, side by side from x = 0 at y = 0.
pub(super) struct Keyboard {
    range: KeyRange,
    key_width: f64,
}

impl Keyboard {
    pub fn new(chosen: Option<KeyRange>, notes: &[Note], shape: KeyboardShape) -> Self {
        let fitted = || KeyRange::around(notes, shape.spare_keys, shape.least_keys);
        let range = chosen.unwrap_or_else(fitted);
        Self { range, key_width: shape.key_width }
    }

    pub fn targets(&self) -> Vec<Target> {
        let edge = |pitch: u8| f64::from(pitch - self.range.lowest) * self.key_width;
        let key = |pitch| Target {
            left: edge(pitch),
            right: edge(pitch + 1),
            y: 0.0,
            pitch: Some(pitch),
        };
        (self.range.lowest..=self.range.highest).map(key).collect()
    }

    /// The goal that strikes a note, whose pitch must be on the keyboard.
    pub fn goal(&self, note: &Note) -> Goal {
        let mut goal = Goal::new(usize::from(note.pitch - self.range.lowest), note.time);
        goal.force = Some(f64::from(note.velocity) / 127.0);
        goal
    }
}
