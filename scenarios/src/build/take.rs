//! The scene of a saved take or proof.

use std::mem::take;
use std::path::{Path, PathBuf};

use retrograde_core::Finish;
use retrograde_core::precise::Proof;
use retrograde_show::{Subject, look, read_take};

use super::{artwork, music, present};
use crate::error::Problem;
use crate::format::{EndingSpec, Machine, Saved, SavedTake, Scenario};
use crate::import::file;
use crate::overrides::{OverrideError, Overrides};
use crate::scene::{Job, Scene};

/// The settings that give a take's marbles other colours than those that they were saved with.
const PAINTS: [&str; 4] = ["look.theme", "look.colour_by", "look.split", "look.palette"];

/// Where Linux distributions install soundfonts.
const SOUNDFONT_FOLDERS: [&str; 3] =
    ["/usr/share/sounds/sf2", "/usr/share/sounds/sf3", "/usr/share/soundfonts"];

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
        machine: Machine::of(saved.finish),
        has_releases: retrograde_reverse::has_releases(&saved),
        turns: saved.turn().is_some(),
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
    for path in scenario.sound.soundfont.iter_mut().chain(&mut scenario.sound.soundtrack) {
        if overrides.files.is_on_disk(path)
            && let Some(found) = found_by_name(path, folder)
        {
            *path = found;
        }
    }
    let named = scenario.settle(folder, overrides).map_err(|fault| fault.problem)?;
    if scenario.solver.tolerance > saved.tolerance {
        let why = "a take can only be held to a tighter one than its own";
        return Err(OverrideError::NoEffect("tolerance".into(), why.into()).into());
    }
    saved.tolerance = scenario.solver.tolerance;
    let settings = scenario.effective();
    let files = present(&mut scenario, &mut presentation, overrides);

    let mut warnings = Vec::new();
    // A take from before artwork was embedded is often without it, and can still be shown.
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
    Ok(named.add_to(Scene { warnings, files, repaints, ..scene }))
}

/// A take has only the name of its soundfont or its soundtrack. If that is not beside it in
/// `folder`, this finds it in just one of the folders within that, in the working folder, or among
/// the installed soundfonts.
fn found_by_name(name: &Path, folder: &Path) -> Option<PathBuf> {
    if name.file_name() != Some(name.as_os_str()) || folder.join(name).exists() {
        return None;
    }
    let within = folder.join(".").read_dir().into_iter().flatten().flatten();
    let within = Vec::from_iter(within.map(|it| it.path().join(name)).filter(|it| it.is_file()));
    let only = Some(within).filter(|all| all.len() == 1).unwrap_or_default();
    let elsewhere = ["."].into_iter().chain(SOUNDFONT_FOLDERS).map(|it| Path::new(it).join(name));
    std::path::absolute(only.into_iter().chain(elsewhere).find(|path| path.is_file())?).ok()
}
