//! The beat: the pulse that a listener would tap.
//!
//! This is Ellis's method. The period is the lag at which the flux is most like itself, and the
//! beats are the chain of moments that has the most flux while keeping close to that period.

use std::ops::RangeInclusive;

use crate::onsets::{STEP_SECONDS, around};

/// The periods that are tried, in steps of the flux: from about 200 to 50 beats a minute.
const PERIODS: RangeInclusive<usize> = 52..=207;
/// People tap at about this period, in seconds, give or take so many octaves.
const NATURAL: (f64, f64) = (0.5, 1.0);
/// What a beat loses by straying from the period, for the square of the logarithm of their ratio.
const STEADINESS: f32 = 100.0;
/// Steps over which the flux is smoothed on each side, since no player is exact.
const BLUR: usize = 2;

/// The time of each beat, in order. Some may fall in rests.
pub(crate) fn beats(flux: &[f32]) -> Vec<f64> {
    let strength =
        standardised((0..flux.len()).map(|it| around(flux, it, BLUR).iter().sum()).collect());
    let period = period(&strength);
    let penalty = |gap: usize| (gap, STEADINESS * libm::logf(gap as f32 / period as f32).powi(2));
    let penalties: Vec<_> = (period / 2..=2 * period).map(penalty).collect();
    // For each step: the best total of a chain that ends there, and the beat before it in that chain.
    let mut chains: Vec<(f32, Option<usize>)> = Vec::with_capacity(strength.len());
    for (step, strength) in strength.iter().enumerate() {
        let links = penalties.iter().filter_map(|&(gap, penalty)| {
            let before = step.checked_sub(gap)?;
            Some((chains[before].0 - penalty, Some(before)))
        });
        // Only the first beat has none before it.
        let first = (step < period).then_some((0.0, None));
        let (total, before) =
            links.chain(first).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        chains.push((total + strength, before));
    }
    let ends = chains.len().saturating_sub(period)..chains.len();
    let last = ends.max_by(|&a, &b| chains[a].0.total_cmp(&chains[b].0));
    let steps = std::iter::successors(last, |&step| chains[step].1);
    let mut times: Vec<f64> = steps.map(|step| step as f64 * STEP_SECONDS).collect();
    times.reverse();
    times
}

/// The same values, with a mean of 0 and a standard deviation of 1.
fn standardised(values: Vec<f32>) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / count).sqrt();
    values.into_iter().map(|value| (value - mean) / deviation.max(f32::EPSILON)).collect()
}

/// A true period repeats at twice and four times itself too, where three half beats does not.
fn period(strength: &[f32]) -> usize {
    let likeness = |lag: usize| {
        let pairs = strength.iter().zip(strength.iter().skip(lag));
        pairs.map(|(a, b)| f64::from(a * b)).sum::<f64>()
    };
    let merit = |period: usize| {
        let octaves = libm::log2(period as f64 * STEP_SECONDS / NATURAL.0) / NATURAL.1;
        let support: f64 = [1, 2, 4].map(|times| likeness(times * period)).iter().sum();
        (period, support * libm::exp(-0.5 * octaves * octaves))
    };
    PERIODS.map(merit).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(*PERIODS.start(), |best| best.0)
}
