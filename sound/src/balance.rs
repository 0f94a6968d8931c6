//! The levels of the collisions, beside music of the usual loudness.
//!
//! Each stem gets one gain for the whole scene, which keeps its dynamics: the gain that brings its
//! busy seconds to a set level, or less if its loudest single event would then stick out.

use crate::hits::Hit;
use crate::loudness::factor;
use crate::materials::HIT_ENERGY;

/// The share of a stem's seconds that are quieter than a busy one.
const BUSY: f64 = 0.85;

/// How loud a stem should be, in decibels from full scale.
#[derive(Clone, Copy)]
pub(crate) struct Loudness {
    /// The root-mean-square level of a busy second.
    busy: f64,
    /// The most that one event's amplitude may be.
    peak: f64,
}

pub(crate) const PEGS: Loudness = Loudness { busy: -42.0, peak: -29.0 };
pub(crate) const MARBLES: Loudness = Loudness { busy: -44.0, peak: -25.0 };
pub(crate) const FLOOR: Loudness = Loudness { busy: -44.0, peak: -29.0 };
pub(crate) const BLOCKS: Loudness = Loudness { busy: -39.0, peak: -25.0 };

impl Loudness {
    /// The gain that gives a stem of collisions this loudness.
    pub fn gain_for(self, hits: &[Hit]) -> f64 {
        let energy = |hit: &Hit| f64::from(hit.amplitude).powi(2) * HIT_ENERGY;
        let mut seconds: Vec<f64> = (hits.chunk_by(|a, b| a.time.floor() == b.time.floor()))
            .map(|hits| hits.iter().map(energy).sum())
            .collect();
        seconds.sort_by(f64::total_cmp);
        let peak = hits.iter().map(|hit| f64::from(hit.amplitude.abs())).fold(0.0, f64::max);
        match seconds.get((BUSY * seconds.len() as f64) as usize) {
            Some(busy) if peak > 0.0 => {
                (factor(self.busy) / busy.sqrt()).min(factor(self.peak) / peak)
            }
            _ => 0.0,
        }
    }
}
