//! The sound of an export, as 16-bit stereo PCM.

use std::io;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use retrograde_show::{Presentation, Subject};
use retrograde_sound::{Mixer, SAMPLE_RATE, Soundscape};

use super::error::{ExportError, go_on};
use super::job::Job;
use super::soundtrack::Soundtrack;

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

/// Frames over which a recording fades when it outlasts a scene that has no song to end it.
const SOUNDTRACK_FADE: f32 = 1.5 * RATE as f32;

/// Writes the plan's stretch of sound. `reports` says whether that is the whole of the work.
pub(super) fn write(job: &Job, path: &Path, reports: bool) -> Result<(), ExportError> {
    let sounds = Soundscape::of(job.show)?;
    let Some(recording) = &job.show.presentation.sound.soundtrack else {
        return save(job, sounds.play(job.plan.from, 1.0), path, reports);
    };
    let mut soundtrack = Soundtrack::open(recording)?;
    let offset = (place_in_recording(job) * RATE).round();
    // A cast saturates, so one of these two is zero.
    let (wait, skip) = (-offset as usize, offset as usize);
    let frames = std::iter::repeat_n([0.0; 2], wait).chain(soundtrack.by_ref().skip(skip));
    save(job, sounds.play_over(job.plan.from, frames), path, reports)?;
    soundtrack.finish()
}

/// The second of the soundtrack that is heard as the export begins.
fn place_in_recording(&Job { show, plan, .. }: &Job) -> f64 {
    let music_begins = match &show.subject {
        Subject::Marbles(take) if !show.presentation.score.notes.is_empty() => {
            plan.timeline.music_time(take.lead_in)
        }
        _ => 0.0,
    };
    show.presentation.sound.soundtrack_start + plan.from - music_begins
}

fn cuts_off_soundtrack(&Job { show, plan, .. }: &Job) -> bool {
    let reaches_the_end = plan.from + plan.seconds + RATE.recip() >= plan.timeline.duration();
    let Presentation { sound, score, .. } = &show.presentation;
    reaches_the_end && sound.soundtrack.is_some() && score.notes.is_empty()
}

fn save(job: &Job, mut mixer: Mixer, path: &Path, reports: bool) -> Result<(), ExportError> {
    let failed = |error| {
        job.staging.failed(match error {
            hound::Error::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    };
    let total = (job.plan.seconds * RATE).round() as u64;
    let fall = if cuts_off_soundtrack(job) { SOUNDTRACK_FADE } else { FADES.1 };
    let mut file = WavWriter::create(path, SPEC).map_err(failed)?;
    for first in (0..total).step_by(BATCH as usize) {
        go_on(job.progress)?;
        let end = total.min(first + BATCH);
        let mut batch = file.get_i16_writer(2 * (end - first) as u32);
        for (index, frame) in (first..end).zip(&mut mixer) {
            let fade = (index as f32 / FADES.0).min((total - index) as f32 / fall).min(1.0);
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
