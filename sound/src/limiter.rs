//! A look-ahead limiter of true peaks: those between samples too, which a converter reproduces.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::block::{BLOCK, Block, RATE, SILENCE};

/// The highest true peak: 1.5 dB under full scale, since a lossy codec overshoots.
const CEILING: f32 = 0.84;

/// The share of the way that something moves in one block, if it takes about so many seconds.
const fn pace(seconds: f32) -> f32 {
    BLOCK as f32 / (seconds * RATE as f32)
}

/// After a peak the gain comes quickly back to a resting level. That level sinks through a loud
/// passage and rises slowly after it, so one accent leaves no hole and a climax does not pump.
const RECOVERY: f32 = pace(0.08);
const SINKING: f32 = pace(0.3);
const RISING: f32 = pace(1.2);

/// The samples from which a point between two is found, and the points between each two.
const TAPS: usize = 16;
const BETWEEN: usize = 3;

/// A sinc under a Hann window, for each of those points.
static KERNELS: LazyLock<[[f32; TAPS]; BETWEEN]> = LazyLock::new(|| {
    std::array::from_fn(|point| {
        std::array::from_fn(|tap| {
            let place = (TAPS / 2 - 1) as f64 + (point + 1) as f64 / (BETWEEN + 1) as f64;
            let angle = PI * (tap as f64 - place);
            (angle.sin() / angle * (angle / TAPS as f64).cos().powi(2)) as f32
        })
    })
});

/// The true peak of a block, given the one before it.
pub(crate) fn true_peak(before: &Block, block: &Block) -> f32 {
    let mut peaks = [0.0_f32; BLOCK];
    let mut raise = |samples: &[f32; BLOCK]| {
        peaks.iter_mut().zip(samples).for_each(|(peak, sample)| *peak = peak.max(sample.abs()));
    };
    for (before, samples) in before.iter().zip(block) {
        raise(samples);
        let mut joined = [0.0; TAPS - 1 + BLOCK];
        joined[..TAPS - 1].copy_from_slice(&before[BLOCK + 1 - TAPS..]);
        joined[TAPS - 1..].copy_from_slice(samples);
        for kernel in &*KERNELS {
            let mut points = [0.0; BLOCK];
            for (weight, samples) in kernel.iter().zip(joined.windows(BLOCK)) {
                points
                    .iter_mut()
                    .zip(samples)
                    .for_each(|(point, sample)| *point += weight * sample);
            }
            raise(&points);
        }
    }
    peaks.into_iter().fold(0.0, f32::max)
}

/// The limiter's gain, which depends on the blocks' peaks alone.
pub(crate) struct Gain {
    now: f32,
    resting: f32,
    /// The most gain that the held block can bear.
    bearable: f32,
}

impl Gain {
    pub const FULL: Self = Self { now: 1.0, resting: 1.0, bearable: 1.0 };

    /// Takes the peak of a block, and returns the gain at each end of the one before it. Both are
    /// low enough for that block's peak, so nothing on the line between them passes the ceiling.
    pub fn step(&mut self, peak: f32) -> [f32; 2] {
        let (from, bearable) = (self.now, CEILING / peak.max(CEILING));
        self.resting += SINKING * (from - self.resting) + RISING * (1.0 - self.resting);
        self.now = (from + RECOVERY * (self.resting - from)).min(self.bearable).min(bearable);
        self.bearable = bearable;
        [from, self.now]
    }
}

/// Holds one block back.
pub(crate) struct Limiter {
    held: Block,
    gain: Gain,
}

impl Limiter {
    pub fn new() -> Self {
        Self { held: SILENCE, gain: Gain::FULL }
    }

    /// Takes a block, and returns the one before it, limited.
    pub fn pass(&mut self, next: Block) -> Block {
        let gains = self.gain.step(true_peak(&self.held, &next));
        let mut out = std::mem::replace(&mut self.held, next);
        ramp(&mut out, gains);
        out
    }
}

/// Multiplies a block by a gain that runs in a line between two values.
pub(crate) fn ramp(block: &mut Block, [from, to]: [f32; 2]) {
    let slope = (to - from) / BLOCK as f32;
    for channel in block {
        for (n, sample) in (0_i32..).zip(channel) {
            *sample *= from + slope * n as f32;
        }
    }
}
