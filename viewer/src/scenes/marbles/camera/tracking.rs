//! The camera of a solo, which travels down the bars with the marbles.
//!
//! It looks at a weighted mean of where they are over the seconds around. So it moves smoothly, is a
//! function of the time alone, and by leaning to the future it shows the bars to come.

use retrograde_core::{Marble, Take, Vec2};

use super::framing::Placement;
use super::smoothing::instants_around;
use super::view::View;
use crate::draw::Point;
use crate::scenes::curves::eased;

/// The frame's shorter side, in marble radii: a marble is 54 pixels wide in a frame of 1080.
const SHORTER_SIDE: f64 = 40.0;
/// The seconds on each side over which the mean is taken.
const SMOOTHING: f64 = 1.6;
/// The seconds by which the camera is ahead of the marbles on their way down.
const LEAD: f64 = 0.5;
/// How far down the clear part of the frame it keeps them, and where it leaves them at the end.
const EYE_LEVEL: f64 = 0.5;
const LAST_LEVEL: f64 = 0.8;
/// The least distance from a marble's centre to the frame's edge or the title, in radii.
const EDGE: f64 = 2.0;
/// After the last bounce it draws back to show the bars that were struck: to this share of the size,
/// in so many seconds.
const FAREWELL: (f64, f64) = (0.45, 2.8);
/// The seconds between the instants at which the marbles are checked to be in the frame.
const CHECKED_EVERY: f64 = 0.1;

pub(super) struct Tracking {
    /// When the last bounce is.
    last: f64,
    /// The furthest that a marble ever is from the point that is looked at, across and up or down.
    stray: Vec2,
}

impl Tracking {
    pub fn new(take: &Take) -> Self {
        let last = take.marbles.iter().map(last_bounce).fold(0.0, f64::max);
        let mut stray = Vec2::zeros();
        for time in (0..=(last / CHECKED_EVERY) as u32).map(|step| f64::from(step) * CHECKED_EVERY)
        {
            let subject = subject(take, time);
            stray =
                places(take, time).fold(stray, |most, place| most.sup(&(place - subject).abs()));
        }
        Self { last, stray: stray.add_scalar(EDGE * take.marble_radius) }
    }

    pub fn view(
        &self,
        take: &Take,
        &Placement { frame, clear, .. }: &Placement,
        time: f64,
    ) -> View {
        let usual = frame.min_side() / (SHORTER_SIDE * take.marble_radius);
        let fits =
            (0.5 * frame.width / self.stray.x).min(EYE_LEVEL * clear.height() / self.stray.y);
        let leaving = eased((time - self.last) / FAREWELL.1);
        let scale = usual.min(fits) * FAREWELL.0.powf(leaving);
        let level = EYE_LEVEL + leaving * (LAST_LEVEL - EYE_LEVEL);
        let subject = subject(take, time);
        let pixel = Point::new(0.5 * frame.width, clear.y0 + level * clear.height());
        View::placing(Point::new(subject.x, subject.y), pixel, scale)
    }
}

fn last_bounce(marble: &Marble) -> f64 {
    marble.flights.last().map_or(0.0, |flight| flight.time)
}

/// Where each marble is, as far as the camera follows it: from its release to its last bounce.
fn places(take: &Take, time: f64) -> impl Iterator<Item = Vec2> {
    take.marbles.iter().filter_map(move |marble| {
        let time = time.min(last_bounce(marble)).max(marble.release());
        Some(marble.state_at(time, take.gravity)?.position)
    })
}

/// The point that the camera looks at.
fn subject(take: &Take, time: f64) -> Vec2 {
    let mean = |time: f64| {
        let (mut sum, mut total) = (Vec2::zeros(), 0.0);
        for (instant, weight) in instants_around(time, SMOOTHING) {
            for place in places(take, instant) {
                (sum, total) = (sum + place * weight, total + weight);
            }
        }
        sum / total.max(f64::MIN_POSITIVE)
    };
    Vec2::new(mean(time).x, mean(time + LEAD).y)
}
