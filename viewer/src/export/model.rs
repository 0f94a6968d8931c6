//! The 3D scene as a `.glb`, with its sound beside it.

use std::fs;

use retrograde_show::Subject;

use super::error::ExportError;
use super::job::Job;
use super::wav;

/// Writes the scene as piece 0, and its sound as piece 1.
pub(super) fn write(job: &Job) -> Result<(), ExportError> {
    fs::write(job.staging.piece(0), bytes(job)).map_err(|cause| job.staging.failed(cause))?;
    wav::write(job, &job.staging.piece(1), true)
}

pub(super) fn bytes(&Job { show, plan, .. }: &Job) -> Vec<u8> {
    let (timeline, end) = (&plan.timeline, plan.from + plan.seconds);
    // A scene that is wanted to its end goes on for as long as its marbles do.
    let last = match &show.subject {
        Subject::Marbles(take) if plan.frames > 1 && end >= timeline.duration() => {
            let last = take.marbles.iter().map(|marble| marble.end).fold(0.0, f64::max);
            (last - timeline.take_time(0.0)) / timeline.speed()
        }
        _ => end,
    };
    crate::model(show, plan.from..end.max(last), plan.fps)
}
