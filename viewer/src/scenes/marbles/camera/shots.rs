//! The close shots of a formation and of a picture.

use std::ops::Range;

use retrograde_core::Take;

use super::bounds::{at_rest, hull, target_ends};
use super::framing::Placement;
use super::view::View;
use crate::draw::{Point, Rect};
use crate::scenes::curves::eased;

/// The share of the frame that a shot's subject fills.
const FILL: f64 = 0.92;
/// How long the camera takes to close in or draw back, in seconds.
const APPROACH: f64 = 2.2;
/// How long before and after its instant a formation is held close, in seconds.
const HOLD: f64 = 0.2;
/// The most that a formation is enlarged, and a picture.
const CLOSEST_FORMATION: f64 = 3.0;
const CLOSEST_PICTURE: f64 = 12.0;
/// How much of the board shows over a growing picture, as a share of the picture's height.
const OVER_PICTURE: f64 = 0.35;
/// A shot that is not the last is taken only if it enlarges this much.
const WORTH_A_MOVE: f64 = 1.25;

/// A part of the board that fills the frame for a while.
pub(super) struct Shot {
    /// Its y points up.
    subject: Rect,
    /// When the camera is there. It sets out `approach` before, and is back as long after.
    held: Range<f64>,
    approach: f64,
    closest: f64,
    /// Whether it shows what the scene was for.
    pub is_last: bool,
}

impl Shot {
    /// From 0 while the camera is elsewhere to 1 while it is here.
    pub fn share(&self, placement: &Placement, time: f64) -> f64 {
        let is_worth =
            self.is_last || self.view(placement).scale >= WORTH_A_MOVE * placement.whole.scale;
        let away = (self.held.start - time).max(time - self.held.end);
        if is_worth { eased(1.0 - away / self.approach) } else { 0.0 }
    }

    pub fn applied(&self, view: View, placement: &Placement, time: f64) -> View {
        view.towards(self.view(placement), self.share(placement, time))
    }

    fn view(&self, &Placement { frame, whole, .. }: &Placement) -> View {
        let fits = (frame.width / self.subject.width()).min(frame.height / self.subject.height());
        let scale = (FILL * fits).max(whole.scale).min(self.closest * whole.scale);
        // Spare height goes mostly above, where the marbles come from.
        let spare = frame.height - scale * self.subject.height();
        let middle = Point::new(0.5 * frame.width, 0.5 * frame.height + 0.04 * spare.max(0.0));
        View::placing(self.subject.center(), middle, scale)
    }
}

/// A formation at its instant, or a picture as it grows and once it is finished.
pub(super) fn of(take: &Take, is_picture: bool, speed: f64) -> Vec<Shot> {
    let (radius, approach) = (take.marble_radius, APPROACH * speed);
    if let Some(instant) = take.formation_instant() {
        let points = hull(target_ends(take));
        let subject =
            Rect { y1: points.y1 + 2.0 * radius, ..points }.inflate(4.0 * radius, 4.0 * radius);
        let held = instant - HOLD..instant + HOLD;
        return vec![Shot { subject, held, approach, closest: CLOSEST_FORMATION, is_last: true }];
    }
    let rests = || take.marbles.iter().filter_map(|marble| marble.rest).filter(|_| is_picture);
    let Some(finished) = rests().map(|rest| rest.time).reduce(f64::max) else { return Vec::new() };
    let begun = rests().map(|rest| rest.time).fold(finished, f64::min);
    let Some(picture) = at_rest(take) else { return Vec::new() };
    let shot = |subject, from, is_last| Shot {
        subject,
        held: from..f64::INFINITY,
        approach,
        closest: CLOSEST_PICTURE,
        is_last,
    };
    let growing = Rect { y1: picture.y1 + OVER_PICTURE * picture.height(), ..picture };
    vec![shot(growing, begun + approach, false), shot(picture, finished, true)]
}
