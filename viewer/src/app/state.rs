//! The window's state: what is playing, what is loading, and what is open over it.

use std::sync::Arc;

use retrograde_scenarios::look::Theme;
use retrograde_scenarios::{Scene, SceneSource, gallery};

use super::chrome::{self, Chrome, Hotspots, Notices};
use super::input::Command;
use super::loading::{Loaded, Loading, News, Request};
use super::player::Player;
use super::watch::Watch;
use super::{Event, PlayOptions, screenshot};
use crate::app::speaker::Speaker;
use crate::draw::{Canvas, Inks, Point, Size};
use crate::scenes::marbles::draw_ground;

/// What covers the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sheet {
    Help,
    /// With this entry marked.
    Gallery(usize),
}

/// What the system says of one frame.
pub(super) struct Frame {
    pub size: Size,
    /// Pixels to one point.
    pub density: f64,
    pub pointer: Point,
    /// Seconds since the last frame.
    pub elapsed: f64,
    /// Whether the user has kept still for a while.
    pub idle: bool,
}

pub(super) struct App {
    pub options: PlayOptions,
    pub quit: bool,
    request: Request,
    /// Why there is nothing to play, if that is what closes the window.
    unsolved: Option<String>,
    report: Box<dyn FnMut(Event)>,
    speaker: Speaker,
    player: Option<Player>,
    loading: Option<Loading>,
    watch: Option<Watch>,
    sheet: Option<Sheet>,
    notices: Notices,
    /// Where the last frame put its controls.
    hotspots: Hotspots,
}

impl App {
    pub fn new(
        request: Request,
        scene: Scene,
        options: PlayOptions,
        report: Box<dyn FnMut(Event)>,
    ) -> Self {
        Self {
            loading: Some(Loading::start(request.clone(), Some(scene), None)),
            sheet: options.gallery.then_some(Sheet::Gallery(0)),
            speaker: Speaker::open(),
            quit: false,
            player: None,
            watch: None,
            notices: Notices::default(),
            hotspots: Hotspots::default(),
            unsolved: None,
            request,
            options,
            report,
        }
    }

    /// Takes one frame's commands, and moves everything on.
    pub fn update(&mut self, frame: &Frame, commands: Vec<Command>) {
        let size = self.chrome(frame).stage.size();
        let is_stuck = self.notices.error.is_some() && self.loading.is_none();
        if self.watch.as_mut().is_some_and(|watch| watch.take_save(is_stuck)) {
            self.load(None);
        }
        while let Some(news) = self.loading.as_ref().and_then(Loading::news) {
            self.hear(news);
        }
        for command in commands {
            if let Some(command) = self.hotspots.translate(command) {
                self.obey(command, size);
            }
        }
        if let Some(player) = &mut self.player {
            player.keep_time(&self.speaker);
            player.chase(size, frame.elapsed);
        }
    }

    /// The scene, and the controls that go over it.
    pub fn draw(&mut self, frame: &Frame) -> [Canvas; 2] {
        let mut chrome = self.chrome(frame);
        let scene = match &self.player {
            Some(player) => {
                player.draw_cards(&mut chrome);
                chrome::bar(&mut chrome, &player.transport, self.options.muted);
                player.picture(chrome.stage.size(), frame.pointer)
            }
            None => {
                let mut ground = Canvas::new(frame.size);
                draw_ground(&mut ground, &chrome.inks);
                ground
            }
        };
        if let Some(loading) = &self.loading {
            chrome::progress(&mut chrome, loading, self.player.is_none());
        }
        self.notices.draw(&mut chrome);
        match self.sheet {
            Some(Sheet::Help) => chrome::help(&mut chrome, self.player.as_ref()),
            Some(Sheet::Gallery(marked)) => {
                chrome::gallery(&mut chrome, marked, &self.request.source)
            }
            None => {}
        }
        self.hotspots = chrome.hotspots;
        [scene, chrome.canvas]
    }

    /// Reports the end, and gives the error that caused it, if one did.
    pub fn close(mut self, frames: u64, seconds: f64) -> Option<String> {
        (self.report)(Event::Closed { frames, seconds });
        self.unsolved
    }

