//! A show being played: its playhead, and the controls of what it shows.

use std::sync::Arc;

use retrograde_scenarios::{Job, Scene};
use retrograde_show::Subject;
use retrograde_show::blocks::BlocksScene;

use super::chrome::Chrome;
use super::command::{Command, Direction, MARBLE_CONTROLS};
use super::explorer::Explorer;
use super::loading::Loaded;
use super::transport::Transport;
use crate::app::speaker::Speaker;
use crate::draw::{Canvas, Inks, Point, Size};
use crate::scenes::blocks::{self as workbench, Action, Workbench};

/// Frames a second for stepping, where the scene names no rate for its export.
const USUAL_RATE: f64 = 60.0;

/// What a command asks for that the player cannot do itself.
pub(super) enum Wish {
    /// These blocks, in place of its own.
    Blocks(Box<BlocksScene>),
    /// The form in which masses are typed.
    TypeMasses,
}

/// A show in the window.
pub(super) struct Player {
    pub loaded: Arc<Loaded>,
    pub transport: Transport,
    /// The controls of a scene of marbles.
    explorer: Explorer,
    /// The controls of the blocks, if that is what is shown.
    workbench: Option<Workbench>,
}

impl Player {
    pub fn new(loaded: Arc<Loaded>) -> Self {
        Self {
            transport: Transport::new(loaded.timeline.duration()),
            explorer: Explorer::new(&loaded),
            workbench: workbench_of(&loaded),
            loaded,
        }
    }

    /// Swaps in a new version of the scene, and keeps the playhead and the view.
    pub fn replace(&mut self, loaded: Arc<Loaded>, solved: bool) {
        self.transport.resize(loaded.timeline.duration());
        self.explorer.renew(&self.loaded, &loaded, solved);
        (self.workbench, self.loaded) = (workbench_of(&loaded), loaded);
    }

    /// The blocks that are shown, or that are on their way.
    pub fn blocks(&self) -> Option<&BlocksScene> {
        self.workbench.as_ref().map(Workbench::scene)
    }

    /// Shows other blocks, and gives the scene to load for their sound and their timeline.
    pub fn set_blocks(&mut self, blocks: BlocksScene) -> Scene {
        let mut scene = self.loaded.scene.clone();
        if matches!(&scene.job, Job::Ready(Subject::Blocks(old)) if old.setup() != blocks.setup()) {
            // They speak of the masses that the scene was written with.
            let look = &mut scene.presentation.look;
            (look.title, look.subtitle) = (None, None);
        }
        // A second press builds on this one, though it comes before the loading is done.
        self.workbench = Workbench::new(&blocks).ok();
        scene.job = Job::Ready(Subject::Blocks(blocks));
        scene
    }

    /// The take time that is shown.
    pub fn time(&self) -> f64 {
        self.loaded.timeline.take_time(self.transport.position())
    }

    pub fn inks(&self) -> Inks {
        Inks::of(self.loaded.show.presentation.look.theme)
    }

