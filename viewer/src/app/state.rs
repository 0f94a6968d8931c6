//! The window's state: the scene, and what is open over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retrograde_scenarios::{Job, Scene, SceneSource, gallery};
use retrograde_show::Subject;
use retrograde_show::look::Theme;

use super::chrome::{self, Chrome, Gallery, Hotspots};
use super::command::Command;
use super::dialog::{Answer, Dialog};
use super::event::{Event, PlayOptions};
use super::exporting::{Exporting, Unexported};
use super::frame::Frame;
use super::loading::Request;
use super::masses_form::MassesForm;
use super::playback::Playback;
use super::player::{Player, Wish};
use super::reporter::Reporter;
use super::screenshot;
use crate::draw::{Canvas, Inks, Point, Size};
use crate::export::ExportError;
use crate::scenes::dressing::draw_bare_ground;

const NO_DIALOG: &str = "this desktop shows no file dialog: install xdg-desktop-portal or zenity. \
    Meanwhile, drop a file here to open it, and export with `retrograde render`";

/// What covers the scene.
enum Sheet {
    Help,
    Gallery,
    Masses(Box<MassesForm>),
}

pub(super) struct App {
    pub full_screen: bool,
    quit: bool,
    playback: Playback,
    reporter: Reporter,
    sheet: Option<Sheet>,
    gallery: Gallery,
    dialog: Option<Dialog>,
    exporting: Option<Exporting>,
    /// Where the last frame put its controls.
    hotspots: Hotspots,
}

/// The frame that marbles will be exported in. The blocks' workbench takes any shape.
pub(super) fn shape_of(scene: &Scene) -> Option<Size> {
    let (width, height) = scene.presentation.export.size;
    let is_blocks = matches!(scene.job, Job::Ready(Subject::Blocks(_)));
    (!is_blocks).then(|| Size::new(width.into(), height.into()))
}

impl App {
    pub fn new(
        request: Request,
        scene: Scene,
        options: PlayOptions,
        report: Box<dyn FnMut(Event)>,
    ) -> Self {
        Self {
            full_screen: options.full_screen,
            quit: false,
            sheet: options.gallery.then_some(Sheet::Gallery),
            playback: Playback::new(request, scene, options),
            reporter: Reporter::new(report),
            gallery: Gallery::default(),
            dialog: None,
            exporting: None,
            hotspots: Hotspots::default(),
        }
    }

    /// Takes one frame's commands, and moves everything on.
    pub fn update(&mut self, frame: &Frame, commands: Vec<Command>) {
        let picture = self.chrome(frame).picture;
        let size = picture.size();
        self.playback.update(&mut self.reporter);
        self.hear_dialog();
        self.hear_export();
        for command in commands {
            if let Some(command) = self.hotspots.translate(command) {
                self.obey(command.seen_from(picture.origin()), size);
            }
        }
        self.playback.keep_time();
        if let Some(player) = self.playback.player_mut() {
            player.chase(size, frame.elapsed);
        }
    }

    /// The scene, and the controls that go over it, each with the place of its top left corner.
    pub fn draw(&mut self, frame: &Frame) -> [(Canvas, Point); 2] {
        let (mut chrome, player) = (self.chrome(frame), self.playback.player());
        let scene = match player {
            Some(player) => {
                player.draw_cards(&mut chrome);
                chrome::bar(&mut chrome, &player.transport, self.playback.is_muted());
                player.picture(chrome.picture.size(), frame.pointer)
            }
            None => {
                let mut ground = Canvas::new(frame.size);
                draw_bare_ground(&mut ground, &chrome.inks);
                ground
            }
        };
        if let Some(loading) = &self.playback.loading {
            chrome::progress(&mut chrome, loading, player.is_none());
        }
        if let Some(exporting) = &self.exporting {
            chrome::export_progress(&mut chrome, exporting);
        }
        self.reporter.notices.draw(&mut chrome);
        match &self.sheet {
            Some(Sheet::Help) => chrome::help(&mut chrome, player.map_or(&[], Player::controls)),
            Some(Sheet::Gallery) => self.gallery.draw(&mut chrome, self.playback.source()),
            Some(Sheet::Masses(form)) => chrome::masses(&mut chrome, form),
            None => {}
        }
        chrome.draw_tip();
        self.hotspots = chrome.hotspots;
        [(scene, chrome.picture.origin()), (chrome.canvas, Point::ZERO)]
    }

    /// Plays a file that was chosen or dropped.
    pub fn open_file(&mut self, path: PathBuf) {
        self.sheet = None;
        self.playback.open(SceneSource::Path(path));
    }

    pub fn is_done(&self) -> bool {
        self.quit || self.playback.unsolved.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.playback.player().is_some_and(|player| player.transport.is_playing())
    }

    /// Reports the end, and gives the error that caused it, if one did.
    pub fn close(mut self, frames: u64, seconds: f64) -> Option<String> {
        self.reporter.report(Event::Closed { frames, seconds });
        self.playback.unsolved
    }

    fn chrome(&self, frame: &Frame) -> Chrome {
        let inks = self.playback.player().map_or(Inks::of(Theme::Dark), Player::inks);
        let shape = self.playback.player().and_then(|player| shape_of(&player.loaded.scene));
        Chrome::new(frame, inks, self.full_screen, shape)
    }

