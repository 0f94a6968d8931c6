//! Reads the events of one track.

use std::ops::ControlFlow::{self, Break, Continue};

use retrograde_show::midi_message as message;

use super::damage::{Damage, DamageLog};

const META: u8 = 0xFF;
const SYSEX: u8 = 0xF0;
const SYSEX_ESCAPE: u8 = 0xF7;
const META_NAME: u8 = 0x03;
const META_END: u8 = 0x2F;
const META_TEMPO: u8 = 0x51;
/// The largest variable-length number that the standard allows.
const LARGEST_NUMBER: u64 = 0x0FFF_FFFF;

/// A track's events, timed in ticks from the start of the song.
#[derive(Default)]
pub(super) struct RawTrack<'a> {
    pub name: Option<&'a [u8]>,
    /// Channel messages: the status and two data bytes.
    pub messages: Vec<(u64, [u8; 3])>,
    /// Tempo changes, in microseconds a beat.
    pub tempos: Vec<(u64, u32)>,
    /// The tick of the last event.
    pub end: u64,
}

/// Reads track number `index`, which begins at tick `start`, for as far as it makes sense.
pub(super) fn read<'a>(
    bytes: &'a [u8],
    index: u16,
    start: u64,
    damage: &mut DamageLog,
) -> RawTrack<'a> {
    let track = RawTrack { end: start, ..RawTrack::default() };
    let mut reader = Reader { bytes, running_status: None, track, index, damage };
    let fault = loop {
        if reader.bytes.is_empty() {
            break Some(Damage::NoEnd);
        }
        match reader.event() {
            Some(Continue(())) => {}
            Some(Break(())) => break (!reader.bytes.is_empty()).then_some(Damage::AfterEnd),
            None => break Some(Damage::BrokenEvent),
        }
    };
    if let Some(fault) = fault {
        reader.report(fault);
    }
    reader.track
}

/// Each method returns `None` where the bytes run out or stop making sense.
struct Reader<'a, 'log> {
    bytes: &'a [u8],
    /// The standard cancels this at a meta or SysEx event, but players keep it and files rely on that.
    running_status: Option<u8>,
    track: RawTrack<'a>,
    index: u16,
    damage: &'log mut DamageLog,
}

impl<'a> Reader<'a, '_> {
    /// Reads one event, and breaks if it is the end marker.
    fn event(&mut self) -> Option<ControlFlow<()>> {
        self.track.end += self.number()?;
        match self.status()? {
            META => return self.meta(),
            SYSEX | SYSEX_ESCAPE => _ = self.counted_bytes()?,
            status @ 0xF1.. => self.system_message(status)?,
            status => self.channel_message(status)?,
        }
        Some(Continue(()))
    }

    fn status(&mut self) -> Option<u8> {
        let data_bytes = self.bytes.iter().take_while(|&&byte| byte < 0x80);
        if *self.bytes.first()? < 0x80 {
            if self.running_status.is_some() {
                return self.running_status;
            }
            self.bytes = &self.bytes[data_bytes.count()..];
            self.report(Damage::NoStatus);
        }
        self.byte()
    }

    fn channel_message(&mut self, status: u8) -> Option<()> {
        self.running_status = Some(status);
        let first = self.data_byte()?;
        let second = match message::split(status).0 {
            message::PROGRAM | message::CHANNEL_PRESSURE => 0,
            _ => self.data_byte()?,
        };
        self.track.messages.push((self.track.end, [status, first, second]));
        Some(())
    }

    fn system_message(&mut self, status: u8) -> Option<()> {
        self.report(Damage::SystemMessage);
        let data_bytes = match status {
            0xF2 => 2,        // song position
            0xF1 | 0xF3 => 1, // time code, song select
            _ => 0,
        };
        self.bytes = self.bytes.get(data_bytes..)?;
        Some(())
    }

    fn meta(&mut self) -> Option<ControlFlow<()>> {
        match (self.byte()?, self.counted_bytes()) {
            (META_END, _) => return Some(Break(())),
            (_, None) => return None,
            (META_NAME, name) => self.track.name = self.track.name.or(name),
            (META_TEMPO, Some(&[a, b, c, ..])) if [a, b, c] != [0; 3] => {
                self.track.tempos.push((self.track.end, u32::from_be_bytes([0, a, b, c])));
            }
            (META_TEMPO, _) => self.report(Damage::BadTempo),
            _ => {}
        }
        Some(Continue(()))
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes.split_off_first().copied()
    }

    fn data_byte(&mut self) -> Option<u8> {
        let byte = self.byte()?;
        if byte > 0x7F {
            self.report(Damage::HighData);
        }
        Some(byte.min(0x7F))
    }

    /// A variable-length number: seven bits a byte, with the top bit set on all but the last.
    fn number(&mut self) -> Option<u64> {
        let mut value = 0;
        loop {
            let byte = self.byte()?;
            value = Some(value << 7 | u64::from(byte & 0x7F)).filter(|&v| v <= LARGEST_NUMBER)?;
            if byte < 0x80 {
                return Some(value);
            }
        }
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.bytes.split_off(..length)
    }

    fn report(&mut self, damage: Damage) {
        self.damage.in_track(self.index, damage);
    }
}
