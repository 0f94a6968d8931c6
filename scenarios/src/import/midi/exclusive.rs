//! The system-exclusive messages of General MIDI, GS and XG that change what is heard.

use retrograde_show::midi_message::{BANK, CONTROLLER, PROGRAM, VOLUME};
use retrograde_show::performance::{Body, Standard};

/// The first byte of a message: whose it is.
const UNIVERSAL: u8 = 0x7E;
const UNIVERSAL_REAL_TIME: u8 = 0x7F;
const ROLAND: u8 = 0x41;
const YAMAHA: u8 = 0x43;

/// Roland's bytes for a GS module and for "set", and Yamaha's for an XG module.
const GS: u8 = 0x42;
const SET: u8 = 0x12;
const XG: u8 = 0x4C;

/// Reads the data at an address: what it sets, and how many ports further on.
type Setter = fn([u8; 3], &[u8]) -> Option<(u8, Body)>;

/// What the bytes between `F0` and `F7` do when they are sent to `port`, and on which port.
pub(super) fn read(bytes: &[u8], port: u8) -> Vec<(u8, Body)> {
    if bytes.iter().any(|&byte| byte > 0x7F) {
        return Vec::new();
    }
    // GS and XG give an address, and then data for it and the addresses after it.
    let each = |set: Setter, [high, middle, low]: [u8; 3], data: &[u8]| {
        let settings = (low..0x80).zip(0..data.len());
        let settings = settings.filter_map(|(low, at)| set([high, middle, low], &data[at..]));
        settings.map(|(further, body)| (port.saturating_add(further), body)).collect()
    };
    match *bytes {
        [ROLAND, _, GS, SET, high, middle, low, ref data @ .., _checksum] => {
            each(roland, [high, middle, low], data)
        }
        [YAMAHA, 0x10..=0x1F, XG, high, middle, low, ref data @ ..] => {
            each(yamaha, [high, middle, low], data)
        }
        _ => universal(bytes).map(|body| (port, body)).into_iter().collect(),
    }
}

fn universal(bytes: &[u8]) -> Option<Body> {
    Some(match *bytes {
        [UNIVERSAL, _, 0x09, 0x01 | 0x03] => Body::Reset(Standard::General),
        [UNIVERSAL_REAL_TIME, _, 0x04, 0x01, _, volume] => Body::MasterVolume(volume),
        [UNIVERSAL_REAL_TIME, _, 0x04, 0x03, low, high] => {
            let steps = (i32::from(high) << 7 | i32::from(low)) - 0x2000;
            Body::MasterTune((steps * 100 / 0x2000) as i16)
        }
        [UNIVERSAL_REAL_TIME, _, 0x04, 0x04, _, shift] => Body::MasterShift(centred(shift)),
        _ => return None,
    })
}

/// One GS setting, and how many ports further on it applies.
fn roland(address: [u8; 3], data: &[u8]) -> Option<(u8, Body)> {
    let value = data[0];
    // Blocks 1 to 9 are those channels, block 0 is channel 10, and the rest follow on.
    let channel = match address[1] & 0x0F {
        0 => 10,
        block @ 1..=9 => block,
        block => block + 1,
    };
    let body = match address {
        [0x40 | 0x00, 0x00, 0x7F] => Body::Reset(Standard::Gs),
        [0x40, 0x00, 0x00] => master_tune(data)?,
        [0x40, 0x00, 0x04] => Body::MasterVolume(value),
        [0x40, 0x00, 0x05] => Body::MasterShift(centred(value)),
        [0x40 | 0x50, 0x10..=0x1F, 0x15] => Body::Drums(channel, value != 0),
        [0x40 | 0x50, 0x10..=0x1F, 0x16] => Body::KeyShift(channel, centred(value)),
        [0x40 | 0x50, 0x10..=0x1F, 0x19] => control(channel, VOLUME, value),
        _ => return None,
    };
    Some((u8::from(address[0] == 0x50), body))
}

/// One XG setting, and how many ports further on it applies.
fn yamaha(address: [u8; 3], data: &[u8]) -> Option<(u8, Body)> {
    let value = data[0];
    let (further, channel) = (address[1] / 16, address[1] % 16 + 1);
    let body = match address {
        [0x00, 0x00, 0x7E | 0x7F] => Body::Reset(Standard::Xg),
        [0x00, 0x00, 0x00] => master_tune(data)?,
        [0x00, 0x00, 0x04] => Body::MasterVolume(value),
        [0x00, 0x00, 0x06] => Body::MasterShift(centred(value)),
        [0x08, _, 0x01] => control(channel, BANK, value),
        [0x08, _, 0x03] => Body::Channel(PROGRAM + channel - 1, value, 0),
        [0x08, _, 0x07] => Body::Drums(channel, value != 0),
        [0x08, _, 0x08] => Body::KeyShift(channel, centred(value)),
        [0x08, _, 0x0B] => control(channel, VOLUME, value),
        _ => return None,
    };
    Some((further, body))
}

fn control(channel: u8, controller: u8, value: u8) -> Body {
    Body::Channel(CONTROLLER + channel - 1, controller, value)
}

/// Semitones, where 64 stands for none.
fn centred(value: u8) -> i8 {
    value.cast_signed() - 64
}

/// Four half bytes of tenths of a cent, where 0x400 stands for none.
fn master_tune(data: &[u8]) -> Option<Body> {
    let digits: &[u8; 4] = data.first_chunk()?;
    let tenths = digits.iter().fold(0, |sum, digit| sum << 4 | i32::from(digit & 0x0F)) - 0x400;
    Some(Body::MasterTune((tenths / 10).clamp(-100, 100) as i16))
}
