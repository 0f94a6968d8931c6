//! Why a recording cannot be heard.

use std::io;

use crate::LONGEST_RECORDING;

/// Why a recording cannot be heard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum RecordingError {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("it holds no sound that can be decoded; use a recording such as an MP3, WAV or FLAC")]
    NoSound,
    #[error("only ffmpeg could decode it, and that cannot be run; convert it to MP3, WAV or FLAC")]
    NeedsFfmpeg,
    #[error("it is copy-protected; use an unprotected copy, such as an MP3")]
    Protected,
    #[error("it is cut off before its sound begins; download or copy it again")]
    CutHeader,
    #[error("it is cut off after {heard:.0} of its {stated:.0} seconds; download or copy it again")]
    CutOff { heard: f64, stated: f64 },
    #[error("it has {0} samples a second, which no recording has; export it again")]
    Rate(u32),
    #[error("it lasts longer than the limit of {} hours; cut out the part that you want", LONGEST_RECORDING / 3600.0)]
    TooLong,
    #[error("it is silent, so there is nothing to play")]
    Silent,
    #[error("listening was cancelled")]
    Cancelled,
}
