//! PNG stills and sequences.

use std::{fs, io};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::error::ExportError;
use super::frames;
use super::job::Job;
use super::plan::Plan;

/// Writes each frame as the piece of its number.
pub(super) fn write(job: &Job) -> Result<(), ExportError> {
    frames::draw(job, 1, Some(&|pixels, bytes| encode(pixels, job.plan, bytes)), |frame, bytes| {
        job.report(frame);
        fs::write(job.staging.piece(frame), bytes).map_err(|cause| job.staging.failed(cause))
    })
}

fn encode(pixels: &[u8], plan: &Plan, bytes: &mut Vec<u8>) -> io::Result<()> {
    // A still is kept and posted, so it is worth squeezing. A sequence goes into an editor.
    let effort = if plan.frames == 1 { CompressionType::Default } else { CompressionType::Fast };
    bytes.clear();
    PngEncoder::new_with_quality(bytes, effort, FilterType::Adaptive)
        .write_image(pixels, plan.size.0, plan.size.1, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)
}
