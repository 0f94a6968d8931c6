//! A voice's envelopes and slow oscillators. Each is a function of the voice's age in seconds, so
//! a voice can start in its middle.

use super::generators::{amplitude, hertz, ratio};
use super::zones::Generators;

/// The centibels that a volume envelope falls in its decay time or its release time.
const FULL_FALL: f32 = 1000.0;

/// The least time of a release, in seconds. A faster one would click.
const QUICKEST_RELEASE: f32 = 0.015;

/// Delay, attack, hold, decay, sustain and release (section 9.1.7).
pub(super) struct Envelope {
    delay: f32,
    attack: f32,
    /// The age at which its decay begins.
    held_until: f32,
    /// The seconds that a whole fall takes, before the release and after it.
    decay: f32,
    release: f32,
    /// The share of a whole fall at which its decay stops.
    sustain: f32,
}

impl Envelope {
    /// The envelope whose eight generators begin at `first`.
    pub fn new(generators: &Generators, first: usize, key: f32) -> Self {
        let [delay, attack, hold, decay, sustain, release, hold_by_key, decay_by_key] =
            std::array::from_fn(|stage| generators[first + stage]);
        let seconds = |timecents: f32| ratio(timecents.clamp(-12_000.0, 8_000.0));
        let (delay, attack) = (seconds(delay), seconds(attack));
        Self {
            delay,
            attack,
            held_until: delay + attack + seconds(hold + hold_by_key * (60.0 - key)),
            decay: seconds(decay + decay_by_key * (60.0 - key)),
            release: seconds(release).max(QUICKEST_RELEASE),
            sustain: (sustain / 1000.0).clamp(0.0, 1.0),
        }
    }

    /// How far it has risen, and the share of a whole fall by which it has then fallen.
    fn rise_and_fall(&self, age: f32, released: f32) -> (f32, f32) {
        let held = age.min(released);
        let decayed = ((held - self.held_until) / self.decay).clamp(0.0, self.sustain);
        (((held - self.delay) / self.attack).clamp(0.0, 1.0), decayed + (age - held) / self.release)
    }

    /// Its value as a modulation envelope, which falls in a straight line.
    pub fn level(&self, age: f32, released: f32) -> f32 {
        let (rise, fall) = self.rise_and_fall(age, released);
        (rise - fall).max(0.0)
    }

    /// Its value as a volume envelope, which falls by even decibels.
    pub fn amplitude(&self, age: f32, released: f32) -> f32 {
        let (rise, fall) = self.rise_and_fall(age, released);
        rise * amplitude(FULL_FALL * fall)
    }

    /// Whether it will never rise again.
    pub fn has_peaked(&self, age: f32, released: f32) -> bool {
        age > released.min(self.delay + self.attack)
    }
}

/// A low-frequency oscillator: a triangle wave from -1 to 1, which starts upwards after a delay.
pub(super) struct Lfo {
    delay: f32,
    hertz: f32,
}

impl Lfo {
    /// The one whose two generators begin at `first`.
    pub fn new(generators: &Generators, first: usize) -> Self {
        let frequency = generators[first + 1].clamp(-16_000.0, 4_500.0);
        Self { delay: ratio(generators[first]), hertz: hertz(frequency) }
    }

    pub fn value(&self, age: f32) -> f32 {
        let turns = (age - self.delay).max(0.0) * self.hertz;
        1.0 - 4.0 * ((turns + 0.25).fract() - 0.5).abs()
    }
}
