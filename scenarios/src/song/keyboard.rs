//! The keys under the board.

use retrograde_core::{BoardSpec, Goal, Target};
use serde::Deserialize;

use crate::Note;
use crate::pitch::Pitch;

const OCTAVE: u8 = 12;
/// The least width of a key in marble radii, so that marbles can strike neighbouring keys at once.
const NARROWEST_KEY: f64 = 2.07;
/// The height of a scene with the shallowest board, in peg spacings.
const LEAST_HEIGHT: f64 = 14.0;

/// The lowest and highest keys of a keyboard: at least an octave of a piano.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "(Pitch, Pitch)")]
pub(crate) struct KeyRange {
    lowest: u8,
    highest: u8,
}

impl TryFrom<(Pitch, Pitch)> for KeyRange {
    type Error = &'static str;

    fn try_from((Pitch(lowest), Pitch(highest)): (Pitch, Pitch)) -> Result<Self, Self::Error> {
        if lowest < Self::PIANO.lowest || highest > Self::PIANO.highest {
            Err("the keys must lie within a piano's, from A0 to C8")
        } else if highest < lowest + OCTAVE - 1 {
            Err("give the lowest key and then the highest, with at least 12 keys in all")
        } else {
            Ok(Self { lowest, highest })
        }
    }
}

impl KeyRange {
    pub const PIANO: Self = Self { lowest: 21, highest: 108 };

    /// The key for a pitch: itself, or the nearest that is whole octaves away.
    pub(super) fn fold(self, pitch: i32) -> Pitch {
        let [lowest, highest, octave] = [self.lowest, self.highest, OCTAVE].map(i32::from);
        let key = match pitch {
            _ if pitch < lowest => lowest + (pitch - lowest).rem_euclid(octave),
            _ if pitch > highest => highest - (highest - pitch).rem_euclid(octave),
            _ => pitch,
        };
        Pitch(key as u8)
    }

    /// A range of at least `least_keys` around the notes that ends on white keys.
    fn around(notes: &[Note], least_keys: u8) -> Self {
        let pitches = || notes.iter().map(|note| note.pitch);
        let Self { lowest: bottom, highest: top } = Self::PIANO;
        let (lowest, highest) = (pitches().min().unwrap_or(bottom), pitches().max().unwrap_or(top));
        let span = (highest - lowest).max(least_keys - 1).min(top - bottom);
        let margin = (span - (highest - lowest)) / 2;
        let lowest = lowest.saturating_sub(margin).clamp(bottom, top - span);
        let highest = lowest + span;
        Self {
            lowest: lowest - u8::from(Pitch(lowest).is_black()),
            highest: highest + u8::from(Pitch(highest).is_black()),
        }
    }
}

/// What the board asks of its keyboard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyboardShape {
    key_width: f64,
    /// With fewer keys than this, even the shallowest board would not fill the frame's width.
    least_keys: u8,
}

impl KeyboardShape {
    /// Unless `key_width` says otherwise, two keys lie under each gap between pegs. Keys are
    /// widened if marbles would not fit side by side on them.
    pub fn new(spec: &BoardSpec, key_width: Option<f64>) -> Self {
        let narrowest = NARROWEST_KEY * spec.physics.marble_radius;
        let key_width = key_width.unwrap_or(spec.peg_spacing / 2.0).max(narrowest);
        let keys = (LEAST_HEIGHT * spec.peg_spacing * spec.aspect / key_width).ceil();
        Self { key_width, least_keys: (keys as u8).max(OCTAVE + 1) }
    }
}

/// Equal slots, one a semitone, side by side from x = 0 at y = 0.
pub(super) struct Keyboard {
    range: KeyRange,
    key_width: f64,
}

impl Keyboard {
    pub fn new(chosen: Option<KeyRange>, notes: &[Note], shape: KeyboardShape) -> Self {
        let range = chosen.unwrap_or_else(|| KeyRange::around(notes, shape.least_keys));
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
