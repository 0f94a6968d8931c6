//! Loudness as ITU-R BS.1770 defines it, and the gain that reaches a given one through the limiter.

use ebur128::{EbuR128, Mode};

use crate::block::{BLOCK, Block, SAMPLE_RATE, SILENCE};
use crate::limiter::{self, Gain};

/// The blocks, and the milliseconds, in one step of a measurement.
pub(crate) const STEP_BLOCKS: usize = 3;
const STEP_MILLISECONDS: u32 = (STEP_BLOCKS * BLOCK) as u32 * 1_000 / SAMPLE_RATE;

/// The standard's windows in steps: 400 ms long, and about 100 ms apart.
const WINDOW: usize = 50;
const HOP: usize = 12;

/// The standard leaves out windows below -70 LUFS, and then those 10 LU below the rest's mean.
const ABSOLUTE_GATE: f64 = 1e-7;
const RELATIVE_GATE: f64 = 0.1;

/// The least and the most gain, in decibels. What is nearly silent must not be made deafening.
const GAINS: [f64; 2] = [-60.0, 40.0];
/// Halvings that narrow those to a hundredth of a decibel.
const HALVINGS: u32 = 14;

/// Something that sounds: when, for how many seconds, and with about what amplitude.
pub(crate) type Event = (f64, f64, f64);

/// The factor of so many decibels.
pub(crate) fn factor(decibels: f64) -> f64 {
    10.0_f64.powf(decibels / 20.0)
}

/// A few milliseconds of sound: enough to know how loud they would be at any gain.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The weighted mean square, which in decibels is LUFS.
    power: f64,
    peaks: [f32; STEP_BLOCKS],
}

/// Measures so many steps of a sound.
pub(crate) fn measure(mut next_block: impl FnMut() -> Block, steps: usize) -> Option<Vec<Step>> {
    let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::M).ok()?;
    let mut before = SILENCE;
    let step = |_| {
        let mut peaks = [0.0; STEP_BLOCKS];
        for peak in &mut peaks {
            let block = next_block();
            meter.add_frames_planar_f32(&[&block[0], &block[1]]).ok()?;
            *peak = limiter::true_peak(&before, &block);
            before = block;
        }
        Some(Step { power: factor(meter.loudness_window(STEP_MILLISECONDS).ok()?).powi(2), peaks })
    };
    (0..steps).map(step).collect()
}

/// The loudness of a sound as it is, in LUFS. `None` for silence.
pub(crate) fn of(steps: &[Step]) -> Option<f64> {
    gated(&steps.iter().map(|step| step.power).collect::<Vec<_>>())
}

/// The gain that makes a sound `wanted` LUFS loud once it has been through the limiter, or less if
/// the limiter would then take more than `most_lost` LU off it.
pub(crate) fn gain_for(steps: &[Step], wanted: f64, most_lost: f64) -> f64 {
    let Some(unlimited) = of(steps) else { return 1.0 };
    let [mut low, mut high] = GAINS;
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        let is_too_loud = limited(steps, factor(middle))
            .is_some_and(|heard| heard > wanted || unlimited + middle - heard > most_lost);
        if is_too_loud { high = middle } else { low = middle }
    }
    factor(low)
}

fn limited(steps: &[Step], gain: f64) -> Option<f64> {
    let mut limiter = Gain::FULL;
    let power = |step: &Step| {
        let squares = step.peaks.map(|peak| f64::from(limiter.step(gain as f32 * peak)[1]).powi(2));
        step.power * gain * gain * squares.iter().sum::<f64>() / STEP_BLOCKS as f64
    };
    gated(&steps.iter().map(power).collect::<Vec<_>>())
}

fn gated(powers: &[f64]) -> Option<f64> {
    let windows: Vec<f64> = (powers.windows(WINDOW).step_by(HOP))
        .map(|window| window.iter().sum::<f64>() / WINDOW as f64)
        .collect();
    let mean_above = |gate: f64| {
        let passed = || windows.iter().filter(|&&power| power > gate);
        Some(passed().sum::<f64>() / passed().count() as f64).filter(|mean| mean.is_finite())
    };
    let gate = (RELATIVE_GATE * mean_above(ABSOLUTE_GATE)?).max(ABSOLUTE_GATE);
    Some(10.0 * mean_above(gate)?.log10())
}
