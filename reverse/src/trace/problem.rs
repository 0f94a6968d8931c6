//! What a sweep needs to know of where its marbles are going.

use retrograde_core::{Flight, Vec2};

use super::search_board::{Ahead, SearchBoard};
use super::traced_flight::TracedFlight;
use crate::lookup::Guide;
use crate::random::Random;

/// Where the marbles of one search start, and where they must get to. They are numbered in order
/// of their starting times.
pub(crate) trait Problem {
    fn board(&self) -> &SearchBoard;

    /// The mean seconds between bounces, and from start to finish.
    fn mean_flight(&self) -> f64;
    fn mean_fall(&self) -> f64;

    /// When each marble starts.
    fn start_times(&self) -> &[f64];

    /// A first flight, after `tried` others that came to nothing, and any fall that it can follow.
    fn start(
        &self,
        marble: usize,
        tried: usize,
        random: &mut Random,
    ) -> Option<(Flight, Option<Guide<'_>>)>;

    /// Whether there is a choice of first flights, which no law restricts.
    fn has_free_start(&self) -> bool;

    /// If so, whether `flight` would do.
    fn may_start_as(&self, flight: &Flight) -> bool;

    /// `log2` of how much likelier a route is if it is known to get to the finish.
    fn worth_of_finishing(&self) -> f64;

    /// Finds the end of `flight`, and how likely it is. A flight that `is_guided` is part of a real
    /// fall, so it is viable.
    fn fly(&self, marble: usize, flight: &mut TracedFlight, is_guided: bool) -> Ahead;

    /// Whether two marbles may collide at this place.
    fn may_collide_at(&self, place: Vec2) -> bool;

    /// What a marble does beyond its flights, where no other may touch it. That goes on from the flight
    /// at one `end`: the first if the start is free, and otherwise the one that finishes.
    fn tail(&self, end: &TracedFlight) -> Vec<TracedFlight>;

    /// Whether a tail may be touched after all, if there is no other way. It is then cut short.
    fn tails_give_way(&self) -> bool;
}
