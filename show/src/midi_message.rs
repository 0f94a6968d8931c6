//! The kinds of MIDI channel message, as the high half of a status byte, and the controllers in use.

/// A key is let go.
pub const NOTE_OFF: u8 = 0x80;
/// A key is struck. With a velocity of 0 it is let go.
pub const NOTE_ON: u8 = 0x90;
/// The pressure on one held key changes.
pub const KEY_PRESSURE: u8 = 0xA0;
/// A controller moves.
pub const CONTROLLER: u8 = 0xB0;
/// The channel changes its instrument.
pub const PROGRAM: u8 = 0xC0;
/// The pressure on all held keys changes.
pub const CHANNEL_PRESSURE: u8 = 0xD0;

/// The controller of the sustain pedal.
pub const SUSTAIN: u8 = 64;
/// The controller that silences a channel at once.
pub const ALL_SOUND_OFF: u8 = 120;
/// The controller that puts the others back.
pub const RESET_CONTROLLERS: u8 = 121;
/// The controller that lets go of every key.
pub const ALL_NOTES_OFF: u8 = 123;

/// The channel, counted from 1, that General MIDI keeps for drums.
pub const DRUMS: u8 = 10;

/// The kind of message and its channel, counted from 1.
pub fn split(status: u8) -> (u8, u8) {
    (status & 0xF0, (status & 0x0F) + 1)
}
