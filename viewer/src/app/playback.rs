//! The scene that is playing, and the one that is on its way.

use std::sync::Arc;

use retrograde_scenarios::{Scene, SceneSource};
use retrograde_show::blocks::BlocksScene;

use super::event::{Event, PlayOptions};
use super::experiment::{Experiment, Treatment};
use super::loading::{Loaded, Loading, News, Purpose, Request};
use super::player::Player;
use super::reporter::Reporter;
use super::speaker::Speaker;
use super::watch::Watch;

pub(super) struct Playback {
    pub loading: Option<Loading>,
    /// Why the first scene cannot be played, which closes the window.
    pub unsolved: Option<String>,
    /// What the player was loaded for.
    request: Request,
    player: Option<Player>,
    watch: Option<Watch>,
    speaker: Speaker,
    /// How the first scene starts, and whether the sound is off.
    options: PlayOptions,
}

impl Playback {
    /// Starts on `scene`, which has been read for `request`.
    pub fn new(request: Request, scene: Scene, options: PlayOptions) -> Self {
        let loading = Some(Loading::start(Purpose::First, request.clone(), Some(scene), None));
        let speaker = Speaker::open();
        Self { loading, unsolved: None, request, player: None, watch: None, speaker, options }
    }

    /// The show on the screen. There is none while another scene is being opened.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref().filter(|_| !self.is_opening())
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        let is_shown = !self.is_opening();
        self.player.as_mut().filter(|_| is_shown)
    }

    pub fn source(&self) -> &SceneSource {
        &self.request.source
    }

    fn is_opening(&self) -> bool {
        self.loading.as_ref().is_some_and(Loading::is_new)
    }

    pub fn is_muted(&self) -> bool {
        self.options.muted
    }

    pub fn switch_sound(&mut self) {
        self.options.muted ^= true;
        self.load_sounds();
    }

    /// Leaves the scene for another. If that cannot be played, this one comes back.
    pub fn open(&mut self, source: SceneSource) {
        if let Some(player) = &mut self.player {
            player.transport.set_playing(false);
        }
        self.loading = Some(Loading::start(Purpose::Open, Request::plain(source), None, None));
    }

    /// Gives up opening another scene. False if none is being opened, or there is no way back.
    pub fn cancel_opening(&mut self) -> bool {
        self.player.is_some() && self.loading.take_if(|loading| loading.is_new()).is_some()
    }

    /// Shows other blocks on the workbench.
    pub fn set_blocks(&mut self, blocks: BlocksScene) {
        let Some(player) = self.player_mut() else { return };
        let is_same_run = player.blocks().is_some_and(|old| old.is_same_run(&blocks));
        let scene = player.set_blocks(blocks);
        let restarts = self.loading.as_ref().is_some_and(|it| it.purpose == Purpose::Restart);
        let purpose = if is_same_run && !restarts { Purpose::Adjust } else { Purpose::Restart };
        self.reload(purpose, self.request.clone(), Some(scene));
    }

    /// Changes the releases of the marbles, and plays on from the same time once they have been run.
    pub fn experiment(&mut self, experiment: Experiment) {
        let Some(player) = self.player().filter(|player| player.blocks().is_none()) else { return };
        let mut request = self.latest_request();
        let treatment = Treatment::of(&request.overrides, &player.loaded.show).after(experiment);
        if treatment.apply(&mut request.overrides).is_ok() {
            self.reload(Purpose::Adjust, request, None);
        }
    }

    /// What is on its way, or else what is playing.
    fn latest_request(&self) -> Request {
        self.loading.as_ref().map_or(&self.request, |loading| &loading.request).clone()
    }

    /// Loads `scene` in place of the one that is playing, or else reads `request` again.
    fn reload(&mut self, purpose: Purpose, request: Request, scene: Option<Scene>) {
        let before = self.player.as_ref().map(|player| Arc::clone(&player.loaded));
        self.loading = Some(Loading::start(purpose, request, scene, before));
    }

    /// Notices saves, and takes over whatever has been loaded.
    pub fn update(&mut self, reporter: &mut Reporter) {
        let is_stuck = reporter.notices.error.is_some() && self.loading.is_none();
        if self.watch.as_mut().is_some_and(|watch| watch.take_save(is_stuck)) {
            match self.loading.as_ref().map(|loading| loading.purpose) {
                Some(Purpose::Open) => {}
                Some(Purpose::First) => self.reload(Purpose::First, self.request.clone(), None),
                _ => self.reload(Purpose::Save, self.latest_request(), None),
            }
        }
        while let Some(news) = self.loading.as_ref().and_then(Loading::news) {
            self.hear(news, reporter);
        }
    }

    /// Brings the playhead and the speaker into step.
    pub fn keep_time(&mut self) {
        if let Some(player) = &mut self.player {
            player.keep_time(&self.speaker);
        }
    }

    fn hear(&mut self, news: News, reporter: &mut Reporter) {
        let Some(purpose) = self.loading.as_ref().map(|loading| loading.purpose) else { return };
        match news {
            // The old scene's files are watched until the new one is sure to play.
            News::Read(_) if purpose == Purpose::Open => {}
            News::Read(files) => self.watch_files(&files),
            News::Warning(warning) => reporter.warn(warning),
            News::Failed(error) => {
                self.loading = None;
                match purpose {
                    Purpose::First => self.unsolved = Some(error),
                    Purpose::Save => reporter.blame_scene(error),
                    _ => reporter.refuse(error),
                }
            }
            News::Ready { loaded, solved } => {
                if let Some(loading) = self.loading.take() {
                    self.request = loading.request.clone();
                }
                reporter.notices.error = None;
                self.watch_files(&loaded.scene.files);
                self.show(loaded, purpose, solved, reporter);
                self.load_sounds();
            }
        }
    }

    fn show(&mut self, loaded: Arc<Loaded>, purpose: Purpose, solved: bool, to: &mut Reporter) {
        let is_new = matches!(purpose, Purpose::First | Purpose::Open);
        let Some(player) = self.player.as_mut().filter(|_| !is_new) else {
            self.start(Player::new(loaded), purpose == Purpose::First);
            return to.report(Event::Started(self.request.source.clone()));
        };
        player.replace(loaded, solved);
        match purpose {
            Purpose::Restart => player.transport.restart(),
            Purpose::Save if solved => to.notices.say("Solved again".to_owned()),
            Purpose::Save => to.notices.say("Reloaded".to_owned()),
            _ => {}
        }
        to.report(Event::Reloaded { solved });
    }

    fn start(&mut self, mut player: Player, is_first: bool) {
        if let Some(time) = self.options.start.filter(|_| is_first) {
            player.transport.seek(time);
        }
        if is_first && self.options.paused {
            player.transport.set_playing(false);
        }
        player.transport.looping = self.options.looping;
        self.player = Some(player);
    }

    fn watch_files(&mut self, files: &[std::path::PathBuf]) {
        if !self.watch.as_ref().is_some_and(|watch| watch.is_of(files)) {
            self.watch = Some(Watch::new(files.to_vec()));
        }
    }

    fn load_sounds(&self) {
        let player = self.player.as_ref().filter(|_| !self.options.muted);
        self.speaker.load(player.and_then(|player| player.loaded.sounds.clone()));
    }
}
