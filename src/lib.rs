//! Say how a scene must end, and Retrograde simulates backwards to find how it began.
//!
//! [`open`] reads any scene, [`solve`] makes a [`Show`] of it, [`check`] audits that, and
//! [`export`] or [`save`] writes it. [`prove`] and [`save_proof`] do the same with releases that are
//! exact as a whole. The command and the window are built on the same steps.
//!
//! ```
//! use retrograde::{ExportOptions, Overrides, Progress};
//! # let folder = tempfile::tempdir()?;
//! # let poster = folder.path().join("poster.png");
//!
//! let scene = retrograde::open("starter", &Overrides::default())?; // or "song.mid"
//! let show = retrograde::solve(&scene, &Progress::default())?.show;
//! assert!(retrograde::check(&show, &Progress::default())?.is_lawful());
//! retrograde::export(&show, poster, ExportOptions::default(), &Progress::default())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each long step reports to its [`Progress`], through which another thread can also cancel it.
//!
//! From bytes to a show, its frames and its sound, nothing needs a file system, a clock or a
//! thread of its own. The files that a scenario names can be given as [`Files`]:
//!
//! ```
//! use retrograde::{Files, Overrides, Progress, Renderer};
//!
//! let song = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0b\0\x90\x3c\x50\x60\x3c\0\0\xff\x2f\0";
//! let mut overrides = Overrides::default();
//! overrides.files = Files::in_memory().with("song.mid", song.to_vec());
//! let scenario = br#"Scenario(ending: Midi(file: "song.mid", transpose: 12))"#;
//! let scene = retrograde::open_bytes("mine.ron", scenario, &overrides)?;
//! let show = retrograde::solve(&scene, &Progress::default())?.show;
//! assert_eq!(show.presentation.score.notes[0].pitch, 72);
//! assert_eq!(Renderer::new(&show, 160, 90, false).frame(1.0).len(), 160 * 90 * 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod save;

use std::path::Path;

pub use check::{CheckError, Finding, Report, check};
pub use retrograde_core::{Method, Progress, Take};
pub use retrograde_scenarios::{
    Bundled, FileKind, Job, OverrideError, Overrides, Scene, SceneError, SceneSource, Solved,
    Unsolved, gallery, settings,
};
pub use retrograde_show::output::Timeline;
pub use retrograde_show::{Files, Presentation, Show, Subject, blocks, look, output};
pub use retrograde_sound::Soundscape;
pub use retrograde_viewer::export::{Export, ExportError, ExportOptions, Exported};
pub use retrograde_viewer::{CameraPath, FieldOfView, Renderer};
pub use save::{SaveError, save, save_proof, write_proof, write_take};

/// Reads a scene from a file of any kind, or the bundled scenario of this name.
pub fn open(name: impl AsRef<Path>, overrides: &Overrides) -> Result<Scene, SceneError> {
    Scene::open(&SceneSource::named(name.as_ref().as_os_str()), overrides)
}

/// Reads a scene of any kind from memory, as if from a file of this name.
pub fn open_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    overrides: &Overrides,
) -> Result<Scene, SceneError> {
    Scene::from_bytes(name.as_ref(), bytes, overrides)
}

/// Finds how a scene began. A saved take and the blocks need no search, and are ready at once.
pub fn solve(scene: &Scene, progress: &Progress) -> Result<Solved, Unsolved> {
    scene.solve(progress)
}

/// Solves a scene, and refines it into releases from which any simulator plays it. The show is the
/// run of those releases alone.
pub fn prove(scene: &Scene, progress: &Progress) -> Result<Solved, Unsolved> {
    scene.prove(progress)
}

/// Writes a show as video, pictures or sound, whichever the name's extension says.
///
/// To hear of a bad name or a missing ffmpeg before solving, prepare an [`Export`] first.
pub fn export(
    show: &Show,
    path: impl AsRef<Path>,
    options: ExportOptions,
    progress: &Progress,
) -> Result<Exported, ExportError> {
    Export::prepare(path.as_ref(), options, &show.presentation)?.run(show, progress)
}
