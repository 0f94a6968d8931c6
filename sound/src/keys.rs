//! The keys that are ringing. A voice starts from a closed formula of its age, so playback can
//! begin anywhere.

use std::f64::consts::TAU;

use retrograde_show::output::Instrument;

use crate::block::{BLOCK, Block, RATE, Window, decay_rate};
use crate::instruments::{self, Damper, Mode, Struck};
use crate::oscillators::Oscillators;
use crate::stereo;
use crate::strikes::Strike;

/// Frames for which even the shortest note rings freely, so that its pitch is heard.
const SHORTEST_HOLD: f64 = 0.09 * RATE;

/// Seconds in which a new strike takes 60 dB off what the key was already doing.
const RESTRUCK_RING: f64 = 0.08;

/// Frames within which two strikes of a key are one.
const ONE_STRIKE: f64 = 0.001 * RATE;

/// Frames after which any key is inaudible.
const LONGEST_VOICE: i64 = 20 * RATE as i64;

/// The share of a strike's first amplitude, 70 dB down, below which a mode is dropped.
const INAUDIBLE: f64 = 3e-4;

/// The voices among which that holds. More of them mask louder modes, and dropping those keeps
/// the cost of a dense song down.
const FEW_VOICES: f64 = 6.0;
/// The loudest mode that is ever dropped, 30 dB down.
const MASKED: f64 = 0.03;

/// Turns a second of the fans over a vibraphone's tubes.
const TREMOLO_HERTZ: f64 = 4.5;

/// One strike, ringing. Its times are frames.
struct Voice {
    strike: Strike,
    start: f64,
    damped: f64,
    restruck: f64,
    damper: Damper,
    /// `None` until it is first heard, which after a seek many never are.
    ringing: Option<Ringing>,
}

struct Ringing {
    oscillators: Oscillators,
    /// Frames over which it rises.
    attack: f64,
    is_damped: bool,
}

impl Voice {
    /// What the damper and a later strike have left of the voice at a frame.
    fn remaining(&self, frame: f64) -> f64 {
        let lost = |since: f64, ring| (frame - since).max(0.0) / RATE * decay_rate(ring);
        (-lost(self.damped, self.damper.ring) - lost(self.restruck, RESTRUCK_RING)).exp()
    }

    fn begin(&self, instrument: Instrument, frame: f64) -> Ringing {
        let Strike { pitch, detune, .. } = self.strike;
        let Struck { modes, attack } = instruments::strike(instrument, pitch, self.strike.force());
        let tuning = (f64::from(detune) / 12.0).exp2();
        let gripped = self.damper.grip * (frame - self.damped).max(0.0) / RATE;
        let as_now = |mode: Mode| Mode {
            hertz: mode.hertz * tuning,
            amplitude: mode.amplitude * (-gripped * mode.hertz).exp(),
            ..mode
        };
        let oscillators = Oscillators::new(modes.into_iter().map(as_now), frame - self.start);
        Ringing { oscillators, attack: attack * RATE, is_damped: false }
    }

    /// The block that begins at `first`, before the damper, or `None` once every mode is below
    /// `inaudible`.
    fn ring(&mut self, instrument: Instrument, first: f64, inaudible: f64) -> Option<[f32; BLOCK]> {
        let remaining = Some(self.remaining(first)).filter(|&remaining| remaining > inaudible)?;
        let ringing = self.ringing.take().unwrap_or_else(|| self.begin(instrument, first));
        let Ringing { oscillators, attack, is_damped } = self.ringing.insert(ringing);
        if first >= self.damped && !std::mem::replace(is_damped, true) {
            oscillators.damp(self.damper.grip);
        }
        let is_heard = oscillators.prune((inaudible / remaining) as f32);
        let mut samples = is_heard.then(|| oscillators.next_block())?;
        if first < self.start + *attack {
            for (n, sample) in samples.iter_mut().enumerate() {
                let share = ((first + n as f64 - self.start) / *attack).clamp(0.0, 1.0) as f32;
                *sample *= share * share * (3.0 - 2.0 * share);
            }
        }
        Some(samples)
    }
}

/// The voices that are ringing.
#[derive(Default)]
pub(crate) struct Keys {
    voices: Vec<Voice>,
    begun: bool,
}

impl Keys {
    /// Adds one block of the keys to `out`.
    pub fn play(
        &mut self,
        strikes: &[Strike],
        instrument: Instrument,
        level: f64,
        window: &Window,
        out: &mut Block,
    ) {
        let lookback = if std::mem::replace(&mut self.begun, true) { 0 } else { LONGEST_VOICE };
        for strike in window.due(strikes, |strike| strike.time, lookback) {
            self.strike(strike, instrument, window);
        }
        let edges = [window.first as f64, (window.first + BLOCK as i64) as f64];
        let tremolo = edges.map(|frame| {
            let turns = TREMOLO_HERTZ * (frame / RATE + window.from / window.speed);
            1.0 - instruments::tremolo(instrument) * (0.5 + 0.5 * (TAU * turns).sin())
        });
        let heard = self.voices.iter().filter(|voice| voice.ringing.is_some()).count();
        let inaudible = (INAUDIBLE * (heard as f64 / FEW_VOICES).max(1.0).powf(1.5)).min(MASKED);
        self.voices.retain_mut(|voice| {
            let Some(samples) = voice.ring(instrument, edges[0], inaudible) else { return false };
            let amplitude = level * voice.strike.amplitude();
            let [from, to] = [0, 1]
                .map(|edge| (amplitude * voice.remaining(edges[edge]) * tremolo[edge]) as f32);
            let slope = (to - from) / BLOCK as f32;
            for (channel, gain) in out.iter_mut().zip(stereo::gains(voice.strike.pan)) {
                for (n, (sum, sample)) in (0_i32..).zip(channel.iter_mut().zip(&samples)) {
                    *sum += gain * (from + slope * n as f32) * sample;
                }
            }
            true
        });
    }

    fn strike(&mut self, strike: &Strike, instrument: Instrument, window: &Window) {
        let start = window.frame_of(strike.time);
        // Dropping what has been silenced keeps the voices few however fast a key repeats.
        self.voices.retain_mut(|voice| {
            if voice.strike.pitch != strike.pitch {
                return true;
            }
            voice.restruck = voice.restruck.min(start);
            voice.start + ONE_STRIKE < start && voice.remaining(window.first as f64) > INAUDIBLE
        });
        self.voices.push(Voice {
            strike: *strike,
            start,
            damped: start + (strike.hold * RATE / window.speed.abs()).max(SHORTEST_HOLD),
            restruck: f64::INFINITY,
            damper: instruments::damper(instrument, strike.pitch),
            ringing: None,
        });
    }
}
