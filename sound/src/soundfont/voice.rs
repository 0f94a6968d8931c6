//! One sample sounding: read at its pitch, through a low-pass filter, into two channels.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::ops::Range;
use std::sync::Arc;

use retrograde_show::performance::Setting;

use super::band::{Region, Sounding};
use super::envelope::{Envelope, Lfo};
use super::generators::*;
use crate::block::{BLOCK, Block, RATE, Window};
use crate::stereo;

/// Frames over which pitch and filter are steady, and loudness changes in a straight line: 1.3 ms.
const STEP: usize = 64;

/// The amplitude under which a dying voice is dropped: 72 dB down.
const INAUDIBLE: f32 = 2.5e-4;

/// The cents of vibrato at the top of the modulation wheel.
const WHEEL_CENTS: f32 = 50.0;

/// The range of the filter's cutoff, in cents: 20 Hz to 20 kHz.
const CUTOFFS: Range<f32> = 1_500.0..13_500.0;

/// The most cents by which a sample is raised or lowered: ten octaves.
const FURTHEST_PITCH: f32 = 12_000.0;

pub(super) struct Voice {
    region: Arc<Region>,
    pub channel: usize,
    /// The frame of playback at which it starts, and the one at which it is choked.
    first_frame: f64,
    choked: f64,
    /// Its age when its damper falls, in seconds.
    released: f32,
    /// The frames of the sample that it plays, and those that it repeats, which may be none.
    part: Range<usize>,
    repeated: Range<usize>,
    /// Its place in the sample, once it has begun.
    position: Option<f64>,
    /// The cents by which its key raises the sample.
    cents: f32,
    gain: f32,
    volume: Envelope,
    sweep: Envelope,
    vibrato: Lfo,
    wobble: Lfo,
    filter: LowPass,
    /// The gains of the left and the right channel at the end of the latest step.
    gains: [f32; 2],
    /// About how loud it is and will be, for choosing which voice to drop.
    pub loudness: f32,
}

impl Voice {
    pub fn new(note: &Sounding, region: &Arc<Region>, window: &Window) -> Self {
        let Region { sample, generators: all } = &**region;
        let length = sample.frames.len() as i64;
        let points = [0, length, sample.repeated[0], sample.repeated[1]];
        // A loop that strays outside its sample is cut to fit.
        let [start, end, loop_start, loop_end] = std::array::from_fn(|index| {
            let (fine, coarse) = OFFSETS[index];
            (points[index] + all[fine] as i64 + 32_768 * all[coarse] as i64).clamp(0, length)
                as usize
        });
        let (key, loops) = (all[FIXED_KEY], all[LOOP_MODE] as i16 & 1 == 1);
        let root = if all[ROOT_KEY] < 0.0 { sample.key.into() } else { all[ROOT_KEY] };
        let tuning = 100.0 * all[COARSE_TUNE] + all[FINE_TUNE] + f32::from(sample.cents);
        // A resonant filter is turned down by half of its peak.
        let resonance = all[RESONANCE].clamp(0.0, 960.0);
        let gain = note.level * amplitude(all[ATTENUATION].max(0.0) + 0.5 * resonance);
        let first_frame = window.frame_of(note.start);
        Self {
            region: region.clone(),
            channel: note.channel,
            first_frame,
            choked: window.frame_of(note.choked),
            released: ((window.frame_of(note.end) - first_frame) / RATE) as f32,
            part: start..end,
            repeated: if loops { loop_start..loop_end.min(end) } else { 0..0 },
            position: None,
            cents: all[CENTS_A_KEY] * (key - root) + tuning,
            gain,
            volume: Envelope::new(all, VOLUME, key),
            sweep: Envelope::new(all, SWEEP, key),
            vibrato: Lfo::new(all, VIBRATO),
            wobble: Lfo::new(all, WOBBLE),
            filter: LowPass { damping: amplitude(resonance) / FRAC_1_SQRT_2, ..LowPass::default() },
            gains: [0.0; 2],
            loudness: gain,
        }
    }

    /// Adds one block to `out`, and tells whether there is more to come.
    pub fn play(&mut self, setting: Setting, level: f32, window: &Window, out: &mut Block) -> bool {
        let begins = (self.first_frame - window.first as f64).ceil().max(0.0) as usize;
        (0..BLOCK).step_by(STEP).all(|start| {
            let frames = start.max(begins)..start + STEP;
            frames.is_empty() || self.step(setting, level, window.first, frames, out)
        })
    }

