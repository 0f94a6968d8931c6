//! The kinds of file that can be written.

use super::markers::MarkerFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Video(Container),
    Still,
    Sequence,
    Wav,
    /// The 3D scene, as glTF and as Blender's own file.
    Model,
    Blend,
    Markers(MarkerFormat),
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
    pub fn has_sound(self) -> bool {
        !matches!(
            self,
            Self::Still | Self::Sequence | Self::Markers(_) | Self::Video(Container::Gif)
        )
    }

    pub fn has_pictures(self) -> bool {
        matches!(self, Self::Video(_) | Self::Still | Self::Sequence)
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

    /// The codec of its picture. Only a `.mov` can be asked for `prores`.
    pub fn codec(self, transparent: bool, prores: bool) -> Codec {
        match self {
            Self::Mov if transparent || prores => Codec::ProRes,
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
    pub fn encoders(self, h264: &'static str) -> (&'static str, Option<&'static str>) {
        match self {
            Self::H264 => (h264, Some("aac")),
            Self::Vp9 => ("libvpx-vp9", Some("libopus")),
            Self::ProRes => ("prores_ks", Some("pcm_s16le")),
            Self::Gif => ("gif", None),
        }
    }
}
