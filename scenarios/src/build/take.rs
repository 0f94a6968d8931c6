//! The scene of a saved take or proof.

use std::mem::take;
use std::path::Path;

use retrograde_core::Finish;
use retrograde_core::precise::Proof;
use retrograde_show::{Subject, look, read_take};

use super::{artwork, music, present};
use crate::error::Problem;
use crate::format::{EndingSpec, Saved, SavedTake, Scenario};
use crate::import::file;
use crate::overrides::{OverrideError, Overrides};
use crate::scene::{Job, Scene};

/// The settings that give a take's marbles other colours than those that they were saved with.
const PAINTS: [&str; 4] = ["look.theme", "look.colour_by", "look.split", "look.palette"];

/// Reads a take that was saved in `folder`.
pub(crate) fn from_take(
    bytes: &[u8],
    folder: &Path,
    overrides: &Overrides,
) -> Result<Scene, Problem> {
    let (mut saved, mut presentation) = read_take(&file::text(bytes).0)?;
    let solved_for = presentation.clip;
    let kind = SavedTake {
        is_song: !presentation.score.notes.is_empty(),
        is_pour: matches!(saved.finish, Finish::Bins { .. }),
        is_picture: presentation.picture,
        has_releases: retrograde_reverse::has_releases(&saved),
    };
    let mut scenario = Scenario {
        ending: EndingSpec::Saved(Saved { seconds: presentation.seconds }, kind),
        clip: presentation.clip,
        look: take(&mut presentation.look),
        sound: take(&mut presentation.sound),
        export: take(&mut presentation.export),
        ..Scenario::default()
    };
    scenario.solver.tolerance = saved.tolerance;
    scenario.settle(folder, overrides).map_err(|fault| fault.problem)?;
    if scenario.solver.tolerance > saved.tolerance {
        let why = "a take can only be held to a tighter one than its own";
        return Err(OverrideError::NoEffect("tolerance".into(), why.into()).into());
    }
    saved.tolerance = scenario.solver.tolerance;
    let settings = scenario.effective();
    let files = present(&mut scenario, &mut presentation, overrides);

    let mut warnings = Vec::new();
    // A take is often sent on without its artwork, and can still be checked and shown.
    for file in artwork::read(&mut presentation, &mut warnings) {
        if overrides.gives(file.field) {
            return Err(file.error.into());
        }
        warnings.push(format!("{}; the picture does without it", file.error));
    }
    warnings.extend(music::settle_saved(&mut presentation, solved_for, overrides)?);
    let is_repainted = PAINTS.iter().any(|path| overrides.gives(path));
    if is_repainted {
        look::paint(&mut saved, &presentation);
    }
    // A proof has no marbles to paint until it is run.
    let is_bare = |proof: &Proof| proof.releases.iter().any(|release| release.colour.is_none());
    let repaints = saved.proof.as_ref().is_some_and(|proof| is_repainted || is_bare(proof));
    let job = Job::Ready(Subject::Marbles(saved));
    let scene = Scene::new(job, presentation, &scenario.solver, settings);
    Ok(Scene { warnings, files, repaints, ..scene })
}
