//! The arguments that name a scene and say how to solve it.

use std::ffi::OsString;
use std::path::PathBuf;

use retrograde::{Progress, Scene, SceneSource, Show, Solved, Unsolved};

use super::failure::Failure;
use super::flags::Flags;
use super::output::warn;
use super::progress::{watch, watch_opening};

/// The most threads that may be asked for.
const MOST_THREADS: i64 = 1024;

/// The flags of the look and the sound are among them if `STYLED`.
#[derive(clap::Args)]
pub struct SceneArgs<const STYLED: bool = true> {
    /// A .ron scenario, a song (MIDI, MusicXML or a recording), a picture, a take, a proof, or a name from `retrograde list`
    #[arg(required_unless_present = "text", value_hint = clap::ValueHint::FilePath)]
    scene: Option<OsString>,

    /// Spell these words in mid-air, in place of a scene
    #[arg(long, value_name = "WORDS", conflicts_with = "scene", allow_hyphen_values = true)]
    text: Option<String>,

    #[command(flatten)]
    pub flags: Flags<STYLED>,

    /// How many threads to use. The result is the same [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Solving")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl<const STYLED: bool> SceneArgs<STYLED> {
    pub fn source(&self) -> SceneSource {
        match &self.text {
            Some(words) => SceneSource::Text(words.clone()),
            None => SceneSource::named(self.scene.as_deref().unwrap_or_default()),
        }
    }

    /// Starts as many threads as were asked for. Call it once.
    pub fn start_threads(&self) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global()
            .map_err(|error| Failure::bad_input(format!("{error}: use fewer --threads")))
    }

    /// Starts the threads, reads the scene and prints its warnings. Call it once.
    pub fn open(&self) -> Result<Scene, Failure> {
        self.start_threads()?;
        let source = self.source();
        let scene = watch_opening(&self.flags.0, || Scene::open(&source, &self.flags.0))?;
        scene.warnings.iter().for_each(|warning| warn(format_args!("{source}: {warning}")));
        Ok(scene)
    }

    /// Solves the scene if it needs it, and reports any goal that got no marble.
    pub fn solve(&self, scene: &Scene) -> Result<Show, Failure> {
        self.work_on("Solving", scene, |progress| retrograde::solve(scene, progress))
    }

    /// Gets the scene's show by `work`, under a bar with this `label`, and prints its warnings.
    pub fn work_on(
        &self,
        label: &'static str,
        scene: &Scene,
        work: impl FnOnce(&Progress) -> Result<Solved, Unsolved>,
    ) -> Result<Show, Failure> {
        let source = self.source();
        let solved = watch(label, work)?;
        let solved = solved.map_err(|error| {
            let picture = matches!(error, Unsolved::Board(_)).then(|| save_sketch(scene)).flatten();
            let see = picture.map(|path| format!(". This picture shows it: {}", path.display()));
            Failure::unmet(format!("{source}: {error}{}", see.unwrap_or_default()))
        })?;
        solved.warnings.iter().for_each(|warning| warn(format_args!("{source}: {warning}")));
        Ok(solved.show)
    }
}

/// Saves a picture of the scene's board under trial marbles, as a new file in the temporary folder.
fn save_sketch(scene: &Scene) -> Option<PathBuf> {
    let picture = retrograde_viewer::paint_sketch(&scene.sketch()?);
    let file =
        tempfile::Builder::new().prefix("retrograde-board-").suffix(".png").tempfile().ok()?;
    let path = file.into_temp_path();
    picture.save(&path).ok()?;
    path.keep().ok()
}
