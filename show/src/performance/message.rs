//! MIDI messages, each with the place that it comes from.

use serde::{Deserialize, Serialize};

/// One message of a song.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// When, in seconds of the song.
    pub time: f64,
    /// The track or voice that holds it, from 0.
    pub track: u16,
    /// The port that it goes to. Each port has sixteen channels of its own.
    pub port: u8,
    /// What it says.
    pub body: Body,
}

/// What a message says. Channels count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Body {
    /// A channel message: its status byte and two data bytes.
    Channel(u8, u8, u8),
    /// The port falls silent, forgets its settings, and follows this standard from now on.
    Reset(Standard),
    /// A channel becomes a drum kit, or stops being one.
    Drums(u8, bool),
    /// A channel sounds this many semitones above its keys.
    KeyShift(u8, i8),
    /// The volume of the whole port, from 0 to 127.
    MasterVolume(u8),
    /// The whole port sounds this many semitones above its keys.
    MasterShift(i8),
    /// The whole port is tuned this many cents up.
    MasterTune(i16),
    /// The track is over, and lets go of any key that it still holds.
    EndOfTrack,
}

/// A dialect of MIDI. They differ in how a channel is made a drum kit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Standard {
    /// General MIDI, level 1 or 2.
    #[default]
    General,
    /// Roland's GS.
    Gs,
    /// Yamaha's XG.
    Xg,
}
