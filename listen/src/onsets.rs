//! Onsets: the moments at which a sound begins, whatever its pitch.
//!
//! They are the peaks of the spectral flux, which is how much louder the bands of the spectrum have
//! just become. As in Böck and Widmer's SuperFlux, a band is compared with the loudest of its
//! neighbours, so that vibrato is no onset.

use crate::spectrum::Analyser;
use crate::window::{FRAME_SECONDS, HOP, KEPT};

/// Samples from one value of the flux to the next, and the seconds.
const STEP: usize = HOP / 2;
pub(crate) const STEP_SECONDS: f64 = FRAME_SECONDS / 2.0;
/// Samples in each spectrum: short enough to part the notes of a quick run.
const SIZE: usize = 1024;
/// Steps over which a rise is measured.
const LAG: usize = 4;
/// A band this far below the window's loudest is masked by it (54 dB), and one this far below full
/// scale is not heard at all (90 dB).
const MASKED: f32 = 2e-3;
const INAUDIBLE: f32 = 3e-5;

/// A peak is the highest within so many steps on each side.
const APART: usize = 5;
/// It passes the mean over so many steps on each side, by this factor and then this margin.
const SURROUNDINGS: usize = 30;
const PROMINENCE: (f32, f32) = (1.4, 0.02);

/// Seconds from the peak of the flux until a piano's attack has half its power, which is taken as
/// its time. That is about 9 ms after the hammer lands.
const TO_HALF_POWER: f64 = 0.002;

/// Seconds within which a marble is seen to land on an onset.
const IN_TIME: f64 = 0.04;

/// The flux of the kept frames of a window.
pub(crate) fn flux(samples: &[f32]) -> Vec<f32> {
    let mut analyser = Analyser::new(SIZE);
    // A band for each semitone from A1 to 9 kHz, or for each bin where those are wider.
    let mut edges: Vec<usize> =
        (33..=121_u8).map(|it| analyser.bin_of(it.into()).round() as usize).collect();
    edges.dedup();
    let bands = |step: usize| -> Vec<f32> {
        let powers = analyser.powers(samples, step * STEP);
        edges.windows(2).map(|band| powers[band[0]..band[1]].iter().sum::<f32>().sqrt()).collect()
    };
    // The flux of a step is the rise from three steps before it to one step after.
    let steps: Vec<_> = (2 * KEPT.start + 1 - LAG..=2 * KEPT.end).map(bands).collect();
    let floor = MASKED * steps.iter().flatten().copied().fold(0.0, f32::max) + INAUDIBLE;
    let rise = |(before, after): (&Vec<f32>, &Vec<f32>)| {
        let rises = after.iter().enumerate().map(|(band, level)| {
            let earlier = around(before, band, 1).iter().copied().fold(0.0, f32::max);
            libm::logf(((level + floor) / (earlier + floor)).max(1.0))
        });
        rises.sum::<f32>() / after.len() as f32
    };
    steps.iter().zip(&steps[LAG..]).map(rise).collect()
}

/// The time of each peak of the flux, in order.
pub(crate) fn peaks(flux: &[f32]) -> Vec<f64> {
    let is_peak = |&step: &usize| {
        let mean =
            around(flux, step, SURROUNDINGS).iter().sum::<f32>() / (2 * SURROUNDINGS + 1) as f32;
        flux[step] > PROMINENCE.0 * mean + PROMINENCE.1 && is_highest(flux, step, APART)
    };
    let time = |step: usize| (step as f64 + summit(flux, step)) * STEP_SECONDS + TO_HALF_POWER;
    (0..flux.len()).filter(is_peak).map(time).collect()
}

/// The onset that a marble at this time would be seen to land on.
pub(crate) fn nearest(onsets: &[f64], time: f64) -> Option<f64> {
    nearest_within(onsets, time, IN_TIME)
}

/// The nearest onset, if it is no more than `reach` seconds away or would be seen as in time.
pub(crate) fn nearest_within(onsets: &[f64], time: f64, reach: f64) -> Option<f64> {
    let next = onsets.partition_point(|&onset| onset < time);
    let near =
        around(onsets, next, 1).iter().filter(|&onset| (onset - time).abs() <= reach.max(IN_TIME));
    near.copied().min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs()))
}

/// The values within `reach` of the one at `index`.
pub(crate) fn around<T>(values: &[T], index: usize, reach: usize) -> &[T] {
    let end = values.len().min(index + reach + 1);
    &values[index.saturating_sub(reach).min(end)..end]
}

/// Whether a value is the highest within `reach`. Of equals, the first is.
pub(crate) fn is_highest(values: &[f32], index: usize, reach: usize) -> bool {
    around(values, index, reach).iter().all(|&other| other <= values[index])
        && !values[index.saturating_sub(reach)..index].contains(&values[index])
}

/// How far from the `peak` the parabola through it and its neighbours is highest.
pub(crate) fn summit(values: &[f32], peak: usize) -> f64 {
    match *around(values, peak, 1) {
        [before, top, after] => f64::from(0.5 * (before - after) / (before - 2.0 * top + after)),
        _ => 0.0,
    }
}
