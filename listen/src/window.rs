//! A recording is heard two seconds at a time, in windows that overlap.
//!
//! The sizes are the network's. A frame is one step of its output, and is centred on its sample.

use std::ops::Range;

/// Samples a second.
pub(crate) const RATE: u32 = 22_050;
/// Samples from one frame to the next, and the seconds.
pub(crate) const HOP: usize = 256;
pub(crate) const FRAME_SECONDS: f64 = HOP as f64 / RATE as f64;
/// Samples and frames in a window.
pub(crate) const SAMPLES: usize = 43_844;
pub(crate) const FRAMES: usize = 172;
/// The frames of a window that count. Those outside have too little sound on one side.
pub(crate) const KEPT: Range<usize> = 15..157;
/// Samples from one window to the next.
pub(crate) const STRIDE: usize = (KEPT.end - KEPT.start) * HOP;

/// The windows of a stream, whose kept frames follow on from one another and start at its start.
/// Each comes with the number of samples that have been read.
pub(crate) fn windows(samples: impl Iterator<Item = f32>) -> impl Iterator<Item = (Vec<f32>, u64)> {
    let lead = KEPT.start * HOP;
    let (mut samples, mut held, mut read) = (samples.fuse(), vec![0.0; lead], 0);
    std::iter::from_fn(move || {
        let before = held.len();
        held.extend(samples.by_ref().take(SAMPLES - before));
        read += (held.len() - before) as u64;
        let mut window = Some(held.clone()).filter(|window| window.len() > lead)?;
        window.resize(SAMPLES, 0.0);
        held.drain(..STRIDE.min(held.len()));
        Some((window, read))
    })
}
