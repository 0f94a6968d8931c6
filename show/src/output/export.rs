//! The `export` section of a scenario.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::settings::Choice;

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

impl Choice for Quality {}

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

impl Choice for Encoder {}

crate::settings! {
    /// The settings of an export.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct ExportSettings {
        /// The frame's width and height, to whose shape the board is fitted.
        size: (u32, u32) = (1920, 1080), in SIDES => unit("pixels").flag().control("Frame");
        /// Frames a second, such as 24, 29.97 or 30000/1001.
        #[serde(skip_serializing_if = "Option::is_none")]
        fps: Option<f64> = None, in FRAME_RATES => unset("60, or 25 for a GIF").flag();
        /// Leaves the background out, in every format but MP4.
        transparent: bool = false => flag();
        /// How much time and space go on a video.
        quality: Quality = Quality::Standard => flag();
        /// What encodes H.264.
        encoder: Encoder = Encoder::Software => flag();
        /// Writes a `.mov` as ProRes for an editor, in place of H.264.
        prores: bool = false => flag();
    }
}

impl ExportSettings {
    /// The frame to which the board is fitted. It is the same for every size of one shape, so they
    /// all get the same take. A size such as 854x480 is its shape only to the nearest pixel, so the
    /// long side is rounded.
    pub fn shape(&self) -> (u32, u32) {
        const SHORT_SIDE: f64 = 1080.0;
        const ROUNDED_TO: f64 = 10.0;
        let (width, height) = self.size;
        let scale = SHORT_SIDE / f64::from(width.min(height).max(1));
        let side = |pixels| ((f64::from(pixels) * scale / ROUNDED_TO).round() * ROUNDED_TO) as u32;
        (side(width), side(height))
    }
}
