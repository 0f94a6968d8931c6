//! A note of a song.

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
