//! Splits a voice into words, and says what each one means.

use std::ops::Range;

use retrograde_show::{Pitch, PitchError};

use super::Key;
use super::error::{LENGTHS, NotationError, TEMPOS};
use crate::error::quotable;
use crate::{limits, suggest};

/// The marks of loudness and their MIDI velocities.
const DYNAMICS: [(&str, u8); 8] = [
    ("ppp", 16),
    ("pp", 32),
    ("p", 48),
    ("mp", 64),
    ("mf", 80),
    ("f", 96),
    ("ff", 112),
    ("fff", 127),
];

/// One word of a voice. A length is in beats, and is `None` where it is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Note { pitch: u8, octave: u8, length: Option<f64> },
    Rest(Option<f64>),
    Hold(Option<f64>),
    ChordStart,
    ChordEnd(Option<f64>),
    RepeatStart,
    RepeatEnd(u32),
    BarLine,
    Loudness(u8),
    Tempo(f64),
    Pedal { down: bool },
}

/// The bytes of each word. Spaces and commas part words, brackets and bar lines need none, and
/// `//` starts a comment.
pub(super) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_space = |c: char| c.is_whitespace() || c == ',';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_space);
        while rest.starts_with("//") {
            rest = rest.split_once('\n')?.1.trim_start_matches(is_space);
        }
        let first = rest.chars().next()?;
        let ends_word = |&(at, c): &(usize, char)| {
            "[(|".contains(first)
                || is_space(c)
                || "[]()|".contains(c)
                || rest[at..].starts_with("//")
        };
        let length = rest.char_indices().skip(1).find(ends_word).map_or(rest.len(), |(at, _)| at);
        let start = text.len() - rest.len();
        rest = &rest[length..];
        Some(start..start + length)
    })
}

impl Word {
    /// Reads a word. A note with no octave takes `octave`, and one with no sign takes that of `key`.
    pub fn parse(word: &str, octave: u8, key: &Key) -> Result<Self, NotationError> {
        if let Some(mark) = word.strip_prefix('!') {
            return loudness(mark).map(Self::Loudness).ok_or(NotationError::Loudness);
        }
        if let Some(tempo) = word.strip_prefix("tempo") {
            let tempo = tempo.strip_prefix('=').and_then(|number| number.parse().ok());
            return tempo
                .filter(|t| TEMPOS.contains(t))
                .map(Self::Tempo)
                .ok_or(NotationError::Tempo);
        }
        if let Some(count) = word.strip_prefix(')') {
            let count = count.strip_prefix(['x', 'X', '×', '*']).and_then(|n| n.parse().ok());
            let count = count.filter(|count| (1..=limits::REPEATS).contains(count));
            return count.map(Self::RepeatEnd).ok_or(NotationError::RepeatCount);
        }
        match word {
            "[" => Ok(Self::ChordStart),
            "(" => Ok(Self::RepeatStart),
            "|" => Ok(Self::BarLine),
            "pedal=down" => Ok(Self::Pedal { down: true }),
            "pedal=up" => Ok(Self::Pedal { down: false }),
            _ => Self::with_length(word, octave, key),
        }
    }

    fn with_length(word: &str, octave: u8, key: &Key) -> Result<Self, NotationError> {
        let (name, length) = match word.split_once(':') {
            Some((name, length)) => (name, Some(beats(length).ok_or(NotationError::Length)?)),
            None => (word, None),
        };
        match name {
            "r" | "R" => Ok(Self::Rest(length)),
            "~" => Ok(Self::Hold(length)),
            "]" => Ok(Self::ChordEnd(length)),
            _ => match Pitch::parse(&key.spell(name), Some(octave)) {
                Ok((Pitch(pitch), octave)) => Ok(Self::Note { pitch, octave, length }),
                Err(PitchError::Malformed) => {
                    let word = quotable(word);
                    Err(NotationError::UnknownWord { word: word.into(), advice: advice(word) })
                }
                Err(other) => Err(other.into()),
            },
        }
    }
}

fn loudness(mark: &str) -> Option<u8> {
    let named = DYNAMICS.iter().find(|(name, _)| *name == mark).map(|&(_, velocity)| velocity);
    named.or_else(|| mark.parse().ok().filter(|velocity| (1..=127).contains(velocity)))
}

/// A length such as `2`, `1.5` or `3/4`. Each dot after it adds half as much as was added before.
fn beats(text: &str) -> Option<f64> {
    let plain = text.trim_end_matches('.');
    let dotted = 2.0 - 1.0 / f64::from(1_u8.checked_shl((text.len() - plain.len()) as u32)?);
    let (above, below) = plain.split_once('/').unwrap_or((plain, "1"));
    let beats = dotted * above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    LENGTHS.contains(&beats).then_some(beats)
}

/// What to write in place of a word that means nothing.
fn advice(word: &str) -> String {
    let is_sound = |word: &str| {
        let (name, length) = word.split_once(':').unwrap_or((word, "1"));
        let named = matches!(name, "r" | "]") || Pitch::parse(name, Some(4)).is_ok();
        named && beats(length).is_some()
    };
    let respelt = respellings(word).into_iter().find(|word| is_sound(word));
    let mark = DYNAMICS.iter().find(|(name, _)| *name == word).map(|(name, _)| format!("!{name}"));
    let command =
        || suggest::nearest(word, ["tempo=120", "pedal=down", "pedal=up"]).map(Into::into);
    match mark.or(respelt).or_else(command) {
        Some(near) => format!("did you mean `{near}`?"),
        None => PitchError::Malformed.to_string(),
    }
}

/// The word as this notation would spell it, supposing each of the ways that others spell notes.
fn respellings(word: &str) -> Vec<String> {
    let (name, length) = word.split_at(word.find([':', '/', '.']).unwrap_or(word.len()));
    let length = if length.starts_with(['/', '.']) { format!(":1{length}") } else { length.into() };
    let (octave, letters): (String, String) = name.chars().partition(char::is_ascii_digit);
    let letters = letters.to_lowercase();
    let solfege = [("do", "C"), ("re", "D"), ("mi", "E"), ("fa", "F"), ("sol", "G"), ("la", "A")];
    let others =
        [("si", "B"), ("ti", "B"), ("h", "B"), ("rest", "r"), ("-", "r"), ("_", "r"), ("z", "r")];
    let renamed = solfege.iter().chain(&others).find(|(other, _)| *other == letters);

    let mut rest = letters.chars();
    let letter = rest.next().unwrap_or(' ').to_ascii_uppercase();
    let accidental = match rest.as_str().trim_start_matches('-') {
        "s" | "is" | "sharp" | "+" => "#",
        "f" | "es" | "flat" => "b",
        other => other,
    };
    let names = renamed
        .map(|(_, name)| name.to_string())
        .into_iter()
        .chain([format!("{letter}{accidental}")]);
    names.map(|name| format!("{name}{octave}{length}")).collect()
}
