//! What every instrument is made of: modes that ring, and a damper that stops them.

/// Middle C in hertz.
pub(super) const MIDDLE_C: f64 = 261.625_565_300_598_6;

/// One way in which a bar or a string vibrates.
#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub hertz: f64,
    pub amplitude: f64,
    /// Seconds in which it loses 60 dB.
    pub ring: f64,
    /// Radians at the instant of the strike.
    pub phase: f64,
}

/// One strike of one key.
pub(crate) struct Struck {
    pub modes: Vec<Mode>,
    /// Seconds over which it rises, while the mallet or the hammer touches.
    pub attack: f64,
}

/// What a damper does to a key.
#[derive(Clone, Copy)]
pub(crate) struct Damper {
    /// Seconds in which it takes 60 dB off every mode. Infinite where there is no damper.
    pub ring: f64,
    /// How much faster a mode decays under it, per second, for each hertz. Felt stops treble first.
    pub grip: f64,
}

/// Equal temperament, with A at 440 Hz.
pub(super) fn hertz(pitch: u8) -> f64 {
    440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2()
}

/// How near a frequency is to the band in which a phone carries a bass note, from 0 to 1. Its
/// loudspeaker gives out below about 400 Hz, and the ear finds the pitch from the overtones.
pub(super) fn presence(hertz: f64) -> f64 {
    const CENTRE: f64 = 600.0;
    const OCTAVES: f64 = 0.9;
    (-((hertz / CENTRE).log2() / OCTAVES).powi(2)).exp()
}
