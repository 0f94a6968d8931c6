//! The `export` section of a scenario.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::bounded::optional_within;

/// The frame rates that can be exported, in frames a second.
pub const FRAME_RATES: RangeInclusive<f64> = 0.1..=1000.0;

/// The lengths of a frame's side, in pixels: from one block of a video codec to 8K.
const SIDES: RangeInclusive<u32> = 16..=8192;

/// A frame that is too small or too large to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a frame of {}x{} is out of range: use {} to {} pixels a side",
    .0.0, .0.1, SIDES.start(), SIDES.end()
)]
pub struct FrameSizeError((u32, u32));

/// Passes a width and height that can be exported, and refuses any other.
pub fn check_frame_size(size: (u32, u32)) -> Result<(u32, u32), FrameSizeError> {
    let fits = SIDES.contains(&size.0) && SIDES.contains(&size.1);
    if fits { Ok(size) } else { Err(FrameSizeError(size)) }
}

/// How much time and space go on a video.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Quality {
    /// A quick look: small, and at 30 frames a second unless a rate is given.
    Draft,
    /// Good to post.
    #[default]
    Standard,
    /// For a site that will compress it again.
    High,
    /// For an editor.
    Best,
}

/// What encodes H.264.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Encoder {
    /// x264, or if ffmpeg was built without it, any other that works.
    #[default]
    Software,
    /// The graphics card or the processor's video unit.
    Hardware,
}

/// The settings of an export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportSettings {
    /// Width and height in pixels. The board is fitted to this shape.
    #[serde(deserialize_with = "size")]
    pub size: (u32, u32),
    /// Frames a second. `None` is 60, or 25 for a GIF.
    #[serde(deserialize_with = "frame_rate", skip_serializing_if = "Option::is_none")]
    pub fps: Option<f64>,
    /// Whether to leave the background out, in the formats that can.
    pub transparent: bool,
    /// How much time and space go on a video.
    pub quality: Quality,
    /// What encodes H.264.
    pub encoder: Encoder,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self {
            size: (1920, 1080),
            fps: None,
            transparent: false,
            quality: Quality::default(),
            encoder: Encoder::default(),
        }
    }
}

fn size<'de, D: Deserializer<'de>>(reader: D) -> Result<(u32, u32), D::Error> {
    check_frame_size(Deserialize::deserialize(reader)?).map_err(de::Error::custom)
}

fn frame_rate<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<f64>, D::Error> {
    optional_within(reader, FRAME_RATES)
}
