//! A little room: a feedback delay network behind a few diffusers.

use crate::block::{BLOCK, Block, RATE, decay_rate};

/// The lengths of the echo paths in frames, 21 to 65 ms. They are prime, so echoes never bunch.
const PATHS: [usize; 8] = [1_009, 1_277, 1_523, 1_801, 2_087, 2_411, 2_753, 3_119];

/// The lengths of each channel's all-pass diffusers, which smear a click into a hiss.
const DIFFUSERS: [[usize; 3]; 2] = [[113, 293, 541], [131, 269, 587]];

/// How much of its output a diffuser feeds back.
const DIFFUSION: f32 = 0.6;

/// The pole of the low-pass filter in each path, near 7 kHz: walls swallow treble first.
const ABSORPTION: f32 = 0.6;

/// The pole of the two high-pass filters at the input, near 400 Hz. Echoes of a low note muddy
/// it and pull at its pitch, so the bass is left dry.
const BASS_CUT: f32 = 0.05;

/// An inaudible offset that keeps dying echoes from becoming subnormal and slow.
const FLOOR: f32 = 1e-18;

struct Delay {
    frames: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { frames: vec![0.0; length], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.frames[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.frames[self.at] = sample + FLOOR;
        self.at = if self.at + 1 == self.frames.len() { 0 } else { self.at + 1 };
    }

    fn diffuse(&mut self, sample: f32) -> f32 {
        let (oldest, fed) = (self.oldest(), sample + DIFFUSION * self.oldest());
        self.push(fed);
        oldest - DIFFUSION * fed
    }
}

pub(crate) struct Room {
    wet: f32,
    bass: [[f32; 2]; 2],
    diffusers: [[Delay; 3]; 2],
    paths: [Delay; 8],
    /// The share of an echo that survives each path.
    kept: [f32; 8],
    muffled: [f32; 8],
}

impl Room {
    /// A room of `size` from 0 to 1, which sets both how loud and how long it is.
    pub fn new(size: f64) -> Self {
        let decay = decay_rate(0.7 + 2.0 * size) / RATE;
        Self {
            wet: (0.3 * size.sqrt()) as f32,
            bass: [[0.0; 2]; 2],
            diffusers: DIFFUSERS.map(|lengths| lengths.map(Delay::new)),
            paths: PATHS.map(Delay::new),
            kept: PATHS.map(|length| (-decay * length as f64).exp() as f32),
            muffled: [0.0; 8],
        }
    }

    /// Adds the room's echoes to a block.
    pub fn surround(&mut self, block: &mut Block) {
        let [left, right] = block;
        for n in 0..BLOCK {
            let fed = [self.diffuse(0, left[n]), self.diffuse(1, right[n])];
            for (muffled, path) in self.muffled.iter_mut().zip(&self.paths) {
                *muffled += ABSORPTION * (path.oldest() - *muffled);
            }
            let echoes: [f32; 8] = std::array::from_fn(|k| self.muffled[k] * self.kept[k]);
            for (k, (path, echo)) in self.paths.iter_mut().zip(scatter(echoes)).enumerate() {
                path.push(echo + 0.5 * fed[k % 2]);
            }
            left[n] += self.wet * (echoes[0] - echoes[2] + echoes[4] - echoes[6]);
            right[n] += self.wet * (echoes[1] - echoes[3] + echoes[5] - echoes[7]);
        }
    }

    fn diffuse(&mut self, side: usize, sample: f32) -> f32 {
        let treble = self.bass[side].iter_mut().fold(sample, |sample, bass| {
            *bass += BASS_CUT * (sample + FLOOR - *bass);
            sample - *bass
        });
        self.diffusers[side].iter_mut().fold(treble, |sample, diffuser| diffuser.diffuse(sample))
    }
}

/// The Hadamard transform, scaled to keep energy: every path feeds every other equally.
fn scatter(echoes: [f32; 8]) -> [f32; 8] {
    let butterflies = |[a, b, c, d, e, f, g, h]: [f32; 8]| {
        [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h]
    };
    butterflies(butterflies(butterflies(echoes))).map(|echo| echo / 8.0_f32.sqrt())
}
