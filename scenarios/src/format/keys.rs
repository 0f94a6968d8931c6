//! The range of a keyboard.

use retrograde_show::settings::{Kind, Value};
use retrograde_show::{Note, Pitch};
use serde::Deserialize;

/// Semitones in an octave.
pub(crate) const OCTAVE: u8 = 12;

/// The lowest and highest keys of a keyboard: at least an octave of a piano.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "(Pitch, Pitch)")]
pub(crate) struct KeyRange {
    pub lowest: u8,
    pub highest: u8,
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

impl Value for KeyRange {
    fn kind() -> Kind {
        <(Pitch, Pitch)>::kind()
    }

    fn typed(&self) -> String {
        (Pitch(self.lowest), Pitch(self.highest)).typed()
    }
}

impl KeyRange {
    pub const PIANO: Self = Self { lowest: 21, highest: 108 };

    /// The key for a pitch: itself, or the nearest that is whole octaves away.
    pub fn fold(self, pitch: i32) -> Pitch {
        let [lowest, highest, octave] = [self.lowest, self.highest, OCTAVE].map(i32::from);
        let key = match pitch {
            _ if pitch < lowest => lowest + (pitch - lowest).rem_euclid(octave),
            _ if pitch > highest => highest - (highest - pitch).rem_euclid(octave),
            _ => pitch,
        };
        Pitch(key as u8)
    }

    /// A range of at least `least_keys` that reaches `spare_keys` past the notes, and ends on white keys.
    pub fn around(notes: &[Note], spare_keys: u8, least_keys: u8) -> Self {
        let pitches = || notes.iter().map(|note| note.pitch);
        let Self { lowest: bottom, highest: top } = Self::PIANO;
        let (lowest, highest) = (pitches().min().unwrap_or(bottom), pitches().max().unwrap_or(top));
        let span = (highest - lowest + 2 * spare_keys).max(least_keys - 1).min(top - bottom);
        let margin = (span - (highest - lowest)) / 2;
        let lowest = lowest.saturating_sub(margin).clamp(bottom, top - span);
        let highest = lowest + span;
        Self {
            lowest: lowest - u8::from(Pitch(lowest).is_black()),
            highest: highest + u8::from(Pitch(highest).is_black()),
        }
    }
}
