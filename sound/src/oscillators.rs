//! Many decaying sines at once, at four operations a frame each.
//!
//! A sine that turns by `ω` and shrinks by `r` each frame obeys
//! `step ← r²·step − k·value`, `value ← value + step`, with `k = 1 + r² − 2r·cos ω`. Unlike the
//! usual recurrence in `2r·cos ω`, this one keeps a bass note in tune in single precision, since
//! `k` is small and so is its rounding.

use std::f64::consts::TAU;

use crate::block::{BLOCK, RATE, decay_rate};
use crate::instruments::Mode;

/// Sines in one SIMD register, and registers that are worked on together to hide their latency.
const LANES: usize = 4;
const REGISTERS: usize = 4;
const GROUP: usize = LANES * REGISTERS;

type Lanes = [[f32; LANES]; REGISTERS];

#[derive(Clone, Copy, Default)]
struct Sine {
    value: f32,
    step: f32,
    /// `k` and `r²` above.
    spring: f32,
    kept: f32,
}

impl Sine {
    fn is_louder_than(&self, amplitude: f32) -> bool {
        self.spring * (self.value * self.value - amplitude * amplitude) + self.step * self.step
            > 0.0
    }
}

#[derive(Default)]
pub(crate) struct Oscillators(Vec<Sine>);

impl Oscillators {
    /// Modes as they stand `age` frames after their strike, which may yet be to come.
    pub fn new(modes: impl Iterator<Item = Mode>, age: f64) -> Self {
        let sine = |Mode { hertz, amplitude, ring, phase }| {
            let (decay, turn) = (decay_rate(ring) / RATE, TAU * hertz / RATE);
            let at = |frame: f64| amplitude * (-decay * frame).exp() * (turn * frame + phase).sin();
            let (last, r) = (at(age - 1.0), (-decay).exp());
            Sine {
                value: last as f32,
                step: (last - at(age - 2.0)) as f32,
                spring: (1.0 + r * r - 2.0 * r * turn.cos()) as f32,
                kept: (r * r) as f32,
            }
        };
        Self(modes.map(sine).collect())
    }

    /// Makes each sine decay faster, by `grip` per second for each of its hertz.
    pub fn damp(&mut self, grip: f64) {
        for sine in &mut self.0 {
            // √k is about ω.
            sine.kept *= 1.0 - 2.0 * (grip / TAU) as f32 * sine.spring.sqrt();
        }
    }

    /// Drops the sines that have fallen below this amplitude, and says whether any are left.
    pub fn prune(&mut self, inaudible: f32) -> bool {
        self.0.retain(|sine| sine.is_louder_than(inaudible));
        !self.0.is_empty()
    }

    /// The next block of their sum.
    pub fn next_block(&mut self) -> [f32; BLOCK] {
        let mut sums = [[0.0; LANES]; BLOCK];
        for group in self.0.chunks_mut(GROUP) {
            let gather = |part: fn(&Sine) -> f32| {
                let mut lanes = Lanes::default();
                (lanes.as_flattened_mut().iter_mut().zip(&*group))
                    .for_each(|(lane, sine)| *lane = part(sine));
                lanes
            };
            let (mut values, mut steps) = (gather(|sine| sine.value), gather(|sine| sine.step));
            let (springs, kept) = (gather(|sine| sine.spring), gather(|sine| sine.kept));
            run(&mut values, &mut steps, &springs, &kept, &mut sums);
            for (index, sine) in group.iter_mut().enumerate() {
                sine.value = values.as_flattened()[index];
                sine.step = steps.as_flattened()[index];
            }
        }
        sums.map(|[a, b, c, d]| (a + b) + (c + d))
    }
}

/// Kept apart from its caller, so that the compiler sees whole registers and vectorizes it.
#[inline(never)]
fn run(
    values: &mut Lanes,
    steps: &mut Lanes,
    springs: &Lanes,
    kept: &Lanes,
    sums: &mut [[f32; LANES]; BLOCK],
) {
    for sum in sums {
        for register in 0..REGISTERS {
            let (value, step) = (&mut values[register], &mut steps[register]);
            for lane in 0..LANES {
                step[lane] =
                    kept[register][lane] * step[lane] - springs[register][lane] * value[lane];
                value[lane] += step[lane];
                sum[lane] += value[lane];
            }
        }
    }
}
