//! The scene of a saved take or proof.

use std::path::Path;

use retrograde_core::precise::Proof;
use retrograde_show::{Subject, look, read_take};

use super::artwork;
use super::music;
use super::presentation::settle;
use crate::controls::Controls;
use crate::error::Problem;
use crate::import::file;
use crate::overrides::Overrides;
use crate::scene::{Job, Scene};

/// Reads a take that was saved in `folder`.
pub(crate) fn from_take(
    bytes: &[u8],
    folder: &Path,
    overrides: &Overrides,
) -> Result<Scene, Problem> {
    overrides.check()?;
    let (mut take, mut presentation) = read_take(&file::text(bytes).0)?;
    let solved_for = presentation.clip;
    let files = settle(&mut presentation, folder, overrides);
    let mut warnings = overrides.unused_by_take(take.tolerance);
    // A take is often sent on without its artwork, and can still be checked and shown.
    for file in artwork::read(&mut presentation, overrides, &mut warnings) {
        if file.is_override {
            return Err(file.error.into());
        }
        warnings.push(format!("{}; the picture does without it", file.error));
    }
    warnings.extend(music::settle_saved(&mut presentation, solved_for, overrides)?);
    // A take brings colours of its own, which stay unless others are asked for.
    if overrides.repaints() {
        look::paint(&mut take, &presentation);
    }
    // A proof has no marbles to paint until it is run.
    let is_bare = |proof: &Proof| proof.releases.iter().any(|release| release.colour.is_none());
    let repaints = take.proof.as_ref().is_some_and(|proof| overrides.repaints() || is_bare(proof));
    take.tolerance = overrides.tolerance.map_or(take.tolerance, |asked| asked.min(take.tolerance));
    let job = Job::Ready(Subject::Marbles(take));
    Ok(Scene {
        job,
        presentation,
        warnings,
        files,
        strict: overrides.strict,
        page: None,
        repaints,
        mosaic: None,
        colours: Vec::new(),
        controls: Controls::new(&Default::default(), overrides),
    })
}
