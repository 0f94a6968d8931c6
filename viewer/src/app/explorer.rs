//! How the user is looking at a scene of marbles: the camera, a followed marble and the overlays.

use std::sync::Arc;

use retrograde_core::{Audit, Flight, Impact, Struck, Take};
use retrograde_show::look::Look;

use super::background::Background;
use super::camera::Camera;
use super::chrome::{self, Chrome};
use super::command::{Command, Direction};
use super::loading::Loaded;
use crate::draw::{Canvas, Point, Size};
use crate::scenes::marbles::Moment;

/// The zoom of one key press or one notch of the wheel.
const ZOOM_STEP: f64 = 1.25;
/// A click this many pixels from a marble's edge still picks it, since marbles are small and quick.
const REACH: f64 = 24.0;
/// Events closer than this many seconds are one. Stepping stops half as long after an event, so
/// that it has happened however the playhead rounds.
const SAME_INSTANT: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Explorer {
    camera: Camera,
    followed: Option<usize>,
    /// Whether the camera moves with the followed marble. A drag takes it back.
    chasing: bool,
    /// The scene's look, with the user's switches.
    look: Look,
    shows_plot: bool,
    shows_audit: bool,
    contacts: Background<Option<Vec<Flight>>>,
    audit: Background<Option<Audit>>,
}

impl Explorer {
    pub fn new(loaded: &Loaded) -> Self {
        Self { look: loaded.show.presentation.look.clone(), ..Self::default() }
    }

    /// Carries the view and the switches over to a new version of the scene.
    pub fn renew(&mut self, old: &Loaded, new: &Loaded, solved: bool) {
        let switched = self.look.show_sources != old.show.presentation.look.show_sources;
        self.look = new.show.presentation.look.clone();
        self.look.show_sources ^= switched;
        let control = |loaded: &Loaded| loaded.take().map(|take| take.control.clone());
        self.followed = self.followed.filter(|_| !solved && control(old) == control(new));
        (self.contacts, self.audit) = Default::default();
    }

    pub fn obey(&mut self, command: Command, loaded: &Loaded, time: f64, size: Size) {
        let Some(whole) = loaded.moment(size, time) else { return };
        match command {
            Command::Zoom(notches, about) => {
                let middle = size.to_rect().center();
                let about = about.filter(|_| !self.chasing).unwrap_or(middle);
                self.camera.zoom(ZOOM_STEP.powf(notches), about - middle, whole.view);
            }
            Command::Drag { by, .. } => {
                self.chasing = false;
                self.camera.pan(by, whole.view);
            }
            Command::Click(at) => match nearest_marble(&self.seen(whole, size), at) {
                Some(marble) => (self.followed, self.chasing) = (Some(marble), true),
                None => drop(self.let_go()),
            },
            Command::WholeScene => (self.camera, self.chasing) = (Camera::default(), false),
            Command::Sources => self.look.show_sources ^= true,
            Command::Plot => self.shows_plot ^= true,
            Command::Audit => self.shows_audit ^= true,
            _ => {}
        }
    }

    /// Stops following, or else closes the overlays. False if there was nothing to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.let_go()
            || std::mem::take(&mut self.shows_plot) | std::mem::take(&mut self.shows_audit)
    }

    fn let_go(&mut self) -> bool {
        if std::mem::take(&mut self.chasing) {
            self.camera = Camera::default();
        }
        self.followed.take().is_some()
    }

    /// Moves the camera after the followed marble, for `elapsed` seconds.
    pub fn chase(&mut self, loaded: &Loaded, time: f64, size: Size, elapsed: f64) -> Option<()> {
        let whole = loaded.moment(size, time)?;
        let place = whole.last_seen(self.followed.filter(|_| self.chasing)?)?;
        self.camera.chase(place, elapsed, whole.view, size.to_rect());
        Some(())
    }

    /// The time of the next or the last event: any hit of the followed marble, or with none, any
    /// hit but a bounce off the board, of which there are hundreds a second.
    pub fn event_beside(&self, loaded: &Loaded, time: f64, direction: Direction) -> Option<f64> {
        let stage = loaded.stage.as_ref()?;
        let counts = |impact: &&Impact| match self.followed {
            Some(marble) => impact.marble == marble || impact.struck == Struck::Marble(marble),
            None => !matches!(impact.struck, Struck::Peg(_) | Struck::Wall(_)),
        };
        let event = match direction {
            Direction::Forwards => stage.impacts_between(time, f64::MAX).iter().find(counts),
            Direction::Backwards => {
                stage.impacts_between(f64::MIN, time - SAME_INSTANT).iter().rfind(counts)
            }
        };
        Some(event?.time + 0.5 * SAME_INSTANT)
    }

    pub fn draw_scene(&self, canvas: &mut Canvas, loaded: &Loaded, time: f64) {
        let size = canvas.area().size();
        let Some(whole) = loaded.moment(size, time) else { return };
        let moment = self.seen(whole, size);
        loaded.dressing.draw_ground(canvas, moment.unmoved());
        moment.draw_backdrop(canvas);
        moment.draw_action(canvas);
        if self.camera == Camera::default() {
            moment.draw_title(canvas, true);
        }
        if let Some(marble) = self.followed {
            moment.draw_path(canvas, marble);
        }
    }

    /// Draws the cards that are switched on.
    pub fn draw_cards(&self, chrome: &mut Chrome, loaded: &Arc<Loaded>, time: f64) {
        let size = chrome.picture.size();
        let Some(whole) = loaded.moment(size, time) else { return };
        let (moment, mut column) = (self.seen(whole, size), chrome::Column::new(chrome));
        if let Some(marble) = self.followed {
            chrome::marble_card(
                chrome,
                &mut column,
                &moment,
                (&loaded.show.presentation.score, &loaded.timeline),
                marble,
            );
        }
        if self.look.show_sources {
            chrome::sources_card(chrome, &mut column, &moment);
        }
        if self.shows_audit {
            let loaded = Arc::clone(loaded);
            let audit = self.audit.get(move || loaded.take().map(Take::audit));
            chrome::audit_card(chrome, &mut column, &moment, audit.and_then(Option::as_ref));
        }
        if self.shows_plot {
            let loaded = Arc::clone(loaded);
            let contacts = self.contacts.get(move || loaded.take().map(chrome::lookup_contacts));
            chrome::lookup_card(
                chrome,
                &mut column,
                &moment,
                contacts.and_then(Option::as_deref).unwrap_or_default(),
            );
        }
    }

    /// `whole`, through the camera and with the user's switches.
    fn seen<'a>(&'a self, whole: Moment<'a>, size: Size) -> Moment<'a> {
        Moment { view: self.camera.view(whole.view, size.to_rect()), look: &self.look, ..whole }
    }
}

fn nearest_marble(moment: &Moment, to: Point) -> Option<usize> {
    let away = |index| Some((index, moment.view.pixel(moment.last_seen(index)?).distance(to)));
    let marbles = moment.stage.in_sight(moment.time).filter_map(away);
    let (index, away) = marbles.min_by(|one, other| one.1.total_cmp(&other.1))?;
    (away < moment.radius() + REACH).then_some(index)
}
