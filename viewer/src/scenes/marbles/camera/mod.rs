//! Where the camera stands at each moment.
//!
//! [`Framing`] lays the whole scene in the frame. The whole take is known, so the moves from there are
//! planned, and each is a function of the time alone. They are laid one over another: a drift with
//! the music or a chase, then the opening, and then the shots that the scene's ending calls for.
//! A solo is too tall for any frame, so its camera is always [`Tracking`] the marble.

mod bounds;
mod chase;
mod finale;
mod framing;
mod register;
mod shots;
mod smoothing;
mod top_band;
mod tracking;
mod view;

use retrograde_core::Take;
use retrograde_show::Presentation;
use retrograde_show::look::Camera as Move;
use retrograde_show::output::Timeline;

use super::base::Base;
use crate::scenes::curves::eased;
use chase::Chase;
use finale::FinaleShots;
pub(super) use framing::Framing;
pub(crate) use framing::Placement;
use register::{Opening, Register};
use shots::Shot;
use tracking::Tracking;
pub(crate) use view::View;

/// The seconds of the video for which a title stays whole whatever the camera does, and over which it
/// may then go.
const HOOK: [f64; 2] = [3.0, 0.5];

/// The camera's moves through one take. By default it has none.
#[derive(Default)]
pub(super) struct Camera {
    tracking: Option<Tracking>,
    chase: Option<Chase>,
    /// The keys that it drifts with.
    register: Option<Register>,
    opening: Option<Opening>,
    finale: Option<FinaleShots>,
    /// Those of a formation or a picture.
    shots: Vec<Shot>,
    timeline: Option<Timeline>,
}

impl Camera {
    pub fn new(take: &Take, base: &Base, presentation: &Presentation, timeline: Timeline) -> Self {
        if let Base::Bars(_) = base {
            return Self { tracking: Some(Tracking::new(take)), ..Self::default() };
        }
        let (look, is_finale) = (&presentation.look, matches!(base, Base::Finale(..)));
        // A box is shown whole, so that no marble is lost from sight.
        let is_short = (presentation.clip.is_some() || is_finale) && !take.finish.is_machine();
        let chosen = look.camera.unwrap_or(if is_short { Move::Planned } else { Move::Still });
        let closes_up = look.close_up.unwrap_or(look.camera != Some(Move::Still));
        let chase = match look.follow {
            Some(marble) => Chase::of_one(take, marble),
            None => (chosen == Move::Follow).then(|| Chase::relay(take)),
        };
        let keys = base.keyboard().map(|keyboard| keyboard.far_ends());
        let register = keys.map(|keys| Register::new(take, keys));
        let song = register.as_ref().and_then(Register::span);
        let finale = keys.zip(song).filter(|_| is_finale && closes_up).and_then(|(keys, song)| {
            let over = timeline.playback_time(song[1]);
            let is_captioned = look.captions.0.iter().any(|caption| caption.to > over)
                || !presentation.shown_lyrics().is_empty();
            FinaleShots::new(take, keys, song, is_captioned)
        });
        let drifts = chase.is_none() && matches!(chosen, Move::Planned | Move::Drift);
        let register = register.filter(|_| drifts);
        // A loop has no beginning.
        let opens = chosen == Move::Planned && !timeline.is_seamless();
        let opening = register.as_ref().filter(|_| opens);
        let opening = opening.and_then(|it| it.opening(take, timeline.start()));
        let mut shots = shots::of(take, presentation.picture && !is_finale, timeline.speed());
        shots.retain(|shot| closes_up && (chase.is_none() || shot.is_last));
        Self { tracking: None, chase, register, opening, finale, shots, timeline: Some(timeline) }
    }

    /// Whether it moves while the title is up, so that the scene cannot stand aside for that.
    pub fn moves(&self) -> bool {
        self.tracking.is_some()
            || self.chase.is_some()
            || self.register.is_some()
            || self.finale.is_some()
    }

    /// How the scene lies in the frame at `time`. Only a solo's ever lies otherwise than it was framed.
    pub fn place(&self, take: &Take, framed: Placement, time: f64) -> Placement {
        let tracked = self.tracking.as_ref().map(|it| it.view(take, &framed, time));
        Placement { whole: tracked.unwrap_or(framed.whole), ..framed }
    }

    pub fn view(&self, take: &Take, placement: &Placement, time: f64) -> View {
        let home = self.finale.as_ref().map_or(placement.whole, |it| it.on_the_keys(placement));
        let mut view = match (&self.chase, &self.register) {
            (Some(chase), _) => chase.view(take, placement, time),
            (None, Some(register)) => register.view(home, placement, time),
            (None, None) => home,
        };
        if let Some((opening, register)) = self.opening.as_ref().zip(self.register.as_ref())
            && opening.share(time) > 0.0
        {
            let close = opening.view(take, register, home, placement, time);
            view = view.towards(close, opening.share(time));
        }
        if let Some(finale) = &self.finale {
            view = finale.applied(view, placement, time);
        }
        self.shots.iter().fold(view, |view, shot| shot.applied(view, placement, time))
    }

    /// How much of the title is left at `time`. Once it has been read, it gives way to a formation or
    /// a picture that fills the frame.
    pub fn title_presence(&self, placement: &Placement, time: f64) -> f64 {
        let share = self.shots.iter().map(|shot| shot.share(placement, time)).fold(0.0, f64::max);
        let Some(timeline) = self.timeline.filter(|_| share > 0.0) else { return 1.0 };
        let unread = eased(1.0 - (timeline.playback_time(time) - HOOK[0]) / HOOK[1]);
        unread.max(1.0 - 4.0 * share)
    }
}
