//! PNG stills and sequences.

use std::borrow::Cow;
use std::{fs, io};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::plan::Plan;
use super::{ExportError, Job, frames};

/// Writes each frame as the piece of its number.
pub(super) fn write(job: &Job) -> Result<(), ExportError> {
    frames::draw(
        job,
        1,
        |pixels| encode(pixels, job.plan).map(Cow::Owned),
        |frame, bytes| {
            job.report(frame);
            fs::write(job.staging.piece(frame), bytes).map_err(|cause| job.staging.failed(cause))
        },
    )
}

fn encode(pixels: &[u8], plan: &Plan) -> io::Result<Vec<u8>> {
    // A still is kept and posted, so it is worth squeezing. A sequence goes into an editor.
    let effort = if plan.frames == 1 { CompressionType::Default } else { CompressionType::Fast };
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, effort, FilterType::Adaptive)
        .write_image(pixels, plan.size.0, plan.size.1, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
