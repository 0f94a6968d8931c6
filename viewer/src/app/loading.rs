//! Reads, solves and prepares a scene in the background.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use retrograde_core::{Progress, Take};
use retrograde_scenarios::{Job, Overrides, Scene, SceneError, SceneSource, Solved};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};
use retrograde_sound::Soundscape;

use crate::draw::Size;
use crate::scenes::dressing::Dressing;
use crate::scenes::marbles::{Moment, Stage};

/// Which scene to load, and how.
#[derive(Clone)]
pub(super) struct Request {
    pub source: SceneSource,
    pub overrides: Overrides,
}

impl Request {
    /// A scene just as its source gives it.
    pub fn plain(source: SceneSource) -> Self {
        Self { source, overrides: Overrides::default() }
    }

    pub fn open(&self) -> Result<Scene, SceneError> {
        Scene::open(&self.source, &self.overrides)
    }
}

/// A scene that is ready to be seen and heard.
pub(super) struct Loaded {
    pub show: Show,
    pub timeline: Timeline,
    pub sounds: Option<Soundscape>,
    /// What it was made from.
    pub scene: Scene,
    /// What the user has been told of it, and need not hear again at each reload.
    warnings: Vec<String>,
    /// What the search found, which holds for any scene with the same job.
    found: Arc<Subject>,
    /// `None` for the blocks.
    pub stage: Option<Stage>,
    pub dressing: Dressing,
}

impl Loaded {
    /// The marbles' take. `None` for the blocks.
    pub fn take(&self) -> Option<&Take> {
        take_of(&self.show)
    }

    /// The whole scene of marbles at a take time, in a frame of `size`.
    pub fn moment(&self, size: Size, time: f64) -> Option<Moment<'_>> {
        let (stage, look) = (self.stage.as_ref()?, &self.show.presentation.look);
        Some(Moment::new(self.take()?, stage, look, size, time))
    }
}

fn take_of(show: &Show) -> Option<&Take> {
    match &show.subject {
        Subject::Marbles(take) => Some(take),
        Subject::Blocks(_) => None,
    }
}

/// What the background thread has to tell.
pub(super) enum News {
    /// The scene has been read, from these files.
    Read(Vec<PathBuf>),
    Warning(String),
    /// `solved` is false if the take was given, or kept from before.
    Ready {
        loaded: Arc<Loaded>,
        solved: bool,
    },
    Failed(String),
}

/// Why a scene is being loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The window was opened for it.
    First,
    /// The user has chosen it in place of the one that is playing.
    Open,
    /// One of its files was saved.
    Save,
    /// The user has changed it in the window. It plays on from the same time.
    Adjust,
    /// As `Adjust`, but it is another run, which plays from its start.
    Restart,
}

/// A scene on its way. Dropping it cancels the solver.
pub(super) struct Loading {
    pub request: Request,
    pub purpose: Purpose,
    pub started: Instant,
    /// That of reading the scene, which takes time if it has a recording, and then that of solving.
    listening: Arc<Progress>,
    progress: Arc<Progress>,
    news: Receiver<News>,
}

impl Loading {
    /// Starts on `request`, or on `scene` if that has been read for it already. The take of
    /// `before` is kept if it answers the same job.
    pub fn start(
        purpose: Purpose,
        request: Request,
        scene: Option<Scene>,
        before: Option<Arc<Loaded>>,
    ) -> Self {
        let (progress, (sender, news)) = (Arc::<Progress>::default(), channel());
        let listening = Arc::<Progress>::default();
        let mut loader =
            Loader { request: request.clone(), progress: Arc::clone(&progress), sender };
        loader.request.overrides.progress = Arc::clone(&listening);
        std::thread::spawn(move || {
            let scene = scene.map_or_else(|| loader.request.open(), Ok);
            let scene = scene.map_err(|error| error.to_string());
            let outcome = scene.and_then(|scene| loader.load(scene, before.as_deref()));
            loader.tell(outcome.unwrap_or_else(News::Failed));
        });
        Self { request, purpose, started: Instant::now(), listening, progress, news }
    }

    /// Whether it is another scene than the one that is playing.
    pub fn is_new(&self) -> bool {
        matches!(self.purpose, Purpose::First | Purpose::Open)
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }

    /// How much of the listening is done, and then of the solving, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        Some(self.progress.fraction()).filter(|&it| it > 0.0).unwrap_or(self.listening.fraction())
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.listening.cancel();
        self.progress.cancel();
    }
}

struct Loader {
    request: Request,
    progress: Arc<Progress>,
    sender: Sender<News>,
}

impl Loader {
    fn load(&self, scene: Scene, before: Option<&Loaded>) -> Result<News, String> {
        self.tell(News::Read(scene.files.clone()));
        let told = before.map_or(&[][..], |before| &before.warnings);
        let tell_new = |warnings: &[String]| {
            warnings.iter().filter(|it| !told.contains(it)).for_each(|it| self.warn(it));
        };
        tell_new(&scene.warnings);
        let same = before.filter(|before| before.scene.job == scene.job);
        let found = match same {
            Some(before) => Arc::clone(&before.found),
            None => scene.search(&self.progress).map_err(|error| self.about(error))?.into(),
        };
        let Solved { show, warnings, .. } = scene
            .present(Subject::clone(&found), &self.progress)
            .map_err(|error| self.about(error))?;
        tell_new(&warnings);
        let stage = || take_of(&show).map(|take| Stage::new(take, &show.presentation));
        let (stage, sounds) = rayon::join(stage, || Soundscape::of(&show));
        let silent = |error: &_| self.warn(format_args!("playing in silence: {error}"));
        let solved = same.is_none() && matches!(scene.job, Job::Solve { .. });
        let loaded = Loaded {
            dressing: Dressing::of(&show),
            timeline: Timeline::of(&show),
            sounds: sounds.inspect_err(silent).ok(),
            warnings: [warnings, scene.warnings.clone()].concat(),
            scene,
            found,
            stage,
            show,
        };
        Ok(News::Ready { solved, loaded: loaded.into() })
    }

    fn about(&self, message: impl Display) -> String {
        format!("{}: {message}", self.request.source)
    }

    fn warn(&self, warning: impl Display) {
        self.tell(News::Warning(self.about(warning)));
    }

    fn tell(&self, news: News) {
        // Nobody listens once the window has moved on to a newer save.
        let _ = self.sender.send(news);
    }
}
