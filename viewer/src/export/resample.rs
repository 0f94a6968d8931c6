//! Brings a recording to the synthesizer's rate, by windowed-sinc interpolation.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

use retrograde_sound::{Frame, SAMPLE_RATE};

/// The rates, in hertz, that the filter is long enough for.
pub(super) const RATES: RangeInclusive<u32> = 4_000..=192_000;

/// Input frames that each output frame is made from, half on either side of it.
const TAPS: usize = 64;

/// Places between two input frames at which the filter is tabulated. From each usual rate
/// (44,100 Hz and its halves and doubles, 32,000, 8,000) every output frame falls exactly on one.
const PHASES: u64 = 1920;

/// The frames of a recording at `rate`, at [`SAMPLE_RATE`] and with no delay.
pub(super) fn resample(
    frames: impl Iterator<Item = Frame>,
    rate: u32,
) -> impl Iterator<Item = Frame> {
    let (from, to) = (u64::from(rate), u64::from(SAMPLE_RATE));
    let cutoff = (to as f64 / from as f64).min(1.0);
    let filters: Vec<_> =
        (0..PHASES).map(|phase| filter(phase as f64 / PHASES as f64, cutoff)).collect();
    let mut frames = frames.chain([[0.0; 2]; TAPS / 2]);
    let mut window = VecDeque::from([[0.0; 2]; TAPS / 2 - 1]);
    // How far the next output frame is past the window's middle, in `to`ths of an input frame.
    let mut past = 0;
    std::iter::from_fn(move || {
        while window.len() < TAPS {
            window.push_back(frames.next()?);
        }
        let weighted = window.iter().zip(&filters[(past * PHASES / to) as usize]);
        let frame = weighted.fold([0.0; 2], |[l, r], ([left, right], weight)| {
            [l + left * weight, r + right * weight]
        });
        window.drain(..((past + from) / to) as usize);
        past = (past + from) % to;
        Some(frame)
    })
}

/// The weights for an output `fraction` of a frame past the middle, under a Blackman window.
fn filter(fraction: f64, cutoff: f64) -> [f32; TAPS] {
    std::array::from_fn(|tap| {
        let angle = PI * (tap as f64 - (TAPS / 2 - 1) as f64 - fraction);
        let sinc = if angle == 0.0 { cutoff } else { (cutoff * angle).sin() / angle };
        let across = angle / (TAPS / 2) as f64;
        (sinc * (0.42 + 0.5 * across.cos() + 0.08 * (2.0 * across).cos())) as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_phase_and_length() {
        let tone = |rate: u32| {
            (0..rate / 5)
                .map(move |n| [(2_000.0 * PI * f64::from(n) / f64::from(rate)).sin() as f32; 2])
        };
        for rate in [8_000, 22_050, 44_100, 96_000] {
            let got: Vec<Frame> = resample(tone(rate), rate).collect();
            let wanted: Vec<Frame> = tone(SAMPLE_RATE).collect();
            assert_eq!(got.len(), wanted.len(), "{rate} Hz");
            let worst = (500..9_000).map(|n| (got[n][1] - wanted[n][1]).abs()).fold(0.0, f32::max);
            assert!(worst < 1e-3, "{rate} Hz is off by {worst}");
        }
    }
}
