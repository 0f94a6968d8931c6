//! Reads the events of one track.

use std::ops::ControlFlow::{self, Break, Continue};

use retrograde_show::midi_message as message;
use retrograde_show::performance::Body;

use super::damage::{Damage, DamageLog};

pub(super) const META: u8 = 0xFF;
const SYSEX: u8 = 0xF0;
const SYSEX_ESCAPE: u8 = 0xF7;
const META_TEXT: u8 = 0x01;
pub(super) const META_NAME: u8 = 0x03;
const META_LYRIC: u8 = 0x05;
const META_CUE: u8 = 0x07;
const META_DEVICE: u8 = 0x09;
pub(super) const META_PORT: u8 = 0x21;
pub(super) const META_END: u8 = 0x2F;
const META_TEMPO: u8 = 0x51;
/// The largest variable-length number that the standard allows.
pub(super) const LARGEST_NUMBER: u64 = 0x0FFF_FFFF;

/// Something that a track sends, or a change in where it sends it.
pub(super) enum Event<'a> {
    Message(Body),
    /// The bytes of a system-exclusive message, between `F0` and `F7`.
    Exclusive(Box<[u8]>),
    Port(u8),
    Device(&'a [u8]),
}

/// Words at a tick of a track.
pub(super) struct Text<'a> {
    pub tick: u64,
    /// Whether they are marked as a lyric. Karaoke files mark theirs as plain text.
    pub is_lyric: bool,
    pub bytes: &'a [u8],
}

/// A track's events, timed in ticks from the start of the song.
#[derive(Default)]
pub(super) struct RawTrack<'a> {
    pub name: Option<&'a [u8]>,
    /// Its other words: lyrics, markers and the like.
    pub texts: Vec<Text<'a>>,
    events: Vec<(u64, Event<'a>)>,
    /// Tempo changes, in microseconds a beat.
    pub tempos: Vec<(u64, u32)>,
    /// The tick of the last event.
    pub end: u64,
}

impl<'a> RawTrack<'a> {
    /// Each event with its tick and its port. `devices` lists the devices named so far, by port.
    ///
    /// The first port that a track names holds from its start, since some writers name it only
    /// after they have set up the instrument.
    pub fn events_by_port(
        &self,
        devices: &mut Vec<&'a [u8]>,
    ) -> impl Iterator<Item = (u64, u8, &Event<'a>)> {
        let is_numbered = self.events.iter().any(|(_, event)| matches!(event, Event::Port(_)));
        let mut port_named = move |event: &Event<'a>| match *event {
            Event::Port(port) => Some(port),
            Event::Device(name) if !is_numbered => {
                if !devices.contains(&name) && devices.len() <= usize::from(u8::MAX) {
                    devices.push(name);
                }
                devices.iter().position(|&device| device == name).map(|port| port as u8)
            }
            _ => None,
        };
        let mut port = self.events.iter().find_map(|(_, event)| port_named(event)).unwrap_or(0);
        self.events.iter().map(move |(tick, event)| {
            port = port_named(event).unwrap_or(port);
            (*tick, port, event)
        })
    }
}

/// Reads track number `index`, which begins at tick `start`, for as far as it makes sense.
pub(super) fn read<'a>(
    bytes: &'a [u8],
    index: u16,
    start: u64,
    damage: &mut DamageLog,
) -> RawTrack<'a> {
    let track = RawTrack { end: start, ..RawTrack::default() };
    let mut reader = Reader { bytes, running_status: None, exclusive: None, track, index, damage };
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
    reader.push(Event::Message(Body::EndOfTrack));
    reader.track
}

/// Each method returns `None` where the bytes run out or stop making sense.
struct Reader<'a, 'log> {
    bytes: &'a [u8],
    /// The standard cancels this at a meta or SysEx event, but players keep it and files rely on that.
    running_status: Option<u8>,
    /// A system-exclusive message that may go on in a later packet, and the tick of its latest.
    exclusive: Option<(u64, Vec<u8>)>,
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
            status @ (SYSEX | SYSEX_ESCAPE) => self.exclusive_packet(status)?,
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
        self.push(Event::Message(Body::Channel(status, first, second)));
        Some(())
    }

    /// A packet begins a message, goes on with one, or holds a whole one with its `F0`.
    fn exclusive_packet(&mut self, status: u8) -> Option<()> {
        let packet = self.counted_bytes()?;
        let inside = packet.strip_prefix(&[SYSEX]);
        if status == SYSEX || inside.is_some() {
            self.end_exclusive();
            self.exclusive = Some(Default::default());
        }
        if let Some((tick, bytes)) = &mut self.exclusive {
            *tick = self.track.end;
            bytes.extend(inside.unwrap_or(packet));
            if bytes.pop_if(|last| *last == SYSEX_ESCAPE).is_some() {
                self.end_exclusive();
            }
        }
        Some(())
    }

    /// Some writers leave out the closing `F7`. As on a cable, the next message then ends it.
    fn end_exclusive(&mut self) {
        let event = |(tick, bytes): (u64, Vec<u8>)| (tick, Event::Exclusive(bytes.into()));
        self.track.events.extend(self.exclusive.take().map(event));
    }

    fn push(&mut self, event: Event<'a>) {
        self.end_exclusive();
        self.track.events.push((self.track.end, event));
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
            (kind @ META_TEXT..=META_CUE, Some(bytes)) => {
                self.track.texts.push(Text {
                    tick: self.track.end,
                    is_lyric: kind == META_LYRIC,
                    bytes,
                });
            }
            (META_DEVICE, Some(name)) => self.push(Event::Device(name)),
            (META_PORT, Some(&[port])) => self.push(Event::Port(port)),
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