    fn step(
        &mut self,
        setting: Setting,
        level: f32,
        first: i64,
        frames: Range<usize>,
        out: &mut Block,
    ) -> bool {
        let (all, sample) = (&self.region.generators, &self.region.sample);
        let lived = |frame: usize| (first + frame as i64) as f64 - self.first_frame;
        let age = (lived(frames.end) / RATE) as f32;
        let (sweep, wobble) = (self.sweep.level(age, self.released), self.wobble.value(age));
        let vibrato = all[VIBRATO_TO_PITCH] + WHEEL_CENTS * f32::from(setting.modulation) / 127.0;
        let cents = self.cents
            + 100.0 * setting.shift
            + vibrato * self.vibrato.value(age)
            + all[SWEEP_TO_PITCH] * sweep
            + all[WOBBLE_TO_PITCH] * wobble;
        let stride = f64::from(ratio(cents.clamp(-FURTHEST_PITCH, FURTHEST_PITCH)))
            * f64::from(sample.rate)
            / RATE;
        self.filter
            .tune(all[CUTOFF] + all[SWEEP_TO_CUTOFF] * sweep + all[WOBBLE_TO_CUTOFF] * wobble);

        let is_choked = (first + frames.start as i64) as f64 >= self.choked;
        let envelope = if is_choked { 0.0 } else { self.volume.amplitude(age, self.released) };
        let tremolo = amplitude(-(all[WOBBLE_TO_VOLUME].clamp(-960.0, 960.0) * wobble).min(200.0));
        let gain = level * self.gain * envelope * tremolo * setting.level.powi(2) / 32_768.0;
        let pan = all[PAN] / 500.0 + (f32::from(setting.pan) - 64.0) / 63.0;
        let wanted = stereo::gains(pan.clamp(-1.0, 1.0)).map(|side| side * gain);
        let slopes = [0, 1].map(|side| (wanted[side] - self.gains[side]) / frames.len() as f32);

        // The loop of mode 3 ends with the note, and the rest of the sample is its release.
        let has_left_loop = all[LOOP_MODE] as i16 & 3 == 3 && age > self.released;
        let repeated = if has_left_loop { 0..0 } else { self.repeated.clone() };
        let end = if repeated.is_empty() { self.part.end } else { repeated.end };
        let after_end =
            sample.frames[repeated.start.min(repeated.end)..repeated.end].first().unwrap_or(&0);
        let mut position =
            self.position.unwrap_or(self.part.start as f64 + lived(frames.start) * stride);
        for frame in frames {
            if position >= end as f64 {
                if repeated.is_empty() {
                    return false;
                }
                position = repeated.start as f64 + (position - end as f64) % repeated.len() as f64;
            }
            let index = (position as usize).min(end.saturating_sub(1));
            let next = if index + 1 < end { &sample.frames[index + 1] } else { after_end };
            let (here, next) = (f32::from(sample.frames[index]), f32::from(*next));
            let value = self.filter.pass(here + (next - here) * (position - index as f64) as f32);
            for side in 0..2 {
                self.gains[side] += slopes[side];
                out[side][frame] += self.gains[side] * value;
            }
            position += stride;
        }
        self.position = Some(position);
        let is_fading = is_choked || self.volume.has_peaked(age, self.released);
        self.loudness = self.gain * if is_fading { envelope } else { 1.0 };
        !is_fading || envelope > INAUDIBLE
    }
}

/// A two-pole state-variable filter, integrated by the trapezoid rule. It is stable however fast
/// its cutoff moves.
#[derive(Default)]
struct LowPass {
    /// One over its Q.
    damping: f32,
    cutoff: f32,
    /// The integrators' gain, and the factor that closes the loop round them.
    gain: f32,
    feedback: f32,
    states: [f32; 2],
}

impl LowPass {
    fn tune(&mut self, cents: f32) {
        let cents = cents.clamp(CUTOFFS.start, CUTOFFS.end);
        if cents != self.cutoff {
            self.cutoff = cents;
            self.gain = (PI * hertz(cents) / RATE as f32).tan();
            self.feedback = (1.0 + self.gain * (self.gain + self.damping)).recip();
        }
    }

    fn pass(&mut self, input: f32) -> f32 {
        let [band_state, low_state] = self.states;
        let band = self.feedback * (band_state + self.gain * (input - low_state));
        let low = low_state + self.gain * band;
        self.states = [2.0 * band - band_state, 2.0 * low - low_state];
        low
    }
}
