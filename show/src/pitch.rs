//! Pitches and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];

/// A MIDI pitch, written as a name such as `C4` (middle C, 60), `F#3` or `Bb5`, or as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Pitch(pub u8);

/// Why a word is not a pitch.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PitchError {
    /// It is not a name.
    #[error("a note is a letter from A to G, then # or b if need be, then an octave, as in `F#4`")]
    Malformed,
    /// MIDI has no such pitch.
    #[error("this note is out of range: use C0 to G9")]
    OutOfRange,
}

impl Pitch {
    /// Reads a name, and returns its octave too. A name with no octave takes `usual_octave`.
    pub fn parse(name: &str, usual_octave: Option<u8>) -> Result<(Self, u8), PitchError> {
        let mut letters = name.chars();
        let letter = letters.next().ok_or(PitchError::Malformed)?.to_ascii_uppercase();
        let natural = NAMES.iter().position(|name| name.starts_with(letter));
        let natural = natural.ok_or(PitchError::Malformed)? as i32;

        let rest = letters.as_str();
        let (accidental, digits) = rest.split_at(rest.find(char::is_numeric).unwrap_or(rest.len()));
        let shift = match accidental {
            "" | "n" | "♮" => 0,
            "#" | "♯" => 1,
            "##" => 2,
            "b" | "♭" => -1,
            "bb" => -2,
            _ => return Err(PitchError::Malformed),
        };
        let octave = if digits.is_empty() { usual_octave } else { digits.parse().ok() };
        let octave = octave.ok_or(PitchError::Malformed)?;
        Ok((Self::from_number((12 * (i32::from(octave) + 1) + natural + shift).into())?, octave))
    }

    fn from_number(number: i64) -> Result<Self, PitchError> {
        u8::try_from(number).ok().filter(|&n| n < 128).map(Self).ok_or(PitchError::OutOfRange)
    }

    /// Whether a piano has a black key for it.
    pub fn is_black(self) -> bool {
        NAMES[usize::from(self.0 % 12)].ends_with('#')
    }
}

impl FromStr for Pitch {
    type Err = PitchError;

    fn from_str(name: &str) -> Result<Self, PitchError> {
        Ok(Self::parse(name.trim(), None)?.0)
    }
}

impl fmt::Display for Pitch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", NAMES[usize::from(self.0 % 12)], i32::from(self.0 / 12) - 1)
    }
}

impl<'de> Deserialize<'de> for Pitch {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(NameOrNumber)
    }
}

struct NameOrNumber;

impl de::Visitor<'_> for NameOrNumber {
    type Value = Pitch;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a note name in quotes, such as \"C4\", or a MIDI number")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Pitch, E> {
        name.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Pitch, E> {
        Pitch::from_number(number.cast_signed()).map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_their_midi_numbers() {
        let known = [("C4", 60), ("A0", 21), ("a4", 69), ("bb3", 58), ("B#3", 60), ("E♭5", 75)];
        for (name, number) in known {
            assert_eq!(name.parse(), Ok(Pitch(number)), "{name}");
        }
        assert_eq!("G#9".parse::<Pitch>(), Err(PitchError::OutOfRange));
        assert_eq!("H4".parse::<Pitch>(), Err(PitchError::Malformed));
    }

    #[test]
    fn every_name_reads_back() {
        for pitch in (12..128).map(Pitch) {
            assert_eq!(pitch.to_string().parse(), Ok(pitch));
        }
    }
}
