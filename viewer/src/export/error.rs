//! Why an export fails.

use std::io;
use std::path::PathBuf;

use retrograde_core::Progress;
use retrograde_show::Unlawful;
use retrograde_show::output::{Clock, FRAME_RATES, FrameSizeError};
use retrograde_sound::SoundError;

/// How to get an ffmpeg with every encoder that is used.
const INSTALL: &str = "Install it with `sudo apt install ffmpeg` (Debian, Ubuntu), \
    `brew install ffmpeg` (macOS) or `winget install Gyan.FFmpeg` (Windows), \
    or from https://ffmpeg.org/download.html. PNG and WAV files need no ffmpeg";

/// Why an export was refused or did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The name does not say what to write.
    #[error("{}: end the name with .mp4, .webm, .mov, .gif, .png or .wav, for 3D with .glb or .blend, or for markers with .edl, .xml, .fcpxml or .csv", .0.display())]
    UnknownFormat(PathBuf),
    /// A single instant was asked of something other than one PNG.
    #[error("a still is one PNG of one instant: name a .png file and give no range")]
    NotAStill,
    /// Transparency was asked of an MP4.
    #[error("an MP4 cannot be transparent: write a .webm, .mov, .gif or .png")]
    Opaque,
    /// ProRes was asked of something other than a `.mov`.
    #[error("ProRes goes in a QuickTime file: end the name with .mov")]
    NotAMov,
    /// Markers were asked of the blocks.
    #[error("markers are the strikes of marbles, and the blocks have none")]
    NoStrikes,
    /// Markers were asked for at a rate that editors cannot count in.
    #[error(
        "an editor has no timecode for {0} frames a second: use a whole number, 23.976, 29.97 or 59.94, or write a .csv"
    )]
    NoTimecode(f64),
    /// The frame is too small or too large.
    #[error(transparent)]
    Size(#[from] FrameSizeError),
    /// The frame rate makes no sense.
    #[error("{0} frames a second is out of range: use {least} to {most}", least = FRAME_RATES.start(), most = FRAME_RATES.end())]
    FrameRate(f64),
    /// The range does not end after it begins.
    #[error("nothing lies from {} to {}: the end must come after the start", Clock(*from), Clock(*to))]
    EmptyRange {
        /// Its start.
        from: f64,
        /// Its end.
        to: f64,
    },
    /// A time is not in the video.
    #[error(
        "{} is outside the video, which runs from 0:00 to {}: times count from its first frame, \
         and only the ends of a clip are in the song's time",
        Clock(*time), Clock(*end)
    )]
    OutsideVideo {
        /// The time asked for.
        time: f64,
        /// The video's length.
        end: f64,
    },
    /// The export would run for longer than any song.
    #[error("{:.1} hours is too long to export (the limit is {most}): pick a part", seconds / 3600.0)]
    TooLong {
        /// Its length.
        seconds: f64,
        /// The limit, in hours.
        most: f64,
    },
    /// The output's folder does not exist.
    #[error("cannot write {}: its folder does not exist; create it first", .0.display())]
    NoFolder(PathBuf),
    /// The output cannot be created where it is wanted.
    #[error("cannot write {}: {cause}; choose another place", path.display())]
    Unwritable {
        /// The output.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Writing began and then failed, as on a full disk.
    #[error("could not finish {}: {cause}", path.display())]
    Write {
        /// The output.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// ffmpeg cannot be run.
    #[error("video and compressed sound need the ffmpeg program, which {}. {INSTALL}", absence(.0))]
    NoFfmpeg(io::Error),
    /// ffmpeg was built without an encoder that the format needs.
    #[error("this ffmpeg has no {0} encoder, so a fuller build is needed. {INSTALL}")]
    NoEncoder(&'static str),
    /// ffmpeg has no H.264 encoder that works.
    #[error(
        "this ffmpeg has no H.264 encoder that works at this size, such as libx264: write a .webm, or get a fuller build. {INSTALL}"
    )]
    NoH264,
    /// A hardware encoder was asked for, and none works.
    #[error(
        "ffmpeg finds no H.264 hardware that works here at this size (it tried VideoToolbox, NVENC, Quick Sync, AMF and VA-API, as far as it was built with them): use the software encoder, or a frame of at most 4096 pixels a side"
    )]
    NoHardware,
    /// ffmpeg failed, and said this.
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    /// The soundfont cannot be used.
    #[error(transparent)]
    Sound(#[from] SoundError),
    /// Blender was asked for a file that it does not draw.
    #[error("Blender draws opaque videos and pictures: name one of those, or a .blend")]
    NotForBlender,
    /// Blender cannot be run. This is what `$BLENDER` names, if anything.
    #[error(
        "this needs the Blender program, which {}. Get it from https://www.blender.org/download, and put \
         it on the PATH or name it in the variable BLENDER. A .glb needs no Blender",
        .0.as_ref().map_or("was not found".into(), |path| format!("would not start as {}", path.display()))
    )]
    NoBlender(Option<PathBuf>),
    /// Blender failed, and said this.
    #[error("Blender failed: {0}")]
    Blender(String),
    /// It was cancelled, and the frames that Blender had finished are in this folder.
    #[error("the frames so far are kept in {}, and the same command goes on from them", .0.display())]
    Paused(PathBuf),
    /// The show fails its audit.
    #[error("nothing was written, since {0}. Solve the scene again")]
    Unlawful(#[from] Unlawful),
    /// It was cancelled through its [`Progress`](retrograde_core::Progress).
    #[error("interrupted: nothing was written")]
    Cancelled,
}

impl ExportError {
    /// Whether the request was at fault, and not the run.
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Self::Write { .. }
                | Self::Ffmpeg(_)
                | Self::Blender(_)
                | Self::Paused(_)
                | Self::Unlawful(_)
                | Self::Cancelled
        )
    }
}

fn absence(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "is not on the PATH".into(),
        _ => format!("would not start ({cause})"),
    }
}

/// Fails if the export has been cancelled.
pub(super) fn go_on(progress: &Progress) -> Result<(), ExportError> {
    if progress.is_cancelled() { Err(ExportError::Cancelled) } else { Ok(()) }
}