    pub fn is_playing(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.transport.is_playing())
    }

    fn chrome(&self, frame: &Frame) -> Chrome {
        let inks = self.player.as_ref().map_or(Inks::of(Theme::Dark), Player::inks);
        Chrome::new(frame, inks, self.options.full_screen)
    }

    fn obey(&mut self, command: Command, size: Size) {
        let entries = gallery().len();
        match (command, self.sheet) {
            (Command::Quit, _) => self.quit = true,
            (Command::FullScreen, _) => self.options.full_screen ^= true,
            (Command::Mute, _) => {
                self.options.muted ^= true;
                self.load_sounds();
            }
            (Command::Screenshot, _) => self.screenshot(size),
            (Command::Help, Some(Sheet::Help))
            | (Command::Gallery, Some(Sheet::Gallery(_)))
            | (Command::Dismiss | Command::Click(_), Some(_)) => self.sheet = None,
            (Command::Help, _) => self.sheet = Some(Sheet::Help),
            (Command::Gallery, _) => {
                let playing =
                    gallery().iter().position(|it| chrome::is_source(it, &self.request.source));
                self.sheet = Some(Sheet::Gallery(playing.unwrap_or(0)));
            }
            (Command::Up | Command::Down, Some(Sheet::Gallery(marked))) => {
                let step = if command == Command::Down { 1 } else { entries - 1 };
                self.sheet = Some(Sheet::Gallery((marked + step) % entries));
            }
            (Command::Choose(entry), Some(Sheet::Gallery(marked))) => {
                self.choose(entry.unwrap_or(marked));
            }
            (Command::Dismiss, None) => {
                let dismissed = self.player.as_mut().is_some_and(Player::dismiss);
                self.options.full_screen &= dismissed;
            }
            _ => {
                if let Some(scene) = self.player.as_mut().and_then(|it| it.obey(command, size)) {
                    self.load(Some(scene));
                }
            }
        }
    }

    /// Leaves the scene for one of the gallery's.
    fn choose(&mut self, entry: usize) {
        let Some(bundled) = gallery().get(entry) else { return };
        self.request = Request::plain(SceneSource::Bundled(bundled.name.to_owned()));
        (self.sheet, self.watch, self.player) = (None, None, None);
        self.notices = Notices::default();
        self.speaker.pause();
        self.load(None);
    }

    /// Loads `scene`, or else reads the source again.
    fn load(&mut self, scene: Option<Scene>) {
        let before = self.player.as_ref().map(|player| Arc::clone(&player.loaded));
        self.loading = Some(Loading::start(self.request.clone(), scene, before));
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Read(files) if self.watch.as_ref().is_some_and(|it| it.is_of(&files)) => {}
            News::Read(files) => match Watch::new(files) {
                Ok(watch) => self.watch = Some(watch),
                Err(error) => self.warn(format!("saves will not be noticed: {error}")),
            },
            News::Warning(warning) => self.warn(warning),
            News::Failed(error) if self.player.is_none() => {
                (self.loading, self.unsolved, self.quit) = (None, Some(error), true);
            }
            News::Failed(error) => {
                self.loading = None;
                if self.notices.error.replace(error.clone()).as_ref() != Some(&error) {
                    (self.report)(Event::Mistake(error));
                }
            }
            News::Ready { loaded, solved } => {
                (self.loading, self.notices.error) = (None, None);
                self.start(loaded, solved);
                self.load_sounds();
            }
        }
    }

    fn start(&mut self, loaded: Arc<Loaded>, solved: bool) {
        if let Some(player) = &mut self.player {
            if player.replace(loaded, solved) {
                self.notices.say(if solved { "Solved again" } else { "Reloaded" }.to_owned());
            }
            return (self.report)(Event::Reloaded { solved });
        }
        let mut player = Player::new(loaded);
        if let Some(time) = self.options.start.take() {
            player.transport.seek(player.loaded.timeline.playback_time(time));
        }
        if std::mem::take(&mut self.options.paused) {
            player.transport.set_playing(false);
        }
        player.transport.looping = self.options.looping;
        self.player = Some(player);
        (self.report)(Event::Started(self.request.source.clone()));
    }

    fn load_sounds(&self) {
        let player = self.player.as_ref().filter(|_| !self.options.muted);
        self.speaker.load(player.and_then(|player| player.loaded.sounds.clone()));
    }

    fn screenshot(&mut self, size: Size) {
        let Some(player) = &self.player else { return };
        match screenshot::save(
            &player.picture(size, Point::ZERO),
            &self.request.source,
            player.time(),
        ) {
            Ok(path) => {
                self.notices.say(format!("Saved {}", path.display()));
                (self.report)(Event::Screenshot(path));
            }
            Err(error) => self.warn(format!("cannot save a screenshot in this folder: {error}")),
        }
    }

    fn warn(&mut self, warning: String) {
        self.notices.say(warning.clone());
        (self.report)(Event::Warning(warning));
    }
}
