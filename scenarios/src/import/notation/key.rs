//! Key signatures.

use retrograde_show::settings::{Kind, Value};
use serde::Deserialize;

/// The letters in the order in which key signatures sharpen them, each a fifth above the last.
const FIFTHS: &str = "FCGDAEB";

/// A key signature, written as the name of its key: `"G"`, `"Bb major"`, `"F#m"` or `"E minor"`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Key {
    name: String,
    /// Negative for flats.
    sharps: i32,
}

#[derive(Debug, thiserror::Error)]
#[error("a key is written as \"G\", \"Bb\" or \"F# minor\", and has at most seven sharps or flats")]
pub(crate) struct KeyError;

impl TryFrom<String> for Key {
    type Error = KeyError;

    fn try_from(name: String) -> Result<Self, KeyError> {
        let mut letters = name.trim().chars();
        let letter = letters.next().ok_or(KeyError)?.to_ascii_uppercase();
        // C has no sharps, and each fifth up adds one.
        let natural = FIFTHS.find(letter).ok_or(KeyError)? as i32 - 1;
        let rest = letters.as_str().trim_start_matches([' ', '-']);
        let signs = [("#", 7), ("♯", 7), ("sharp", 7), ("b", -7), ("♭", -7), ("flat", -7), ("", 0)];
        let signed = |(sign, shift): (&str, i32)| Some((rest.strip_prefix(sign)?.trim(), shift));
        let (mode, shift) = signs.into_iter().find_map(signed).ok_or(KeyError)?;
        let mode_shift = match mode.to_lowercase().as_str() {
            _ if mode == "M" => 0,
            "" | "maj" | "major" => 0,
            "m" | "min" | "minor" => -3,
            _ => return Err(KeyError),
        };
        let sharps = natural + shift + mode_shift;
        if sharps.abs() <= 7 { Ok(Self { name, sharps }) } else { Err(KeyError) }
    }
}

impl Key {
    /// The name of a note with this key's sharp or flat written in, unless it has a sign already.
    pub(super) fn spell(&self, name: &str) -> String {
        let (letter, rest) = name.split_at_checked(1).unwrap_or(("", name));
        let place = FIFTHS.find(&letter.to_ascii_uppercase()).filter(|_| !letter.is_empty());
        let sign = match place.map(|place| place as i32) {
            _ if !rest.chars().all(char::is_numeric) => "",
            Some(place) if place < self.sharps => "#",
            Some(place) if place >= 7 + self.sharps => "b",
            _ => "",
        };
        [letter, sign, rest].concat()
    }
}

impl Value for Key {
    fn kind() -> Kind {
        Kind::Words
    }

    fn typed(&self) -> String {
        self.name.clone()
    }
}
