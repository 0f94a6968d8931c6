//! Music as every reader of it hands it on.

use retrograde_show::{MidiEvent, Note};

/// A whole piece of music. Its notes, and its MIDI messages, are in order of time.
pub(crate) struct Piece {
    pub notes: Vec<Note>,
    pub events: Vec<MidiEvent>,
    /// How many tracks or voices it has.
    pub tracks: usize,
}
