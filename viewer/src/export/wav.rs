//! The sound of an export, as 16-bit stereo PCM.

use std::io;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use retrograde_sound::{SAMPLE_RATE, Soundscape};

use super::error::{ExportError, go_on};
use super::job::Job;

const RATE: f64 = SAMPLE_RATE as f64;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// Frames written between two looks at the progress.
const BATCH: u64 = 1 << 14;

/// Frames over which the sound rises at the start and falls at the end, so that a cut through a
/// ringing note does not click. The first is 1 ms, which leaves a strike on the cut its attack.
const FADES: (f32, f32) = (48.0, 960.0);

/// Writes the plan's stretch of sound. `reports` says whether that is the whole of the work.
pub(super) fn write(job: &Job, path: &Path, reports: bool) -> Result<(), ExportError> {
    let mut mixer = Soundscape::of(job.show)?.play(job.plan.from, 1.0);
    let failed = |error| {
        job.staging.failed(match error {
            hound::Error::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    };
    let total = (job.plan.seconds * RATE).round() as u64;
    let mut file = WavWriter::create(path, SPEC).map_err(failed)?;
    for first in (0..total).step_by(BATCH as usize) {
        go_on(job.progress)?;
        let end = total.min(first + BATCH);
        let mut batch = file.get_i16_writer(2 * (end - first) as u32);
        for (index, frame) in (first..end).zip(&mut mixer) {
            let fade = (index as f32 / FADES.0).min((total - index) as f32 / FADES.1).min(1.0);
            for sample in frame {
                batch.write_sample((sample * fade * f32::from(i16::MAX)).round() as i16);
            }
        }
        batch.flush().map_err(failed)?;
        if reports {
            job.progress.report(end as f64 / total as f64);
        }
    }
    file.finalize().map_err(failed)
}
