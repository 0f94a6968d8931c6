//! One stem of collisions. Each hit is an impulse into a bank of filters that all hits share, so
//! a million hits a second cost little more than one.

use std::f64::consts::TAU;

use retrograde_show::output::Material;

use crate::block::{BLOCK, Block, RATE, Window, decay_rate};
use crate::hits::Hit;
use crate::materials::{MODES, Timbre};
use crate::stereo;

/// Differently tuned bodies in a stem, so that a run of hits is a patter and not one pitch.
const BODIES: usize = 8;

/// Octaves over which the bodies' tunings are spread.
const SPREAD: f64 = 0.7;

/// A filter's state below which it is set to zero, before it becomes subnormal and slow.
const STILL: f32 = 1e-12;

/// The pole of a high-pass filter near 230 Hz. Impulses all push one way, and a hail of them would
/// otherwise rumble.
const RUMBLE_CUT: f32 = 0.03;

/// One number for each body in each channel.
type Lanes = [[f32; BODIES]; 2];

const ZEROS: Lanes = [[0.0; BODIES]; 2];

/// One mode of every body: `y[n] = 2r·cos ω · y[n−1] − r² · y[n−2] + a·sin ω · x[n]`, which
/// answers an impulse with a sine of amplitude `a` that shrinks by `r` each frame.
struct Filter {
    drive: [f32; BODIES],
    turn: [f32; BODIES],
    shrink: f32,
    last: Lanes,
    before: Lanes,
}

impl Filter {
    fn new([hertz, amplitude, ring]: [f64; 3], scale: f64) -> Self {
        let r = (-decay_rate(ring) / RATE).exp();
        let omega = |body: usize| {
            let octaves = SPREAD * (body as f64 / (BODIES - 1) as f64 - 0.5);
            TAU * hertz * octaves.exp2() / RATE
        };
        Self {
            drive: std::array::from_fn(|body| (scale * amplitude * omega(body).sin()) as f32),
            turn: std::array::from_fn(|body| (2.0 * r * omega(body).cos()) as f32),
            shrink: (r * r) as f32,
            last: ZEROS,
            before: ZEROS,
        }
    }

    fn run(&mut self, impulses: &[Lanes], sums: &mut [Lanes; BLOCK]) {
        let (mut last, mut before) = (self.last, self.before);
        for (impulse, sum) in impulses.iter().zip(sums) {
            for side in 0..2 {
                let next: [f32; BODIES] = std::array::from_fn(|body| {
                    self.turn[body] * last[side][body]
                        + (self.drive[body] * impulse[side][body]
                            - self.shrink * before[side][body])
                });
                sum[side] = std::array::from_fn(|body| sum[side][body] + next[body]);
                (before[side], last[side]) = (last[side], next);
            }
        }
        let settled = |lanes: Lanes| lanes.map(|side| side.map(settle));
        (self.last, self.before) = (settled(last), settled(before));
    }
}

fn settle(state: f32) -> f32 {
    if state.abs() < STILL { 0.0 } else { state }
}

/// The noise of contact. Bursts are unrelated to each other, so it is their powers that add.
struct Burst {
    power: [f32; 2],
    /// The share of the power that a frame keeps.
    kept: f32,
    gain: f32,
    /// Two one-pole low-pass filters, whose difference is the band.
    poles: [f32; 2],
    lows: [f32; 2],
}

impl Burst {
    fn new(timbre: &Timbre) -> Self {
        let poles = timbre.noise_band.map(|hertz| 1.0 - (-TAU * hertz / RATE).exp());
        // The share of white noise's power that is common to two such filters.
        let common = |a: f64, b: f64| a * b / (a + b - a * b);
        let [low, high] = poles;
        let passed = common(low, low) + common(high, high) - 2.0 * common(low, high);
        Self {
            power: [0.0; 2],
            kept: (-2.0 * decay_rate(timbre.noise_ring) / RATE).exp() as f32,
            gain: (timbre.scale() * timbre.noise / passed.sqrt()) as f32,
            poles: poles.map(|pole| pole as f32),
            lows: [0.0; 2],
        }
    }

    fn next(&mut self, added: [f32; 2], frame: i64) -> [f32; 2] {
        let white = noise(frame as u64);
        self.lows = [0, 1].map(|k| self.lows[k] + self.poles[k] * (white - self.lows[k]));
        let band = self.gain * (self.lows[1] - self.lows[0]);
        self.power = [0, 1].map(|side| self.power[side] * self.kept + added[side]);
        self.power.map(|power| band * power.sqrt())
    }
}

/// White noise of power 1 that depends on `index` alone, by the SplitMix64 finaliser.
pub(crate) fn noise(index: u64) -> f32 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    (bits >> 32) as i32 as f32 * (3.0_f32.sqrt() / i32::MAX as f32)
}

/// The sounding state of one stem.
pub(crate) struct Resonator {
    filters: [Filter; MODES],
    burst: Burst,
    /// The part of an impulse that fell after the last frame of the block before.
    carried: Lanes,
    rumble: [f32; 2],
}

impl Resonator {
    pub fn new(material: Material) -> Self {
        let timbre = Timbre::of(material);
        let filters = timbre.modes.map(|mode| Filter::new(mode, timbre.scale()));
        Self { filters, burst: Burst::new(&timbre), carried: ZEROS, rumble: [0.0; 2] }
    }

    /// Adds one block of the stem to `out`.
    pub fn play(&mut self, hits: &[Hit], level: f64, window: &Window, out: &mut Block) {
        let (impulses, powers) = self.gather(hits, level, window);
        let mut sums = [ZEROS; BLOCK];
        for filter in &mut self.filters {
            filter.run(&impulses, &mut sums);
        }
        let first = window.first.wrapping_add((window.from * RATE).round() as i64);
        for (n, (sum, power)) in sums.iter().zip(powers).enumerate() {
            let burst = self.burst.next(power, first.wrapping_add(n as i64));
            for side in 0..2 {
                let ringing = sum[side].iter().sum::<f32>();
                self.rumble[side] += RUMBLE_CUT * (ringing - self.rumble[side]);
                out[side][n] += ringing - self.rumble[side] + burst[side];
            }
        }
        self.rumble = self.rumble.map(settle);
        self.burst.power =
            self.burst.power.map(|power| if power < STILL * STILL { 0.0 } else { power });
    }

    /// The impulse into each body at each frame of the block, and the power added to the burst.
    fn gather(
        &mut self,
        hits: &[Hit],
        level: f64,
        window: &Window,
    ) -> ([Lanes; BLOCK + 1], [[f32; 2]; BLOCK]) {
        let mut impulses = [ZEROS; BLOCK + 1];
        let mut powers = [[0.0; 2]; BLOCK];
        impulses[0] = self.carried;
        for hit in window.due(hits, |hit| hit.time, 0) {
            // Shared between two frames by its distance from each, an impulse keeps its exact time.
            let offset = window.offset_of(hit.time);
            let frame = (offset as usize).min(BLOCK - 1);
            let late = (offset - frame as f64) as f32;
            let body = usize::from(hit.body) % BODIES;
            for (side, gain) in stereo::gains(hit.pan).into_iter().enumerate() {
                let amplitude = level as f32 * hit.amplitude * gain;
                impulses[frame][side][body] += amplitude * (1.0 - late);
                impulses[frame + 1][side][body] += amplitude * late;
                powers[frame][side] += amplitude * amplitude;
            }
        }
        self.carried = impulses[BLOCK];
        (impulses, powers)
    }
}
