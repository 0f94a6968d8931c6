//! A camera that drifts with the music's range, or follows a marble.
//!
//! Each gives the part of the board that it would like to see at any instant. The camera shows a
//! weighted mean of those wishes over the seconds around, so it moves smoothly, sets out before the
//! music does, and is a function of the time alone.

use std::ops::Range;

use retrograde_core::{Marble, Take};
use retrograde_show::look::{Camera, Look};

use super::framing::Placement;
use super::view::View;
use crate::draw::{Point, Rect};
use crate::scenes::curves::eased;
use crate::scenes::marbles::base::Base;

/// The wishes on each side of an instant that count towards its mean.
const WISHES: i32 = 14;
/// The seconds on each side over which they are spread, for a drift and for a chase.
const DRIFT_SMOOTHING: f64 = 3.0;
const CHASE_SMOOTHING: f64 = 0.9;
/// A drift shows the keys that are struck from this many seconds ago to this many ahead.
const IN_PLAY: Range<f64> = -2.0..3.0;
/// The room that it leaves on each side of them, as a share of the frame's width.
const DRIFT_MARGIN: f64 = 0.08;
const CLOSEST_DRIFT: f64 = 1.7;
const CHASE_ZOOM: f64 = 2.2;
/// The seconds that a chase stays after its marble lands, and that pass before the next falls.
const LINGER: f64 = 0.7;
const BREATH: f64 = 2.2;

pub(super) enum Roaming {
    /// The time and the x of each strike in order of time, and the height of the targets.
    Drift { strikes: Vec<(f64, f64)>, height: f64 },
    /// The marbles that are followed, one after another.
    Chase(Vec<usize>),
}

impl Roaming {
    pub fn new(take: &Take, base: &Base, look: &Look) -> Option<Self> {
        match (look.follow, look.camera) {
            (Some(marble), _) => take.marbles.get(marble).map(|_| Self::Chase(vec![marble])),
            (None, Camera::Follow) => Some(Self::Chase(relay(&take.marbles))),
            (None, Camera::Drift) => {
                let strike = |marble: &Marble| {
                    Some((marble.arrival, marble.landing(take.gravity)?.position.x))
                };
                let mut strikes: Vec<_> = take.marbles.iter().filter_map(strike).collect();
                strikes.sort_by(|one, other| one.0.total_cmp(&other.0));
                Some(Self::Drift { strikes, height: base.keyboard()?.top() })
            }
            _ => None,
        }
    }

    pub fn view(&self, take: &Take, placement: &Placement, time: f64) -> View {
        let whole = placement.whole.seen(placement.frame);
        let reach = if let Self::Chase(_) = self { CHASE_SMOOTHING } else { DRIFT_SMOOTHING };
        let step = reach / f64::from(WISHES);
        let (mut shift, mut total) = ([0.0; 3], 0.0);
        for offset in -WISHES..=WISHES {
            let instant = ((time / step).round() + f64::from(offset)) * step;
            let weight = eased(1.0 - (instant - time).abs() / reach);
            let wish = self.wish(take, whole, instant).unwrap_or(whole);
            let moved = [wish.x0 - whole.x0, wish.y1 - whole.y1, wish.width() - whole.width()];
            shift = std::array::from_fn(|part| shift[part] + weight * moved[part]);
            total += weight;
        }
        if shift == [0.0; 3] {
            return placement.whole;
        }
        let [across, up, wider] = shift.map(|sum| sum / total);
        let corner = Point::new(whole.x0 + across, whole.y1 + up);
        View::placing(corner, Point::ZERO, placement.frame.width / (whole.width() + wider))
    }

    /// A part of `whole` that has its shape.
    fn wish(&self, take: &Take, whole: Rect, time: f64) -> Option<Rect> {
        let (size, corner) = match self {
            Self::Drift { strikes, height } => {
                let by = |offset: f64| strikes.partition_point(|strike| strike.0 < time + offset);
                let places = || strikes[by(IN_PLAY.start)..by(IN_PLAY.end)].iter().map(|it| it.1);
                let (left, right) = (places().reduce(f64::min)?, places().reduce(f64::max)?);
                let share = ((right - left) / whole.width() + 2.0 * DRIFT_MARGIN)
                    .clamp(CLOSEST_DRIFT.recip(), 1.0);
                let size = whole.size() * share;
                // The keys' far ends stay at one height in the frame.
                let bottom = height - share * (height - whole.y0);
                (size, Point::new(left.midpoint(right) - 0.5 * size.width, bottom))
            }
            Self::Chase(marbles) => {
                let begun = marbles.partition_point(|&index| take.marbles[index].release() <= time);
                let marble = &take.marbles[*marbles[..begun].last()?];
                let state = marble.state_at(time.min(finish(marble)), take.gravity);
                let place = state.filter(|_| time < finish(marble) + LINGER)?.position;
                let size = whole.size() / CHASE_ZOOM;
                (size, Point::new(place.x - 0.5 * size.width, place.y - 0.55 * size.height))
            }
        };
        let x = corner.x.min(whole.x1 - size.width).max(whole.x0);
        let y = corner.y.min(whole.y1 - size.height).max(whole.y0);
        Some(Rect::from_origin_size((x, y), size))
    }
}

/// The first marble, and then always the first to fall once the camera has drawn back from the last.
fn relay(marbles: &[Marble]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..marbles.len()).collect();
    order.sort_by(|&one, &other| marbles[one].release().total_cmp(&marbles[other].release()));
    let mut free_at = f64::NEG_INFINITY;
    order.retain(|&index| {
        let is_next = marbles[index].release() >= free_at;
        free_at = if is_next { finish(&marbles[index]) + LINGER + BREATH } else { free_at };
        is_next
    });
    order
}

fn finish(marble: &Marble) -> f64 {
    marble.rest.map_or(marble.end, |rest| rest.time)
}
