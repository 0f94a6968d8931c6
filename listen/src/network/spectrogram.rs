//! The network's input: a constant-Q spectrogram, with each pitch's harmonics stacked over it.

use super::layer::{Layer, Planes};
use crate::spectrum::KEYS;
use crate::window::{FRAMES, HOP};

const OCTAVES: usize = 9;
/// The bins that the network sees: three to a key.
const BINS: usize = 3 * KEYS;
/// Bins from a pitch to the octave below it, to itself, and to its harmonics 2 to 7.
const HARMONICS: [isize; 8] = [-36, 0, 36, 57, 72, 84, 93, 101];
/// The power that stands for silence, so that it has a logarithm.
const FLOOR: f32 = 1e-10;

pub(super) struct Spectrogram {
    /// The imaginary and the real parts of the filters of the top octave.
    pub filters: [Layer; 2],
    /// Halves the rate, after which the same filters give the octave below.
    pub low_pass: Layer,
    /// One for each bin, from the lowest.
    pub gains: Vec<f32>,
    /// What is done to the levels once they run from 0 to 1.
    pub scale: f32,
    pub shift: f32,
}

impl Spectrogram {
    /// A plane for each harmonic, with a row for each frame.
    pub fn of(&self, samples: &[f32]) -> Planes {
        let levels = self.levels(samples);
        let (least, most) = (levels.iter().flatten())
            .fold((f32::MAX, f32::MIN), |(least, most), &it| (least.min(it), most.max(it)));
        let scale = if most > least { self.scale / (most - least) } else { 0.0 };
        let mut values = Vec::with_capacity(HARMONICS.len() * FRAMES * BINS);
        for harmonic in HARMONICS {
            for frame in 0..FRAMES {
                values.extend((0..BINS).map(|bin| {
                    let bin = bin.checked_add_signed(harmonic).and_then(|bin| levels.get(bin));
                    bin.map_or(0.0, |bin| (bin[frame] - least) * scale + self.shift)
                }));
            }
        }
        Planes { rows: FRAMES, columns: BINS, values }
    }

    /// The logarithm of each bin's power in each frame, from the lowest bin.
    fn levels(&self, samples: &[f32]) -> Vec<Vec<f32>> {
        let row = |values: Vec<f32>| Planes { rows: 1, columns: values.len(), values };
        let (mut signal, mut powers) = (row(samples.to_vec()), Vec::<Vec<f32>>::new());
        let half = self.low_pass.shape[3] / 2;
        for octave in 0..OCTAVES {
            let padded = row(reflected(&signal.values, half));
            let [imaginary, real] =
                self.filters.each_ref().map(|it| it.apply(&padded, HOP >> octave, 0));
            let bins = imaginary.values.chunks(FRAMES).zip(real.values.chunks(FRAMES)).rev();
            powers.extend(bins.map(|(a, b)| a.iter().zip(b).map(|(a, b)| a * a + b * b).collect()));
            signal = self.low_pass.apply(&signal, 2, half - 1);
        }
        // The lowest octave reaches below the lowest key.
        powers.truncate(self.gains.len());
        let level = |(powers, gain): (Vec<f32>, &f32)| {
            powers.into_iter().map(|power| libm::logf(power * gain * gain + FLOOR)).collect()
        };
        powers.into_iter().rev().zip(&self.gains).map(level).collect()
    }
}

/// The samples, with a mirror image of so many more at each end.
fn reflected(samples: &[f32], more: usize) -> Vec<f32> {
    let (before, after) = (samples[1..=more].iter().rev(), samples.iter().rev().skip(1).take(more));
    before.chain(samples).chain(after).copied().collect()
}