    /// The controls that only this kind of scene has.
    pub fn controls(&self) -> &'static [(&'static str, &'static str)] {
        if self.workbench.is_some() { workbench::KEYS } else { MARBLE_CONTROLS }
    }

    /// Obeys a command in a picture of `size`.
    pub fn obey(&mut self, command: Command, size: Size) -> Option<Wish> {
        let (time, position) = (self.time(), self.transport.position());
        let transport = &mut self.transport;
        match command {
            Command::PlayOrPause => transport.set_playing(!transport.is_playing()),
            Command::Reverse => transport.reverse(),
            Command::Skip(seconds) => transport.seek(position + seconds),
            Command::Seek(share) => transport.seek(share * transport.duration()),
            Command::StepFrame(direction) => {
                let frame = self.loaded.show.presentation.export.fps.unwrap_or(USUAL_RATE).recip();
                transport.stop_at(
                    position + if direction == Direction::Forwards { frame } else { -frame },
                );
            }
            Command::StepEvent(direction) => {
                let event = match &mut self.workbench {
                    Some(workbench) => workbench.step(time, direction == Direction::Forwards),
                    None => {
                        self.explorer.event_beside(&self.loaded, time, direction).unwrap_or(time)
                    }
                };
                transport.stop_at(self.loaded.timeline.playback_time(event));
            }
            Command::Up => transport.shift_speed(1),
            Command::Down => transport.shift_speed(-1),
            Command::ShiftSpeed(steps) => transport.shift_speed(steps),
            Command::NormalSpeed => transport.reset_speed(),
            Command::Loop => transport.looping ^= true,
            Command::Letter(letter) => return self.act(Action::of_letter(letter)?, size),
            Command::Click(at) if self.workbench.is_some() => {
                return self.act(Action::at(size.to_rect(), at)?, size);
            }
            _ => self.explorer.obey(command, &self.loaded, time, size),
        }
        None
    }

    fn act(&mut self, action: Action, size: Size) -> Option<Wish> {
        let command = match action {
            Action::Start => Command::Seek(0.0),
            Action::End => Command::Seek(1.0),
            Action::StepBack => Command::StepEvent(Direction::Backwards),
            Action::StepOn => Command::StepEvent(Direction::Forwards),
            Action::Reverse => Command::Reverse,
            Action::TypeMasses => return self.workbench.is_some().then_some(Wish::TypeMasses),
            Action::Ratio(_) | Action::SlowMotion | Action::Classroom => {
                return Some(Wish::Blocks(self.workbench.as_ref()?.changed(action)?.into()));
            }
        };
        self.obey(command, size)
    }

    /// Closes something that is open over the scene. False if nothing is.
    pub fn dismiss(&mut self) -> bool {
        self.explorer.dismiss()
    }

    /// Brings the playhead up to the speaker's clock, and tells the speaker of any jump.
    pub fn keep_time(&mut self, speaker: &Speaker) {
        self.transport.follow(speaker.position());
        if !self.transport.take_jump() {
            return;
        }
        if self.transport.is_playing() {
            speaker.play(self.transport.position(), self.transport.rate());
        } else {
            speaker.pause();
        }
    }

    /// Moves the camera after a followed marble, for `elapsed` seconds.
    pub fn chase(&mut self, size: Size, elapsed: f64) {
        self.explorer.chase(&self.loaded, self.time(), size, elapsed);
    }

    /// The scene as the user sees it.
    pub fn picture(&self, size: Size, pointer: Point) -> Canvas {
        let (look, dressing) = (&self.loaded.show.presentation.look, &self.loaded.dressing);
        let (mut canvas, time) = (Canvas::new(size).keeping(&look.layers), self.time());
        match &self.workbench {
            Some(workbench) => {
                dressing.draw_ground(&mut canvas, size.to_rect());
                let backwards = self.transport.rate() < 0.0;
                workbench.draw(&mut canvas, look, size.to_rect(), time, backwards, pointer);
            }
            None => self.explorer.draw_scene(&mut canvas, &self.loaded, time),
        }
        let room = self.loaded.moment(size, time).map(|moment| moment.placement.captions);
        dressing.draw_over(&mut canvas, time, room);
        dressing.draw_fade(&mut canvas, time);
        canvas
    }

    /// Draws the cards that are switched on, and the tip of any button of the workbench.
    pub fn draw_cards(&self, chrome: &mut Chrome) {
        if self.workbench.is_some() {
            workbench::tips(chrome.picture).for_each(|(button, tip)| chrome.explain(button, tip));
        }
        self.explorer.draw_cards(chrome, &self.loaded, self.time());
    }
}

fn workbench_of(loaded: &Loaded) -> Option<Workbench> {
    match &loaded.show.subject {
        Subject::Blocks(blocks) => Workbench::new(blocks).ok(),
        Subject::Marbles(_) => None,
    }
}
