//! A look-ahead limiter.

use crate::block::{BLOCK, Block, RATE, SILENCE};

/// The highest sample: 1.5 dB under full scale, since a lossy codec overshoots.
const CEILING: f32 = 0.84;

/// The share of the lost gain that comes back each block: most of it in 0.12 s.
const RECOVERY: f32 = BLOCK as f32 / (0.12 * RATE as f32);

/// Holds one block back. Across a block the gain runs in a line between two values that are both
/// low enough for that block's peak, so no sample can pass the ceiling.
pub(crate) struct Limiter {
    held: Block,
    /// The most gain that the held block can bear.
    bearable: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { held: SILENCE, bearable: 1.0, gain: 1.0 }
    }

    /// Takes a block, and returns the one before it, limited.
    pub fn pass(&mut self, next: Block) -> Block {
        let peak = next.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let bearable = CEILING / peak;
        let recovered = self.gain + RECOVERY * (1.0 - self.gain);
        let target = recovered.min(self.bearable).min(bearable);
        let slope = (target - self.gain) / BLOCK as f32;
        let mut out = std::mem::replace(&mut self.held, next);
        for channel in &mut out {
            for (n, sample) in (0_i32..).zip(channel) {
                *sample *= self.gain + slope * n as f32;
            }
        }
        (self.gain, self.bearable) = (target, bearable);
        out
    }
}
