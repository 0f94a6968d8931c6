//! The music behind a take.

use serde::{Deserialize, Serialize};

/// One strike of a key. Times are the song's: add the take's `lead_in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// When it starts, in seconds.
    pub time: f64,
    /// How long the key is held, in seconds.
    pub length: f64,
    /// The MIDI pitch.
    pub pitch: u8,
    /// The MIDI velocity, from 1 to 127.
    pub velocity: u8,
    /// The track or voice, from 0.
    pub track: u16,
    /// The MIDI channel, from 1.
    pub channel: u8,
}

/// A channel message: its song time, status byte and two data bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MidiEvent(pub f64, pub u8, pub u8, pub u8);

/// The music of a scene. Empty when the scene is not a song.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Score {
    /// The strikes in order of time. Note `i` is goal `i`, and a marble's `goal` indexes this.
    pub notes: Vec<Note>,
    /// The spans `(channel, down, up)` for which a sustain pedal is held, in order of `down`.
    pub pedal: Vec<(u8, f64, f64)>,
    /// The whole performance in order of time, drums and unselected tracks too, for a soundfont.
    pub midi: Vec<MidiEvent>,
}
