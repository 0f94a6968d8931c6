//! Brings a recording to the synthesizer's rate as it streams.

use std::iter;
use std::ops::RangeInclusive;

use retrograde_sound::{Frame, SAMPLE_RATE};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType,
    WindowFunction,
};

/// The rates of recordings, in hertz.
const RATES: RangeInclusive<u32> = 4_000..=384_000;

/// The length of the filter, in frames of the recording, and the places between two frames at
/// which it is tabulated.
const TAPS: usize = 256;
const PHASES: usize = 2048;

/// Frames of the recording that are resampled at a time.
const CHUNK: usize = 4096;

/// The frames of a recording at `rate`, at [`SAMPLE_RATE`] and with no delay.
pub(super) fn resample(
    frames: impl Iterator<Item = Frame>,
    rate: u32,
) -> Option<impl Iterator<Item = Frame>> {
    let rate = RATES.contains(&rate).then_some(rate as usize)?;
    let filter = SincInterpolationParameters::new(TAPS, WindowFunction::BlackmanHarris2)
        .oversampling_factor(PHASES)
        .interpolation(SincInterpolationType::Linear);
    let ratio = f64::from(SAMPLE_RATE) / rate as f64;
    let mut resampler = Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Input).ok()?;
    // The filter lags by half its taps. Silence makes that up to a second, which is a whole number
    // of frames at both rates. The first frame that comes out is already one step in.
    let (lead, delay) = (iter::repeat_n([0.0; 2], rate - TAPS / 2), SAMPLE_RATE as usize - 1);
    let (mut frames, mut read, mut made) = (lead.chain(frames).fuse(), TAPS as u64 / 2, 0_u64);
    let chunks = iter::from_fn(move || {
        let mut chunk: Vec<Frame> = frames.by_ref().take(CHUNK).collect();
        read += chunk.len() as u64;
        // Silence pushes out the end of the recording, and is itself cut off.
        chunk.resize(CHUNK, [0.0; 2]);
        let due = read * u64::from(SAMPLE_RATE) / rate as u64 - 1;
        let room = Some(due - made).filter(|&room| room > 0)?;
        let chunk = InterleavedSlice::new(chunk.as_flattened(), 2, CHUNK).ok()?;
        let mut out = resampler.process(&chunk, None).ok()?.take_data().as_chunks().0.to_vec();
        out.truncate(room as usize);
        made += out.len() as u64;
        Some(out)
    });
    Some(chunks.flatten().skip(delay))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_phase_and_length() {
        let tone = |rate: u32| {
            (0..rate / 5)
                .map(move |n| [(2_000.0 * PI * f64::from(n) / f64::from(rate)).sin() as f32; 2])
        };
        for rate in [8_000, 22_050, 44_100, 96_000] {
            let got: Vec<Frame> = resample(tone(rate), rate).unwrap().collect();
            let wanted: Vec<Frame> = tone(SAMPLE_RATE).collect();
            assert_eq!(got.len(), wanted.len(), "{rate} Hz");
            let worst = (500..9_000).map(|n| (got[n][1] - wanted[n][1]).abs()).fold(0.0, f32::max);
            assert!(worst < 1e-3, "{rate} Hz is off by {worst}");
        }
    }

    #[test]
    fn a_recording_of_no_chunk_or_of_several_keeps_its_length() {
        for seconds in [0, 1, 2, 5] {
            let got = resample(iter::repeat_n([0.5; 2], 44_100 * seconds), 44_100).unwrap();
            assert_eq!(got.count(), SAMPLE_RATE as usize * seconds);
        }
    }
}
