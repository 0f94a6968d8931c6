//! Modulators: how a note's key and velocity change its generators (section 8.2).
//!
//! Good pianos get all their brightness this way. Those that follow a controller are left out: a
//! channel's volume, pan, vibrato and bend reach a voice as its `Setting`.

use super::generators::ATTENUATION;

/// The bits of a source. The lowest eight name it, and the highest six give its curve.
const NEGATIVE: u16 = 0x100;
const BIPOLAR: u16 = 0x200;

/// The transform that takes the result's absolute value.
const ABSOLUTE: u16 = 2;

#[derive(Clone, Copy)]
pub(super) struct Modulator {
    pub source: u16,
    pub generator: u16,
    pub amount: i16,
    /// A second source, which scales the amount.
    pub scale: u16,
    pub transform: u16,
}

impl Modulator {
    /// What every instrument has unless it says otherwise: amplitude as the square of velocity.
    pub const VELOCITY_TO_VOLUME: Self =
        Self { source: 0x502, generator: ATTENUATION as u16, amount: 960, scale: 0, transform: 0 };

    /// Modulators with the same identity replace each other.
    pub fn identity(&self) -> [u16; 3] {
        [self.source, self.generator, self.scale]
    }

    /// What it adds to its generator for one note, if it depends on nothing else.
    pub fn value(&self, key: u8, velocity: u8) -> Option<f32> {
        let [source, scale] = [self.source, self.scale].map(|it| reading(it, key, velocity));
        let value = f32::from(self.amount) * source? * scale?;
        Some(if self.transform == ABSOLUTE { value.abs() } else { value })
    }
}

/// A source's value: from 0 to 1, or from -1 if it is bipolar.
fn reading(source: u16, key: u8, velocity: u8) -> Option<f32> {
    let raw = match source & 0xFF {
        0 => return Some(1.0),
        2 => velocity,
        3 => key,
        _ => return None,
    };
    let share = f32::from(raw.min(127)) / 127.0;
    let share = if source & NEGATIVE == 0 { share } else { 1.0 - share };
    let concave = |share: f32| (-40.0 / 96.0 * (1.0 - share).log10()).min(1.0);
    let curve = |share: f32| match source >> 10 {
        0 => Some(share),
        1 => Some(concave(share)),
        2 => Some(1.0 - concave(1.0 - share)),
        _ => None,
    };
    let centred = 2.0 * share - 1.0;
    match (source >> 10, source & BIPOLAR != 0) {
        (3, false) => Some(share.round()),
        (3, true) => Some(centred.signum()),
        (_, false) => curve(share),
        (_, true) => Some(curve(centred.abs())?.copysign(centred)),
    }
}
