//! A recording as a stream of samples. The common formats are decoded here, and ffmpeg is asked
//! for the rest.

mod ffmpeg;
mod mp4;
mod packets;
mod resample;

use std::io::{Read, Seek};
use std::ops::RangeInclusive;
use std::path::Path;

use crate::RecordingError;
use resample::Resampler;

/// The left and the right sample of one instant. Full scale is 1.
pub type Frame = [f32; 2];

/// The frames of a recording, to its end.
pub type Frames = Box<dyn Iterator<Item = Frame> + Send>;

/// The rates of recordings, in hertz.
const RATES: RangeInclusive<u32> = 4_000..=768_000;

/// Bytes that are enough to tell a recording's format.
const SIGNATURE_BYTES: u64 = 4096;

/// A recording that is open, and has at least one frame unless it was opened past its end.
pub struct Recording {
    frames: Frames,
    rate: u32,
    /// The seconds that the whole of it lasts, if its header is sure.
    pub(crate) stated_seconds: Option<f64>,
}

impl Recording {
    /// Opens a recording at the second `from`. If the file has a `path` on the disk, ffmpeg may read
    /// it there, as it must for Opus, WMA and AC-3.
    pub fn open(
        mut file: impl Read + Seek + Send + 'static,
        path: Option<&Path>,
        from: f64,
    ) -> Result<Self, RecordingError> {
        let mut start = Vec::new();
        file.rewind()?;
        file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        // The decoder hunts for an MP3 in whatever it is given, and finds one in most large files.
        let opened = match has_signature(&start) {
            true => packets::open(file, &start, from),
            false => Err(RecordingError::NoSound),
        };
        let recording = match (opened, path) {
            (Err(RecordingError::NoSound | RecordingError::NeedsFfmpeg), Some(path)) => {
                ffmpeg::open(path, from)?
            }
            (opened, _) => opened?,
        };
        let rate = recording.rate;
        RATES.contains(&rate).then_some(recording).ok_or(RecordingError::Rate(rate))
    }

    /// Its frames, at `rate` a second.
    pub fn frames(self, rate: u32) -> Frames {
        if rate == self.rate {
            self.frames
        } else {
            Box::new(Resampler::new(self.frames, self.rate, rate))
        }
    }

    /// The mean of its channels, at `rate` samples a second.
    pub(crate) fn mono(self, rate: u32) -> impl Iterator<Item = f32> {
        let mixed = self.frames.map(|[left, right]| [0.5 * (left + right)]);
        Resampler::new(mixed, self.rate, rate).map(|[sample]| sample)
    }
}

/// Whether a file that starts with these bytes is an MP3, WAV, AIFF, FLAC, Ogg or MP4 file.
pub fn has_signature(start: &[u8]) -> bool {
    let is_at =
        |place, bytes: &[u8]| start.get(place..).is_some_and(|it: &[u8]| it.starts_with(bytes));
    // An MP3 with no tags starts with a frame, which some programs put zeros before.
    let zeros = start.iter().take_while(|&&byte| byte == 0).count();
    // A byte-order mark, FF FE, would pass for a frame of MPEG layer I, which nobody has.
    let is_frame = matches!(start[zeros..], [0xFF, 0xE2..=0xFD, ..]);
    is_frame
        || [b"ID3".as_slice(), b"fLaC", b"OggS"].iter().any(|mark| is_at(0, mark))
        || [b"WAVE", b"AIFF", b"AIFC"].iter().any(|mark| is_at(8, *mark))
        || mp4::has_signature(start)
}

/// A sample, or silence if it is NaN or so far past full scale that sums of it could overflow.
fn tamed(sample: f32) -> f32 {
    const WILD: f32 = 1e6;
    if sample.abs() < WILD { sample } else { 0.0 }
}
