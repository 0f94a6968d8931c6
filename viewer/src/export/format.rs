//! The kinds of file that can be written.

use std::path::Path;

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

    /// ffmpeg's names for the encoders of its picture and then, if it has any, its sound.
    pub fn encoders(self, transparent: bool) -> Vec<&'static str> {
        match self.codec(transparent) {
            Codec::H264 => vec!["libx264", "aac"],
            Codec::Vp9 => vec!["libvpx-vp9", "libopus"],
            Codec::ProRes => vec!["prores_ks", "pcm_s16le"],
            Codec::Gif => vec!["gif"],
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
