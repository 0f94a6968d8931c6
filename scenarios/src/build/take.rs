//! The scene of a saved take.

use std::path::Path;

use retrograde_show::{Subject, look, read_take};

use super::presentation::settle;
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
    let files = settle(&mut presentation, folder, overrides);
    // A take brings colours of its own, which stay unless others are asked for.
    if overrides.theme.is_some() || overrides.colour_by.is_some() {
        look::paint(&mut take, &presentation);
    }
    let job = Job::Ready(Subject::Marbles(take));
    Ok(Scene {
        job,
        presentation,
        warnings: overrides.unused_by_take(),
        files,
        strict: overrides.strict,
        mosaic: None,
        colours: Vec::new(),
    })
}
