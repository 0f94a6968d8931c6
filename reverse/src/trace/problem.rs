//! What a sweep needs to know of where its marbles are going.

use retrograde_core::{Flight, Hit};

use super::search_board::{Ahead, SearchBoard};
use super::traced_flight::TracedFlight;
use crate::random::Random;

/// Where the marbles of one sweep start, and where they must finish.
pub(crate) trait Problem: Sync {
    /// Whether time runs backwards, from the targets to the releases.
    const IS_BACKWARD: bool;

    fn board(&self) -> &SearchBoard;

    /// The mean seconds between two bounces.
    fn mean_flight(&self) -> f64;

    /// A random first flight for `marble`. The more starts have been `tried`, the less choosy it is.
    fn start(&self, marble: usize, tried: usize, random: &mut Random) -> Option<TracedFlight>;

    /// Sets the `end` and the `promise` of a flight of `marble`, and says what ends it.
    fn fly(&self, marble: usize, flight: &mut TracedFlight) -> Ahead;

    /// The flight that follows `flight`, which ends in `hit`.
    #[inline]
    fn bounce(&self, flight: &TracedFlight, hit: &Hit) -> TracedFlight {
        self.board().bounce(flight, hit)
    }

    /// For a `flight` of `marble` that would get to the finish if it started in another direction, about
    /// the turn to the left that it needs, in radians.
    fn aim(&self, _marble: usize, _flight: &Flight, _random: &mut Random) -> Option<f64> {
        None
    }

    /// Notes that the route of `marble` now finishes with the flight `last`.
    fn finish(&mut self, _marble: usize, _last: &TracedFlight) {}

    /// The time by which every marble should finish, unless it finds no way to.
    fn deadline(&self) -> f64 {
        f64::INFINITY
    }

    /// What a marble does just before the `first` flight of its route, where no other may touch it.
    fn head(&self, _first: &TracedFlight) -> Vec<TracedFlight> {
        Vec::new()
    }

    /// The same, just after the `last`.
    fn tail(&self, _last: &TracedFlight) -> Option<TracedFlight> {
        None
    }

    /// Whether a head may be touched after all, if there is no other way. It is then cut short.
    fn heads_give_way(&self) -> bool {
        false
    }
}
