//! How a channel stands at one moment.

use super::controllers::{Controllers, Master};

/// What a channel's controllers do to the notes that sound on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// Volume times expression times master volume, from 0 to 1. It counts as velocity does.
    pub level: f32,
    /// The semitones by which tuning and bend raise the pitch.
    pub shift: f32,
    /// From 0 at the left to 127 at the right.
    pub pan: u8,
    /// The depth of vibrato, from 0 to 127.
    pub modulation: u8,
    /// Whether the channel is a drum kit.
    pub drums: bool,
}

impl Default for Setting {
    /// How a channel of pitches stands after a reset.
    fn default() -> Self {
        Controllers::new(1).setting(Master::RESET)
    }
}
