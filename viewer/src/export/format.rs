//! The kinds of file that can be written.

use std::path::Path;

use super::h264::H264;
use super::numbering::Numbering;
use super::{ExportError, ExportOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Video(Container),
    Still,
    Sequence,
    Wav,
}

/// A format that ffmpeg writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Mp4,
    WebM,
    Mov,
    Gif,
}

impl Format {
    /// The format that a name asks for. A PNG is one still unless something asks for many, so
    /// that nobody gets ten thousand files by accident.
    pub fn of(output: &Path, options: &ExportOptions) -> Result<Self, ExportError> {
        let many = options.has_range() || options.fps.is_some() || Numbering::is_marked(output);
        let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("mp4") => Self::Video(Container::Mp4),
            Some("webm") => Self::Video(Container::WebM),
            Some("mov") => Self::Video(Container::Mov),
            Some("gif") => Self::Video(Container::Gif),
            Some("png") if many && options.at.is_none() => Self::Sequence,
            Some("png") => Self::Still,
            Some("wav") => Self::Wav,
            _ => return Err(ExportError::UnknownFormat(output.into())),
        })
    }

    pub fn has_sound(self) -> bool {
        !matches!(self, Self::Still | Self::Sequence | Self::Video(Container::Gif))
    }

    pub fn can_be_transparent(self) -> bool {
        self != Self::Video(Container::Mp4)
    }
}

impl Container {
    /// ffmpeg's name for it.
    pub fn muxer(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Mov => "mov",
            Self::Gif => "gif",
        }
    }

    /// The codec of its picture.
    pub fn codec(self, transparent: bool) -> Codec {
        match self {
            Self::Mov if transparent => Codec::ProRes,
            Self::Mp4 | Self::Mov => Codec::H264,
            Self::WebM => Codec::Vp9,
            Self::Gif => Codec::Gif,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Codec {
    H264,
    Vp9,
    ProRes,
    Gif,
}

impl Codec {
    /// ffmpeg's names for its encoder, and for that of the sound that goes with it.
    pub fn encoders(self, h264: H264) -> (&'static str, Option<&'static str>) {
        match self {
            Self::H264 => (h264.name, Some("aac")),
            Self::Vp9 => ("libvpx-vp9", Some("libopus")),
            Self::ProRes => ("prores_ks", Some("pcm_s16le")),
            Self::Gif => ("gif", None),
        }
    }
}
