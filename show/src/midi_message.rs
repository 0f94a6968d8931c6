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
/// The pitch wheel moves.
pub const PITCH_BEND: u8 = 0xE0;

/// The controller that picks the bank of the next instrument.
pub const BANK: u8 = 0;
/// The controller of vibrato.
pub const MODULATION: u8 = 1;
/// The controller that sets the selected parameter.
pub const DATA: u8 = 6;
/// The controller of a channel's volume.
pub const VOLUME: u8 = 7;
/// The controller of a channel's place between the loudspeakers.
pub const PAN: u8 = 10;
/// The controller of a second volume, for swells and fades.
pub const EXPRESSION: u8 = 11;
/// The low seven bits of [`DATA`].
pub const DATA_FINE: u8 = 38;
/// The controller of the sustain pedal.
pub const SUSTAIN: u8 = 64;
/// The controller of the pedal that holds only the keys that are down.
pub const SOSTENUTO: u8 = 66;
/// The controller of the soft pedal.
pub const SOFT_PEDAL: u8 = 67;
/// The low seven bits of [`UNREGISTERED`].
pub const UNREGISTERED_FINE: u8 = 98;
/// The controller that selects a parameter of a maker's own.
pub const UNREGISTERED: u8 = 99;
/// The low seven bits of [`PARAMETER`].
pub const PARAMETER_FINE: u8 = 100;
/// The controller that selects a registered parameter, such as the tuning.
pub const PARAMETER: u8 = 101;
/// The controller that silences a channel at once.
pub const ALL_SOUND_OFF: u8 = 120;
/// The controller that puts the others back.
pub const RESET_CONTROLLERS: u8 = 121;
/// The controller that lets go of every key.
pub const ALL_NOTES_OFF: u8 = 123;
/// The last of the changes of mode, each of which lets go of every key too.
pub const POLY_MODE: u8 = 127;

/// The channel, counted from 1, that General MIDI keeps for drums.
pub const DRUMS: u8 = 10;

/// The kind of message and its channel, counted from 1.
pub fn split(status: u8) -> (u8, u8) {
    (status & 0xF0, (status & 0x0F) + 1)
}
