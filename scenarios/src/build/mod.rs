//! From a scenario to a scene. Each kind of ending has a file of its own.

mod artwork;
mod bins;
mod draft;
mod drawn;
mod finale;
mod fit;
mod formation;
mod keys;
mod midi;
mod music;
mod parts;
mod picture;
mod presentation;
mod solver;
mod song;
mod take;
mod targets;
mod tune;
mod unused;

use std::path::Path;

use retrograde_show::{Presentation, Subject};

use crate::controls::Controls;
use crate::format::{EndingSpec, Fault, Scenario};
use crate::overrides::Overrides;
use crate::scene::{Job, Scene};
use draft::Draft;

pub(crate) use draft::Home;
pub(crate) use take::from_take;

/// The scene that a scenario describes.
pub(crate) fn from_scenario(
    scenario: Scenario,
    home: Home,
    overrides: &Overrides,
) -> Result<Scene, Fault> {
    let Scenario { ending, finale, clip, board, physics, solver, look, sound, export, .. } =
        scenario;
    overrides.check().map_err(Fault::overridden)?;
    let mut presentation = Presentation::default();
    presentation.clip = clip;
    presentation.look = look;
    presentation.sound = sound;
    presentation.export = export;
    let folder = if let Home::Folder(folder) = home { folder } else { Path::new("") };
    let presented_files = presentation::settle(&mut presentation, folder, overrides);
    let mut warnings = overrides.unused_by(&ending);
    if let Some(file) = artwork::read(&mut presentation, overrides, &mut warnings).pop() {
        return Err(match file.is_override {
            true => Fault::overridden(file.error),
            false => Fault::new(file.field, file.error),
        });
    }
    let mut draft = Draft {
        home,
        overrides,
        spec: fit::spec(&board, &physics, presentation.export.size),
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
    if draft.finale.is_some() && !matches!(ending, EndingSpec::Tune(_) | EndingSpec::Midi(_)) {
        return Err(Fault::new("finale", "only a song has a finale: use a `Tune` or a `Midi`"));
    }
    let asked = [solver.nudge.is_some(), !solver.digits.is_empty(), solver.rewind];
    if asked.into_iter().filter(|&is_asked| is_asked).count() > 1 {
        return Err(Fault::new(
            "solver",
            "a scene has one control: use `nudge`, `digits` or `rewind`",
        ));
    }
    let (controls, mut settings) =
        (Controls::new(&solver, overrides), solver::settings(&solver, overrides));
    settings.prove = controls.needs_proof();
    let solve = |ending| Job::Solve { ending, settings };
    let job = match ending {
        EndingSpec::Tune(tune) => solve(draft.tune(tune)?),
        EndingSpec::Midi(midi) => solve(draft.midi(midi)?),
        EndingSpec::Bins(bins) => solve(draft.bins(bins)?),
        EndingSpec::Picture(picture) => solve(draft.picture(picture)?),
        EndingSpec::Formation(pattern) => solve(draft.formation(pattern)?),
        EndingSpec::Swarm(pattern) => solve(draft.swarm(pattern)?),
        EndingSpec::Targets(targets) => solve(draft.targets(targets)?),
        EndingSpec::Blocks(blocks) => {
            blocks.film().map_err(|error| Fault::new("ending", error))?;
            Job::Ready(Subject::Blocks(blocks))
        }
    };
    if let Job::Solve { ending, .. } = &job {
        draft.colour_board(ending);
    }
    let Draft { mut presentation, mut warnings, mut files, mosaic, colours, drawn, .. } = draft;
    warnings.extend(music::settle(&mut presentation, overrides));
    files.extend(presented_files);
    Ok(Scene {
        job,
        presentation,
        warnings,
        files,
        strict: overrides.strict,
        page: drawn.map(|drawn| drawn.board.page()),
        controls,
        repaints: false,
        mosaic,
        colours,
    })
}
