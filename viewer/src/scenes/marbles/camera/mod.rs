//! Where the camera stands at each moment.
//!
//! [`Framing`] lays the whole scene in the frame. From there the camera may roam with the music,
//! and then take the shots that a scene's ending calls for.

mod bounds;
mod framing;
mod roaming;
mod shots;
mod view;

use retrograde_core::Take;
use retrograde_show::Presentation;

use super::base::Base;
pub(super) use framing::Framing;
pub(crate) use framing::Placement;
use roaming::Roaming;
use shots::Shot;
pub(crate) use view::View;

/// The camera's moves through one take. By default it has none.
#[derive(Default)]
pub(super) struct Camera {
    roaming: Option<Roaming>,
    shots: Vec<Shot>,
}

impl Camera {
    /// For a take that is played so many times faster than life.
    pub fn new(take: &Take, base: &Base, presentation: &Presentation, speed: f64) -> Self {
        let look = &presentation.look;
        let roaming = Roaming::new(take, base, look);
        let mut shots = shots::of(take, base, presentation.picture, speed);
        shots.retain(|shot| look.close_up && (roaming.is_none() || shot.is_last));
        Self { roaming, shots }
    }

    pub fn view(&self, take: &Take, placement: &Placement, time: f64) -> View {
        let roamed = self.roaming.as_ref().map(|roaming| roaming.view(take, placement, time));
        let start = roamed.unwrap_or(placement.whole);
        self.shots.iter().fold(start, |view, shot| shot.applied(view, placement, time))
    }

    /// How much of the title is left at `time`, which gives way to any shot.
    pub fn title_presence(&self, placement: &Placement, time: f64) -> f64 {
        let share = self.shots.iter().map(|shot| shot.share(placement, time)).fold(0.0, f64::max);
        (1.0 - 4.0 * share).max(0.0)
    }
}
