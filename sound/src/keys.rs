//! The ringing bars. Each voice is a closed formula of its age, so playback can begin anywhere.

use std::f64::consts::TAU;

use crate::bars::{Bars, Mode, hertz};
use crate::block::{BLOCK, Block, RATE, Window, decay_rate};
use crate::stage;
use crate::strikes::Strike;

/// Frames for which even the shortest note rings freely, so that its pitch is heard.
const SHORTEST_HOLD: f64 = 0.09 * RATE;

/// Seconds in which the damper takes 60 dB off a bar.
const DAMPED_RING: f64 = 0.55;

/// The fewest cycles in which it can do so. A low bar is heavy, and stopped sooner it would have
/// no clear pitch.
const DAMPED_CYCLES: f64 = 45.0;

/// Seconds in which a new strike takes 60 dB off what the bar was already doing.
const RESTRUCK_RING: f64 = 0.08;

/// Frames within which two strikes of a bar are one.
const ONE_STRIKE: f64 = 0.001 * RATE;

/// Frames after which any bar is inaudible.
const LONGEST_VOICE: i64 = 10 * RATE as i64;

/// The share of its first amplitude, 80 dB down, below which a mode is dropped.
const INAUDIBLE: f64 = 1e-4;

/// The mallet's contact, in cycles of the highest frequency that it excites well.
const CONTACT_CYCLES: f64 = 2.0;

/// Turns a second of the fans over a vibraphone's tubes.
const TREMOLO_HERTZ: f64 = 4.5;

/// One strike, ringing. Its times are frames.
struct Voice {
    pitch: u8,
    start: f64,
    damped: f64,
    restruck: f64,
    /// Seconds in which the damper takes 60 dB off it.
    damped_ring: f64,
    /// See [`Bars::mallet`].
    mallet: f64,
    gains: [f32; 2],
}

impl Voice {
    /// What the damper and a later strike have left of the voice at a frame.
    fn remaining(&self, frame: f64) -> f64 {
        let lost = |since: f64, ring| (frame - since).max(0.0) / RATE * decay_rate(ring);
        (-lost(self.damped, self.damped_ring) - lost(self.restruck, RESTRUCK_RING)).exp()
    }

    /// How strongly the mallet excites a frequency.
    fn excitation(&self, hertz: f64) -> f64 {
        (1.0 + (hertz / self.mallet).powi(2)).recip()
    }

    /// The sum of the modes over the block that begins at `first`, or `None` once all have died.
    fn ring(&self, modes: &[Mode], first: f64) -> Option<[f32; BLOCK]> {
        let age = first - self.start;
        let remaining = self.remaining(first);
        let fundamental = self.excitation(modes.first()?.hertz);
        let mut sum = None;
        for mode in modes {
            let struck = mode.amplitude * self.excitation(mode.hertz) / fundamental;
            let amplitude = struck * (-mode.decay * age).exp();
            if amplitude * remaining < INAUDIBLE {
                continue;
            }
            // sin(a + b) = sin a · cos b + cos a · sin b, with a the phase at the block's start.
            let (sin, cos) = (mode.turn * age).sin_cos();
            let (of_cos, of_sin) = ((amplitude * sin) as f32, (amplitude * cos) as f32);
            let [cosines, sines] = &mode.waves;
            for (n, sample) in sum.get_or_insert([0.0; BLOCK]).iter_mut().enumerate() {
                *sample += of_cos * cosines[n] + of_sin * sines[n];
            }
        }
        sum
    }

    /// Silences the frames before the strike, and raises the voice while the mallet touches.
    fn shape_attack(&self, samples: &mut [f32; BLOCK], first: f64) {
        let contact = CONTACT_CYCLES * RATE / self.mallet;
        if first >= self.start + contact {
            return;
        }
        for (n, sample) in samples.iter_mut().enumerate() {
            let share = ((first + n as f64 - self.start) / contact).clamp(0.0, 1.0) as f32;
            *sample *= share * share * (3.0 - 2.0 * share);
        }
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
        bars: &Bars,
        level: f64,
        window: &Window,
        out: &mut Block,
    ) {
        let lookback = if std::mem::replace(&mut self.begun, true) { 0 } else { LONGEST_VOICE };
        for strike in window.due(strikes, |strike| strike.time, lookback) {
            self.strike(strike, bars, level, window);
        }
        let edges = [window.first as f64, (window.first + BLOCK as i64) as f64];
        let tremolo = edges.map(|frame| {
            let turns = TREMOLO_HERTZ * (frame / RATE + window.from / window.speed);
            1.0 - bars.tremolo() * (0.5 + 0.5 * (TAU * turns).sin())
        });
        self.voices.retain(|voice| {
            let Some(mut samples) = voice.ring(bars.modes(voice.pitch), edges[0]) else {
                return false;
            };
            voice.shape_attack(&mut samples, edges[0]);
            let [from, to] =
                [0, 1].map(|edge| (voice.remaining(edges[edge]) * tremolo[edge]) as f32);
            let slope = (to - from) / BLOCK as f32;
            for (channel, gain) in out.iter_mut().zip(voice.gains) {
                for (n, (sum, sample)) in (0_i32..).zip(channel.iter_mut().zip(&samples)) {
                    *sum += gain * (from + slope * n as f32) * sample;
                }
            }
            true
        });
    }

    fn strike(&mut self, strike: &Strike, bars: &Bars, level: f64, window: &Window) {
        let start = window.frame_of(strike.time);
        // Dropping what has been silenced keeps the voices few however fast a key repeats.
        self.voices.retain_mut(|voice| {
            if voice.pitch != strike.pitch {
                return true;
            }
            voice.restruck = voice.restruck.min(start);
            voice.start + ONE_STRIKE < start && voice.remaining(window.first as f64) > INAUDIBLE
        });
        let amplitude = (level * strike.amplitude()) as f32;
        self.voices.push(Voice {
            pitch: strike.pitch,
            start,
            damped: start + (strike.hold * RATE / window.speed.abs()).max(SHORTEST_HOLD),
            restruck: f64::INFINITY,
            damped_ring: DAMPED_RING.max(DAMPED_CYCLES / hertz(strike.pitch)),
            mallet: bars.mallet(strike.force()),
            gains: stage::gains(strike.pan).map(|gain| gain * amplitude),
        });
    }
}