    fn obey(&mut self, command: Command, size: Size) {
        match (command, &mut self.sheet) {
            (Command::Quit, _) => self.quit = true,
            (Command::Help, Some(Sheet::Help))
            | (Command::Gallery, Some(Sheet::Gallery))
            | (Command::Dismiss | Command::Click(_), Some(_)) => self.sheet = None,
            (_, Some(Sheet::Masses(form))) => {
                if let Some(blocks) = form.obey(command) {
                    self.sheet = None;
                    self.playback.set_blocks(blocks);
                }
            }
            (Command::Typed { character, repeat }, _) => {
                let command = Command::of_typed(character);
                if !repeat || command.repeats() {
                    self.obey(command, size);
                }
            }
            (Command::FullScreen, _) => self.full_screen ^= true,
            (Command::Mute, _) => self.playback.switch_sound(),
            (Command::Experiment(experiment), _) => self.playback.experiment(experiment),
            (Command::Screenshot, _) => self.screenshot(size),
            (Command::Open | Command::Export, _) => self.ask_for_file(command),
            (Command::CancelExport, _) => self.exporting.iter().for_each(Exporting::cancel),
            (Command::Help, _) => self.sheet = Some(Sheet::Help),
            (Command::Gallery, _) => self.sheet = Some(Sheet::Gallery),
            (Command::Up | Command::Down, Some(Sheet::Gallery)) => {
                self.gallery.step(command == Command::Down);
            }
            (Command::Zoom(notches, Some(_)), Some(Sheet::Gallery)) => {
                self.gallery.scroll_by(-notches);
            }
            (Command::Scroll(share), _) => self.gallery.scroll_to(share),
            (Command::Choose(entry), Some(Sheet::Gallery)) => {
                self.gallery.marked = entry.unwrap_or(self.gallery.marked);
                self.sheet = None;
                let name = gallery()[self.gallery.marked].name;
                self.playback.open(SceneSource::Bundled(name.to_owned()));
            }
            (Command::Dismiss, None) => {
                self.full_screen &= self.playback.cancel_opening()
                    || self.playback.player_mut().is_some_and(Player::dismiss);
            }
            _ => self.pass_to_player(command, size),
        }
    }

    fn pass_to_player(&mut self, command: Command, size: Size) {
        let Some(player) = self.playback.player_mut() else { return };
        match player.obey(command, size) {
            Some(Wish::Blocks(blocks)) => self.playback.set_blocks(*blocks),
            Some(Wish::TypeMasses) => {
                let form = player.blocks().and_then(MassesForm::new);
                self.sheet = form.map(|form| Sheet::Masses(form.into()));
            }
            None => {}
        }
    }

    /// Shows the dialog of `Open` or `Export`, in the scene's folder.
    fn ask_for_file(&mut self, command: Command) {
        if self.dialog.is_some() {
            return;
        }
        let source = self.playback.source();
        let folder = match source {
            SceneSource::Path(path) => path.with_file_name("."),
            _ => Path::new(".").to_owned(),
        };
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        if command == Command::Open {
            self.dialog = Some(Dialog::open(&folder));
        } else if self.exporting.is_some() {
            self.reporter.notices.say("One export is running already".to_owned());
        } else if self.playback.player().is_some() {
            self.dialog = Some(Dialog::export(&folder, &screenshot::file_stem(source)));
        }
    }

    fn hear_dialog(&mut self) {
        let Some(answer) = self.dialog.as_ref().and_then(Dialog::answer) else { return };
        self.dialog = None;
        match answer {
            Answer::Open(path) => self.open_file(path),
            Answer::Export(path) => {
                self.sheet = None;
                let start = |it: &Player| {
                    Exporting::start(Arc::clone(&it.loaded), path, it.transport.position())
                };
                self.exporting = self.playback.player().map(start);
            }
            Answer::Unavailable => {
                self.sheet = None;
                self.reporter.refuse(NO_DIALOG.to_owned());
            }
            Answer::Cancelled => {}
        }
    }

    fn hear_export(&mut self) {
        let Some(outcome) = self.exporting.as_mut().and_then(Exporting::outcome) else { return };
        let Some(exporting) = self.exporting.take() else { return };
        match outcome {
            Ok(exported) => {
                exported.warnings.into_iter().for_each(|warning| self.reporter.warn(warning));
                self.reporter.notices.say(format!("Exported {}", exporting.path.display()));
                self.reporter.report(Event::Exported(exporting.path.clone()));
            }
            Err(Unexported::Export(ExportError::Cancelled)) => {
                self.reporter.warn("the export was cancelled, and nothing was written".to_owned());
            }
            Err(error) => self.reporter.refuse(error.to_string()),
        }
    }

    fn screenshot(&mut self, size: Size) {
        let Some(player) = self.playback.player() else { return };
        let picture = player.picture(size, Point::ZERO);
        match screenshot::save(&picture, self.playback.source(), player.transport.position()) {
            Ok(path) => {
                self.reporter.notices.say(format!("Saved {}", path.display()));
                self.reporter.report(Event::Screenshot(path));
            }
            Err(error) => {
                self.reporter.warn(format!("cannot save a screenshot in this folder: {error}"));
            }
        }
    }
}
