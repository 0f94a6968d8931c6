//! Changes the rate of a stream of samples, with a windowed sinc filter and no delay.
//!
//! The `rubato` crate does this too, but rounds differently on each kind of processor, and the
//! notes that are heard must be the same everywhere.

use std::f64::consts::PI;
use std::iter::Fuse;

/// Half the length of the filter, in samples at the lower of the two rates.
const REACH: f64 = 48.0;
/// The share of the lower rate's band that is kept. The filter falls off over the rest.
const BAND: f64 = 0.92;
/// The most places between two samples at which the filter is tabulated. The usual rates need
/// fewer, and get each exactly.
const MOST_PHASES: u64 = 1024;
/// Products that are summed side by side.
const LANES: usize = 16;
/// Samples that are read at a time.
const CHUNK: usize = 4096;

/// Resamples `N` channels.
pub(super) struct Resampler<I, const N: usize> {
    input: Fuse<I>,
    /// The input moves on `from` samples for each `to` that are made.
    from: u64,
    to: u64,
    /// The filter at each phase, one after the other.
    filters: Vec<f32>,
    taps: usize,
    /// The input that is still needed. It starts with half a filter of silence.
    held: [Vec<f32>; N],
    dropped: u64,
    read: u64,
    made: u64,
}

impl<I: Iterator<Item = [f32; N]>, const N: usize> Resampler<I, N> {
    pub fn new(input: I, from: u32, to: u32) -> Self {
        let common = greatest_common_divisor(from, to);
        let (from, to) = (u64::from(from / common), u64::from(to / common));
        let stretch = (from as f64 / to as f64).max(1.0);
        let taps = ((2.0 * REACH * stretch) as usize).next_multiple_of(LANES);
        let (phases, lead) = (to.min(MOST_PHASES), taps / 2 - 1);
        let tap = |index: usize| {
            let (phase, tap) = (index / taps, index % taps);
            let distance = tap as f64 - lead as f64 - phase as f64 / phases as f64;
            (low_pass(distance, BAND / stretch) * window(distance / taps as f64)) as f32
        };
        let filters = (0..phases as usize * taps).map(tap).collect();
        let held = std::array::from_fn(|_| vec![0.0; lead]);
        Self { input: input.fuse(), from, to, filters, taps, held, dropped: 0, read: 0, made: 0 }
    }

    /// Drops what comes before the sample `first`, and reads on. Silence follows the end.
    fn refill(&mut self, first: u64) {
        for held in &mut self.held {
            held.drain(..(first - self.dropped) as usize);
        }
        self.dropped = first;
        for _ in 0..CHUNK + self.taps {
            let frame = self.input.next();
            self.read += u64::from(frame.is_some());
            self.held
                .iter_mut()
                .zip(frame.unwrap_or([0.0; N]))
                .for_each(|(held, it)| held.push(it));
        }
    }
}

impl<I: Iterator<Item = [f32; N]>, const N: usize> Iterator for Resampler<I, N> {
    type Item = [f32; N];

    fn next(&mut self) -> Option<[f32; N]> {
        let (first, part) = (self.made * self.from / self.to, self.made * self.from % self.to);
        if (first - self.dropped) as usize + self.taps > self.held[0].len() {
            self.refill(first);
        }
        if first >= self.read {
            return None;
        }
        self.made += 1;
        let phase = (part * self.to.min(MOST_PHASES) / self.to) as usize;
        let filter = &self.filters[phase * self.taps..][..self.taps];
        Some(self.held.each_ref().map(|held| dot(filter, &held[(first - self.dropped) as usize..])))
    }
}

fn dot(filter: &[f32], samples: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (taps, samples) in filter.as_chunks::<LANES>().0.iter().zip(samples.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += taps[lane] * samples[lane];
        }
    }
    sums.iter().sum()
}

/// The ideal filter that keeps this share of the band, so many samples from its middle.
fn low_pass(distance: f64, band: f64) -> f64 {
    if distance == 0.0 { band } else { libm::sin(PI * band * distance) / (PI * distance) }
}

/// The Blackman-Harris window, from -0.5 to 0.5.
fn window(place: f64) -> f64 {
    let terms = [0.35875, 0.48829, 0.14128, 0.01168].into_iter().zip(0..);
    terms.map(|(size, turns)| size * libm::cos(2.0 * PI * f64::from(turns) * place)).sum()
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hertz: f64, rate: u32) -> impl Iterator<Item = [f32; 1]> {
        (0..rate).map(move |n| [(2.0 * PI * hertz * f64::from(n) / f64::from(rate)).sin() as f32])
    }

    /// The largest difference from a wanted second of sound, away from its ends.
    fn error(got: impl Iterator<Item = [f32; 1]>, wanted: impl Iterator<Item = [f32; 1]>) -> f32 {
        got.zip(wanted).skip(500).take(20_000).map(|([a], [b])| (a - b).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_tone_keeps_its_pitch_phase_and_length() {
        for rate in [8_000, 22_050, 44_100, 44_101, 96_000] {
            let resampled = || Resampler::new(tone(1e3, rate), rate, 48_000);
            assert_eq!(resampled().count(), 48_000, "{rate} Hz");
            assert!(error(resampled(), tone(1e3, 48_000)) < 1e-3, "{rate} Hz");
        }
    }

    #[test]
    fn a_tone_too_high_for_the_new_rate_is_removed() {
        let resampled = Resampler::new(tone(12e3, 48_000), 48_000, 22_050);
        assert!(error(resampled, tone(0.0, 22_050)) < 1e-4);
    }
}
