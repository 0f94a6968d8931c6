//! Where one channel's controllers stand, as General MIDI defines them.

use super::message::Standard;
use super::setting::Setting;
use crate::midi_message::*;

/// The middle of a 14-bit value: no bend, or no tuning.
const CENTRE: u16 = 0x2000;
/// The least value at which a pedal is down.
const PEDAL_DOWN: u8 = 64;

/// The registered parameters that move the pitch, and the number that selects none.
const BEND_RANGE: [u8; 2] = [0, 0];
const FINE_TUNING: [u8; 2] = [0, 1];
const COARSE_TUNING: [u8; 2] = [0, 2];
const NO_PARAMETER: [u8; 2] = [127, 127];

/// The banks that say whether a channel is a drum kit.
const GM2_DRUMS: u8 = 120;
const GM2_MELODY: u8 = 121;
const XG_EFFECT_KITS: u8 = 126;
const XG_DRUMS: u8 = 127;

/// What all the channels of a port share.
#[derive(Clone, Copy)]
pub(super) struct Master {
    pub volume: u8,
    pub semitones: i8,
    pub cents: i16,
}

impl Master {
    pub const RESET: Self = Self { volume: 127, semitones: 0, cents: 0 };
}

#[derive(Clone, Copy)]
pub(super) struct Controllers {
    pub drums: bool,
    pub bank: u8,
    pub program: u8,
    pub key_shift: i8,
    pub sustain: bool,
    pub sostenuto: bool,
    pub soft: bool,
    /// The bank that the next program change will take.
    next_bank: Option<u8>,
    volume: u8,
    expression: u8,
    pan: u8,
    modulation: u8,
    bend: u16,
    /// Semitones and cents.
    bend_range: [u8; 2],
    fine_tuning: u16,
    coarse_tuning: u8,
    /// The registered parameter that data entry sets.
    parameter: [u8; 2],
    /// Whether a maker's own parameter was selected since, and takes the data instead.
    is_unregistered: bool,
}

impl Controllers {
    /// How the channel of this number stands after a reset.
    pub fn new(number: u8) -> Self {
        Self {
            drums: number == DRUMS,
            bank: 0,
            program: 0,
            key_shift: 0,
            sustain: false,
            sostenuto: false,
            soft: false,
            next_bank: None,
            volume: 100,
            expression: 127,
            pan: 64,
            modulation: 0,
            bend: CENTRE,
            bend_range: [2, 0],
            fine_tuning: CENTRE,
            coarse_tuning: 64,
            parameter: NO_PARAMETER,
            is_unregistered: false,
        }
    }

    /// Takes a channel message that is not a note.
    pub fn take(&mut self, kind: u8, first: u8, second: u8, standard: Standard) {
        match kind {
            CONTROLLER => self.control(first, second),
            PROGRAM => self.change_program(first, standard),
            PITCH_BEND => self.bend = u16::from(second) << 7 | u16::from(first),
            _ => {}
        }
    }

    fn change_program(&mut self, program: u8, standard: Standard) {
        self.program = program;
        let Some(bank) = self.next_bank.take() else { return };
        (self.drums, self.bank) = match (bank, standard) {
            (GM2_DRUMS, _) | (XG_EFFECT_KITS | XG_DRUMS, Standard::Xg) => (true, 0),
            (GM2_MELODY, _) => (false, 0),
            (_, Standard::Xg) => (false, bank),
            _ => (self.drums, bank),
        };
    }

    fn control(&mut self, controller: u8, value: u8) {
        match controller {
            BANK => self.next_bank = Some(value),
            MODULATION => self.modulation = value,
            VOLUME => self.volume = value,
            PAN => self.pan = value,
            EXPRESSION => self.expression = value,
            SUSTAIN => self.sustain = value >= PEDAL_DOWN,
            SOSTENUTO => self.sostenuto = value >= PEDAL_DOWN,
            SOFT_PEDAL => self.soft = value >= PEDAL_DOWN,
            PARAMETER | PARAMETER_FINE => {
                self.parameter[usize::from(controller == PARAMETER_FINE)] = value;
                self.is_unregistered = false;
            }
            UNREGISTERED | UNREGISTERED_FINE => self.is_unregistered = true,
            DATA | DATA_FINE if !self.is_unregistered => self.enter(controller, value),
            RESET_CONTROLLERS => self.reset_controllers(),
            _ => {}
        }
    }

    fn enter(&mut self, controller: u8, value: u8) {
        match (self.parameter, controller) {
            (BEND_RANGE, DATA) => self.bend_range = [value, 0],
            (BEND_RANGE, _) => self.bend_range[1] = value,
            (FINE_TUNING, DATA) => self.fine_tuning = u16::from(value) << 7,
            (FINE_TUNING, _) => self.fine_tuning = self.fine_tuning & !0x7F | u16::from(value),
            (COARSE_TUNING, DATA) => self.coarse_tuning = value,
            _ => {}
        }
    }

    /// The instrument, the volume, the pan and the tuning are not among what this resets.
    fn reset_controllers(&mut self) {
        let Self { modulation, expression, bend, parameter, sustain, sostenuto, soft, .. } =
            Self::new(1);
        *self = Self { modulation, expression, bend, parameter, sustain, sostenuto, soft, ..*self };
    }

    /// What these controllers do to the notes that sound.
    pub fn setting(&self, master: Master) -> Setting {
        let share = |value: u8| f32::from(value) / 127.0;
        let signed = |value: u16| (f32::from(value) - f32::from(CENTRE)) / f32::from(CENTRE);
        let range = f32::from(self.bend_range[0]) + f32::from(self.bend_range[1]) / 100.0;
        // A drum's key picks the drum, so whatever moves by whole keys leaves drums alone.
        let transposed = f32::from(self.coarse_tuning) - 64.0
            + f32::from(self.key_shift)
            + f32::from(master.semitones);
        let tuned = signed(self.fine_tuning) + f32::from(master.cents) / 100.0;
        Setting {
            level: share(self.volume) * share(self.expression) * share(master.volume),
            shift: range * signed(self.bend) + if self.drums { 0.0 } else { transposed + tuned },
            pan: self.pan,
            modulation: self.modulation,
            drums: self.drums,
        }
    }
}
