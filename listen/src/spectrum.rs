//! How loud each key of a piano is in a recording, moment by moment.

use std::f32::consts::TAU;

use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

use crate::window::{FRAME_SECONDS, HOP, KEPT, RATE};

/// The keys that are heard, and the MIDI pitch of the lowest.
pub(crate) const KEYS: usize = 88;
pub(crate) const LOWEST: u8 = 21;

/// Seconds from one slice of a spectrum to the next.
pub(crate) const SLICE_SECONDS: f64 = 2.0 * FRAME_SECONDS;
/// Samples in a slice: long enough to part the semitones from about C3 up.
const SLICE_SAMPLES: usize = 2048;

/// Semitones from a note to its first harmonics, and how strong each usually is.
pub(crate) const HARMONICS: [(usize, f32); 5] =
    [(0, 1.0), (12, 0.7), (19, 0.5), (24, 0.35), (28, 0.25)];

/// A level is kept in one byte, as half decibels above this many below full scale.
const RANGE: f32 = 120.0;

/// Takes short stretches of sound apart into frequencies.
pub(crate) struct Analyser {
    fft: Fft,
    /// A Hann window, scaled so that a full-scale tone has a power of 1.
    taper: Vec<f32>,
    bins: Vec<Complex<f32>>,
}

impl Analyser {
    pub fn new(size: usize) -> Self {
        let hann = |n| (1.0 - libm::cosf(TAU * n as f32 / size as f32)) * 2.0 / size as f32;
        Self { fft: Fft::new(size), taper: (0..size).map(hann).collect(), bins: Vec::new() }
    }

    /// The bin, not rounded, of a MIDI pitch.
    pub fn bin_of(&self, pitch: f32) -> f32 {
        440.0 * libm::exp2f((pitch - 69.0) / 12.0) * self.taper.len() as f32 / RATE as f32
    }

    /// The power in each bin, for the stretch that is centred on the sample `centre`.
    pub fn powers(&mut self, samples: &[f32], centre: usize) -> Vec<f32> {
        let half = self.taper.len() / 2;
        let tapered = samples[centre - half..].iter().zip(&self.taper);
        self.bins.clear();
        self.bins.extend(tapered.map(|(sample, taper)| Complex::new(sample * taper, 0.0)));
        self.fft.fft_inplace(&mut self.bins);
        self.bins[..half].iter().map(Complex::norm_sqr).collect()
    }
}

/// The level of each key, slice by slice. An hour takes 14 MB.
#[derive(Default)]
pub(crate) struct Spectrum(pub Vec<[u8; KEYS]>);

impl Spectrum {
    /// That of the kept frames of a window.
    pub fn of_window(samples: &[f32]) -> Self {
        let mut analyser = Analyser::new(SLICE_SAMPLES);
        let edge = |key| analyser.bin_of(f32::from(LOWEST) + key as f32 - 0.5).round() as usize;
        let edges: [usize; KEYS + 1] = std::array::from_fn(edge);
        let slice = |frame: usize| {
            let powers = analyser.powers(samples, frame * HOP);
            std::array::from_fn(|key| {
                let bins = &powers[edges[key]..edges[key + 1].max(edges[key] + 1)];
                let decibels = 10.0 * libm::log10f(bins.iter().copied().fold(0.0, f32::max));
                (2.0 * (decibels + RANGE)).round() as u8
            })
        };
        Self(KEPT.step_by(2).map(slice).collect())
    }

    /// The level of each key at a time, in decibels from full scale.
    pub fn at(&self, time: f64) -> [f32; KEYS] {
        let slice = usize::try_from((time / SLICE_SECONDS).round() as i64).ok();
        slice.and_then(|slice| self.0.get(slice)).unwrap_or(&[0; KEYS]).map(decibels)
    }

    /// The highest level of any key at any time.
    pub fn loudest(&self) -> f32 {
        decibels(self.0.as_flattened().iter().copied().max().unwrap_or(0))
    }
}

pub(crate) fn decibels(level: u8) -> f32 {
    0.5 * f32::from(level) - RANGE
}

pub(crate) fn amplitude(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}
