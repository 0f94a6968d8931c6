//! A camera that follows one marble down to its target, and then another.

use retrograde_core::{Marble, Take};

use super::framing::Placement;
use super::smoothing::mean_view;
use super::view::View;
use crate::draw::Point;

/// The seconds on each side over which its wishes are averaged.
const REACH: f64 = 0.9;
const ZOOM: f64 = 2.2;
/// The seconds that it stays after its marble lands, and that pass before the next falls.
const LINGER: f64 = 0.7;
const BREATH: f64 = 2.2;

/// The marbles that are followed, one after another.
pub(super) struct Chase(Vec<usize>);

impl Chase {
    /// Follows this marble alone, if the take has it.
    pub fn of_one(take: &Take, marble: usize) -> Option<Self> {
        take.marbles.get(marble).map(|_| Self(vec![marble]))
    }

    /// The first marble, and then always the first to fall once the camera has drawn back from the last.
    pub fn relay(Take { marbles, .. }: &Take) -> Self {
        let mut order: Vec<usize> = (0..marbles.len()).collect();
        order.sort_by(|&one, &other| marbles[one].release().total_cmp(&marbles[other].release()));
        let mut free_at = f64::NEG_INFINITY;
        order.retain(|&index| {
            let is_next = marbles[index].release() >= free_at;
            free_at = if is_next { finish(&marbles[index]) + LINGER + BREATH } else { free_at };
            is_next
        });
        Self(order)
    }

    pub fn view(&self, take: &Take, placement: &Placement, time: f64) -> View {
        let wish = |instant| self.wish(take, placement, instant).unwrap_or(placement.whole);
        mean_view(time, REACH, wish)
    }

    /// A part of the whole view, round the marble that is followed at `time`.
    fn wish(&self, take: &Take, placement: &Placement, time: f64) -> Option<View> {
        let begun = self.0.partition_point(|&index| take.marbles[index].release() <= time);
        let marble = &take.marbles[*self.0[..begun].last()?];
        let state = marble.state_at(time.min(finish(marble)), take.gravity);
        let place = state.filter(|_| time < finish(marble) + LINGER)?.position;
        let whole = placement.whole.seen(placement.frame);
        let size = whole.size() / ZOOM;
        let left = (place.x - 0.5 * size.width).min(whole.x1 - size.width).max(whole.x0);
        let top = (place.y + 0.45 * size.height).min(whole.y1).max(whole.y0 + size.height);
        Some(View::placing(Point::new(left, top), Point::ZERO, ZOOM * placement.whole.scale))
    }
}

fn finish(marble: &Marble) -> f64 {
    marble.rest.map_or(marble.end, |rest| rest.time)
}
