//! The arguments that name a scene and say how to solve it.

use std::ffi::OsString;

use clap::ValueEnum;
use retrograde_core::Method;
use retrograde_scenarios::{Job, Overrides, Scene, SceneSource, Show, Subject};

use super::failure::Failure;
use super::numbers::{parse_size, parse_tolerance};
use super::output::warn;
use super::progress::watch;

/// The most threads that may be asked for.
const MOST_THREADS: i64 = 1024;

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Lookup paths, spliced with reverse simulation through collisions
    Splice,
    /// Forward samples only: marbles never touch
    Samples,
    /// Plain reverse simulation, which gains energy and explodes
    Naive,
    /// The control: marbles dropped at random land where they will
    Drop,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Splice => Self::Splice,
            MethodName::Samples => Self::Samples,
            MethodName::Naive => Self::Naive,
            MethodName::Drop => Self::Drop,
        }
    }
}

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A .ron scenario, a MIDI file, a picture, a saved take, or a name from `retrograde list`
    #[arg(required_unless_present = "text", value_hint = clap::ValueHint::FilePath)]
    scene: Option<OsString>,

    /// Spell these words in mid-air, in place of a scene
    #[arg(long, value_name = "WORDS", conflicts_with = "scene", allow_hyphen_values = true)]
    text: Option<String>,

    /// The frame's size in pixels. The board is fitted to its shape
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,

    /// How to find the marbles' pasts [default: splice]
    #[arg(long, help_heading = "Solving")]
    method: Option<MethodName>,

    /// The largest bounce error allowed. A looser one buys more collisions [default: 1e-9]
    #[arg(long, value_name = "X", value_parser = parse_tolerance, help_heading = "Solving")]
    tolerance: Option<f64>,

    /// The seed of every random choice [default: 1]
    #[arg(long, value_name = "N", help_heading = "Solving")]
    seed: Option<u64>,

    /// How many threads to use. The result is the same [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Solving")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// The tracks to play, counted from 0 as `retrograde tracks` lists them
    #[arg(long, value_name = "1,2", value_delimiter = ',', help_heading = "Solving")]
    tracks: Option<Vec<u16>>,

    /// The most marbles that a picture may have
    #[arg(long, value_name = "N", help_heading = "Solving")]
    marbles: Option<u32>,

    /// Exit with status 1 if any note or pixel gets no marble
    #[arg(long, help_heading = "Solving")]
    pub strict: bool,
}

impl SceneArgs {
    pub fn source(&self) -> SceneSource {
        match &self.text {
            Some(words) => SceneSource::Text(words.clone()),
            None => SceneSource::named(self.scene.as_deref().unwrap_or_default()),
        }
    }

    pub fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.method = self.method.map(Method::from);
        (overrides.tolerance, overrides.seed) = (self.tolerance, self.seed);
        (overrides.size, overrides.marbles) = (self.size, self.marbles);
        overrides.tracks.clone_from(&self.tracks);
        overrides
    }

    /// Starts as many threads as were asked for. Call it once.
    pub fn start_threads(&self) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global()
            .map_err(|error| Failure::bad_input(format!("{error}: use fewer --threads")))
    }

    /// Starts the threads, reads the scene and prints its warnings. Call it once.
    pub fn open(&self, overrides: &Overrides) -> Result<Scene, Failure> {
        self.start_threads()?;
        let source = self.source();
        let scene = Scene::open(&source, overrides)?;
        scene.warnings.iter().for_each(|warning| warn(format_args!("{source}: {warning}")));
        Ok(scene)
    }

    /// Solves the scene if it needs it, and reports any goal that got no marble.
    pub fn solve(&self, scene: &Scene) -> Result<Show, Failure> {
        let source = self.source();
        let show = match &scene.job {
            Job::Ready(subject) => {
                Show { subject: subject.clone(), presentation: scene.presentation.clone() }
            }
            Job::Solve { ending, settings } => {
                let solved = watch("Solving", |progress| {
                    retrograde_reverse::solve(ending, settings, progress)
                })?;
                scene.show(solved.map_err(|error| Failure::unmet(format!("{source}: {error}")))?)
            }
        };
        if let Subject::Marbles(take) = &show.subject
            && let Some(missed) = scene.describe_missed(take)
        {
            if self.strict {
                return Err(Failure::unmet(format!("{source}: {missed}")));
            }
            warn(format_args!("{source}: {missed}"));
        }
        Ok(show)
    }
}
