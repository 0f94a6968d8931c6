//! Generators: the numbered settings of which a font's sounds are made (section 8.1).
//!
//! Pitches and frequencies are in cents, levels in centibels, and times in timecents, of which 1200
//! double a time and 0 is one second.

/// How many the specification has.
pub(super) const COUNT: usize = 61;

/// The offsets of a sample's start, its end, and its loop's start and end. Each has a fine
/// generator, and a coarse one that counts 32,768 frames.
pub(super) const OFFSETS: [(usize, usize); 4] = [(0, 4), (1, 12), (2, 45), (3, 50)];

pub(super) const WOBBLE_TO_PITCH: usize = 5;
pub(super) const VIBRATO_TO_PITCH: usize = 6;
pub(super) const SWEEP_TO_PITCH: usize = 7;
pub(super) const CUTOFF: usize = 8;
pub(super) const RESONANCE: usize = 9;
pub(super) const WOBBLE_TO_CUTOFF: usize = 10;
pub(super) const SWEEP_TO_CUTOFF: usize = 11;
pub(super) const WOBBLE_TO_VOLUME: usize = 13;
pub(super) const PAN: usize = 17;
/// The delay of the modulation LFO, here called the wobble. Its frequency comes next.
pub(super) const WOBBLE: usize = 21;
/// The same for the vibrato LFO.
pub(super) const VIBRATO: usize = 23;
/// The first of the eight generators of the modulation envelope, here called the sweep.
pub(super) const SWEEP: usize = 25;
/// The same for the volume envelope.
pub(super) const VOLUME: usize = 33;
pub(super) const INSTRUMENT: usize = 41;
pub(super) const KEY_RANGE: usize = 43;
pub(super) const VELOCITY_RANGE: usize = 44;
pub(super) const FIXED_KEY: usize = 46;
pub(super) const FIXED_VELOCITY: usize = 47;
pub(super) const ATTENUATION: usize = 48;
pub(super) const COARSE_TUNE: usize = 51;
pub(super) const FINE_TUNE: usize = 52;
pub(super) const SAMPLE: usize = 53;
pub(super) const LOOP_MODE: usize = 54;
pub(super) const CENTS_A_KEY: usize = 56;
pub(super) const EXCLUSIVE_CLASS: usize = 57;
pub(super) const ROOT_KEY: usize = 58;

/// The value of a generator that an instrument does not set.
pub(super) fn default(generator: usize) -> i16 {
    match generator {
        CUTOFF => 13_500,
        // Delays, and the stages of both envelopes, take a millisecond.
        WOBBLE | VIBRATO | 25..=28 | 30 | 33..=36 | 38 => -12_000,
        FIXED_KEY | FIXED_VELOCITY | ROOT_KEY => -1,
        CENTS_A_KEY => 100,
        _ => 0,
    }
}

/// Whether a preset adds its value to the instrument's. It does not for those that choose a sample
/// or a part of one.
pub(super) fn is_added(generator: usize) -> bool {
    !matches!(generator, 0..=4 | 12 | 41..=47 | 50 | SAMPLE | LOOP_MODE | EXCLUSIVE_CLASS | ROOT_KEY)
}

/// The ratio of so many cents, or the seconds of so many timecents.
pub(super) fn ratio(cents: f32) -> f32 {
    (cents / 1200.0).exp2()
}

/// The hertz of a frequency in cents, which count from MIDI's key 0.
pub(super) fn hertz(cents: f32) -> f32 {
    8.176 * ratio(cents)
}

/// The amplitude that is left after an attenuation in centibels.
pub(super) fn amplitude(centibels: f32) -> f32 {
    (-centibels * std::f32::consts::LOG2_10 / 200.0).exp2()
}
