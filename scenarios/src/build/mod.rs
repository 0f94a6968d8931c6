//! From a scenario to a scene. Each kind of ending has a file of its own.

mod artwork;
mod bins;
mod draft;
mod drawn;
mod finale;
mod fit;
mod follow;
mod formation;
mod keys;
mod machines;
mod midi;
mod music;
mod picture;
mod song;
mod take;
mod targets;
mod tune;

use std::mem::take;
use std::path::{Path, PathBuf};

use retrograde_core::blocks::SetupError;
use retrograde_show::blocks::FilmError;
use retrograde_show::settings::{Need, Value};
use retrograde_show::{Presentation, Subject};

use crate::controls::ControlRequest;
use crate::format::{Blame, EndingSpec, Fault, Scenario};
use crate::overrides::Overrides;
use crate::scene::{Job, Scene};
use draft::Draft;
use machines::MachineSettings;

pub(crate) use draft::Home;
pub(crate) use drawn::unchecked_parts;
pub(crate) use take::from_take;

/// The scene that a scenario describes.
pub(crate) fn from_scenario(
    scenario: Scenario,
    home: Home,
    overrides: &Overrides,
) -> Result<Scene, Fault> {
    let is_overridden =
        |field| overrides.gives(field) || overrides.gives(&format!("ending.{field}"));
    build(scenario, home, overrides).map_err(|fault| match &fault.blame {
        Blame::Fields(fields) if is_overridden(fields[0]) => Fault::overridden(fault.problem),
        _ => fault,
    })
}

fn build(mut scenario: Scenario, home: Home, overrides: &Overrides) -> Result<Scene, Fault> {
    let folder = if let Home::Folder(folder) = home { folder } else { Path::new("") };
    let mut named = scenario.settle(folder, overrides)?;
    if !matches!(home, Home::Folder(_)) {
        // The one file that such a scene names is the one that the user opened.
        named.outside.clear();
    }
    let (effective, mut warnings) = (scenario.effective(), scenario.idle_fields());
    let mut presentation = Presentation::default();
    let presented_files = present(&mut scenario, &mut presentation, overrides);
    if let Some(file) = artwork::read(&mut presentation, &mut warnings).pop() {
        return Err(Fault::new(file.field, file.error));
    }
    let machine = MachineSettings::taken_from(&mut scenario);
    let Scenario { ending, finale, board, physics, solver, .. } = scenario;
    let mut draft = Draft {
        home,
        overrides,
        spec: fit::spec(&board, &physics, presentation.export.shape()),
        machine,
        board,
        physics,
        finale,
        drawn: None,
        presentation,
        warnings,
        files: Vec::new(),
        mosaic: None,
        colours: Vec::new(),
    };
    draft.read_board()?;
    let mut settings = solver.for_search();
    settings.prove = ControlRequest::new(&solver).needs_proof();
    let solve = |ending| Job::Solve { ending, settings };
    let job = match ending {
        EndingSpec::Tune(tune) => solve(draft.tune(tune)?),
        EndingSpec::Midi(midi) => solve(draft.midi(midi)?),
        EndingSpec::Bins(bins) => solve(draft.bins(bins)?),
        EndingSpec::Picture(picture) => solve(draft.picture(picture)?),
        EndingSpec::Formation(pattern) => solve(draft.formation(pattern)?),
        EndingSpec::Swarm(pattern) => solve(draft.swarm(pattern)?),
        EndingSpec::Targets(targets) => solve(draft.targets(targets)?),
        EndingSpec::Saved(..) => return Err(Fault::new("ending", Need::Unsolved.lack())),
        EndingSpec::Blocks(blocks) => {
            blocks.film().map_err(|error| match error {
                FilmError::Setup(SetupError::Mass(_)) => Fault::new("masses", error),
                _ => Fault::new("ending", error),
            })?;
            Job::Ready(Subject::Blocks(blocks))
        }
    };
    if let Job::Solve { ending, .. } = &job {
        draft.dress_board(ending);
    }
    let Draft { mut presentation, mut warnings, mut files, mosaic, colours, drawn, .. } = draft;
    warnings.extend(music::settle(&mut presentation, overrides));
    files.extend(presented_files);
    let board = drawn.and_then(|drawn| drawn.board.into_inner());
    let page = board.as_ref().map(|board| board.page());
    let scene = Scene::new(job, presentation, &solver, effective);
    Ok(named.add_to(Scene { warnings, files, page, board, mosaic, colours, ..scene }))
}

/// Moves a scenario's look, sound and timing into a presentation, and returns the files that they
/// name. Paths on the disk are made absolute, so that they hold in any working folder.
fn present(
    scenario: &mut Scenario,
    presentation: &mut Presentation,
    overrides: &Overrides,
) -> Vec<PathBuf> {
    presentation.files = overrides.files.clone();
    presentation.clip = scenario.clip;
    presentation.seconds = match &scenario.ending {
        EndingSpec::Blocks(_) => None,
        ending => ending.get("seconds").and_then(|seconds| seconds.parse().ok()),
    };
    presentation.look = take(&mut scenario.look);
    presentation.sound = take(&mut scenario.sound);
    presentation.export = take(&mut scenario.export);
    let stems = take(&mut presentation.sound.stems);
    if !stems.is_empty() {
        presentation.sound.levels.keep_only(&stems);
    }
    let anchor = |path: &mut PathBuf| {
        if overrides.files.is_on_disk(path)
            && let Ok(absolute) = std::path::absolute(&*path)
        {
            *path = absolute;
        }
        path.clone()
    };
    presentation.paths_mut().map(anchor).collect()
}
