//! What each material sounds like when it is hit.

use retrograde_show::output::Material;

use crate::block::decay_rate;

/// The modes of a resonator.
pub(crate) const MODES: usize = 4;

/// The square of a hit of amplitude 1, summed over time, in seconds. Every material is scaled to
/// this, so that changing one leaves the balance alone.
pub(crate) const HIT_ENERGY: f64 = 0.002;

/// A material: a burst of noise for the contact, and the modes in which the body rings on.
pub(crate) struct Timbre {
    /// Each mode's hertz, amplitude, and seconds to lose 60 dB.
    pub modes: [[f64; 3]; MODES],
    /// The burst's first root-mean-square amplitude.
    pub noise: f64,
    /// Seconds in which the burst loses 60 dB.
    pub noise_ring: f64,
    /// The hertz between which the burst lies. Harder things touch more briefly, and so higher.
    pub noise_band: [f64; 2],
}

impl Timbre {
    pub fn of(material: Material) -> Self {
        match material {
            Material::Metal => Self {
                modes: [
                    [2_090.0, 0.6, 0.45],
                    [3_370.0, 0.7, 0.35],
                    [5_810.0, 0.6, 0.25],
                    [8_930.0, 0.4, 0.15],
                ],
                noise: 1.2,
                noise_ring: 0.006,
                noise_band: [3_000.0, 12_000.0],
            },
            Material::Glass => Self {
                modes: [
                    [3_150.0, 0.6, 0.09],
                    [4_870.0, 0.8, 0.07],
                    [7_420.0, 0.6, 0.05],
                    [10_300.0, 0.35, 0.03],
                ],
                noise: 0.9,
                noise_ring: 0.005,
                noise_band: [3_500.0, 12_000.0],
            },
            Material::Plastic => Self {
                modes: [
                    [1_150.0, 0.7, 0.018],
                    [1_930.0, 0.9, 0.015],
                    [2_870.0, 0.6, 0.012],
                    [4_300.0, 0.35, 0.008],
                ],
                noise: 0.6,
                noise_ring: 0.014,
                noise_band: [900.0, 4_500.0],
            },
            _ => Self {
                modes: [
                    [640.0, 0.7, 0.05],
                    [1_230.0, 0.9, 0.04],
                    [2_140.0, 0.6, 0.025],
                    [3_480.0, 0.35, 0.015],
                ],
                noise: 0.5,
                noise_ring: 0.012,
                noise_band: [700.0, 5_000.0],
            },
        }
    }

    /// The factor that gives a hit the energy [`HIT_ENERGY`].
    pub fn scale(&self) -> f64 {
        // The square of a·e^(−d·t) sums to a²/2d, and a sine halves that.
        let energy = |amplitude: f64, ring| amplitude * amplitude / (2.0 * decay_rate(ring));
        let ringing: f64 =
            self.modes.iter().map(|&[_, amplitude, ring]| energy(amplitude, ring)).sum();
        (HIT_ENERGY / (ringing / 2.0 + energy(self.noise, self.noise_ring))).sqrt()
    }
}
