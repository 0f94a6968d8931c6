//! The route forwards from a key, in a finale, down to the mouth of a bin.
//!
//! Forwards no path is doomed, so all that it takes is to keep each marble heading for its own bin.
//! Where silent marbles fill the picture it takes still less: any bin with room will do, in good time.

use std::cell::Cell;

use retrograde_core::{Ending, Finale, Flight, Goal, Physics, Target, Vec2};

use super::problem::Problem;
use super::search_board::{Ahead, SearchBoard};
use super::traced_flight::TracedFlight;
use crate::lookup::Guide;
use crate::random::Random;
use crate::tuning::{
    BIN_SPREAD, BIN_SPREAD_TIP, LONGEST_PAST, MARGIN, NARROW_FINISH, PLAYER_FLIGHTS, TAIL_DEPTH,
    UNSTEERED_FLIGHTS,
};

/// The flight on from `state`, until the marble is well below it.
fn onward(state: Flight, physics: &Physics) -> TracedFlight {
    let depth = state.position.y - TAIL_DEPTH * physics.marble_radius;
    TracedFlight::new(state, state.time + state.descent_to(depth, physics.gravity).unwrap_or(0.0))
}

/// The index of the bin under `x`, among `bins` that run from left to right.
fn bin_at(x: f64, bins: &[Target]) -> usize {
    bins.partition_point(|bin| bin.right < x).min(bins.len() - 1)
}

/// The route that must be kept clear as a marble goes into one of `bins`, which run from left to right.
/// It rattles between the dividers, so the route is down the middle, with play to either side.
pub(crate) fn into_bin(arrival: &Flight, bins: &[Target], physics: &Physics) -> TracedFlight {
    let bin = bins[bin_at(arrival.position.x, bins)];
    let middle = Vec2::new(bin.left.midpoint(bin.right), arrival.position.y);
    let down = Flight::new(arrival.time, middle, Vec2::y() * arrival.velocity.y);
    let mut flight = onward(down, physics);
    flight.play = (0.5 * (bin.right - bin.left) - physics.marble_radius) as f32;
    flight
}

/// Where marbles may land, if they have no bins of their own.
pub(crate) struct OpenBins {
    /// For each bin, whether it has room.
    pub is_open: Vec<bool>,
    /// When every marble must have come to its bin, in the goals' time.
    pub deadline: f64,
}

/// The field under a finale's keys.
pub(crate) struct BelowKeys<'a> {
    pub board: SearchBoard,
    pub bins: &'a [Target],
    /// For each goal, the index of its bin, unless any that is `open` will do.
    pub bin_of: Vec<usize>,
    pub open: Option<&'a OpenBins>,
    /// The heights of a marble's centre as it strikes a key, and as it enters a bin.
    keys: f64,
    pub mouths: f64,
    pub mean_flight: f64,
}

/// Each run of as many notes as there are bins adds a row to the piles. Within it keys and bins are
/// paired from left to right, which keeps the sideways journeys short.
fn share_out(goals: &[Goal], targets: &[Target], bins: usize) -> Vec<usize> {
    let (mut order, mut bin_of): (Vec<_>, _) = ((0..goals.len()).collect(), vec![0; goals.len()]);
    order.sort_by(|&a, &b| goals[a].time.total_cmp(&goals[b].time));
    for row in order.chunks_mut(bins) {
        row.sort_by(|&a, &b| {
            targets[goals[a].target].left.total_cmp(&targets[goals[b].target].left)
        });
        let first = (bins - row.len()) / 2;
        row.iter().enumerate().for_each(|(place, &goal)| bin_of[goal] = first + place);
    }
    bin_of
}

impl<'a> BelowKeys<'a> {
    pub fn new(ending: &Ending, finale: &'a Finale, open: Option<&'a OpenBins>) -> Self {
        let Finale { board, bins, .. } = finale;
        let Physics { gravity, marble_radius, .. } = *board.physics();
        Self {
            open,
            board: SearchBoard::new(board.clone()),
            bins,
            bin_of: share_out(ending.goals(), ending.targets(), bins.len()),
            keys: ending.lowest() + marble_radius,
            mouths: bins[0].y + marble_radius,
            mean_flight: (board.peg_spacing() / gravity).sqrt(),
        }
    }

    /// The index of the bin under `x`.
    pub fn bin_at(&self, x: f64) -> usize {
        bin_at(x, self.bins)
    }

    /// The route into a bin, for a marble whose `last` flight ends at its mouth.
    pub fn way_in(&self, last: &TracedFlight) -> TracedFlight {
        let physics = self.board.physics();
        into_bin(&last.launch.at(last.end, physics.gravity), self.bins, physics)
    }

    /// About the seconds from a key to a bin. A marble takes two flights to come down by a spacing.
    pub fn mean_fall(&self) -> f64 {
        2.0 * self.mean_flight * (self.keys - self.mouths) / self.board.real.peg_spacing()
    }

    /// Ends `flight`, which may neither come back up to the keys nor start inside a mouth.
    #[inline]
    fn fly(&self, flight: &mut TracedFlight) -> Ahead {
        let Physics { gravity, marble_radius, .. } = *self.board.physics();
        let launch = flight.launch;
        let ahead = self.board.fly(flight, launch.descent_to(self.mouths, gravity).unwrap_or(0.0));
        let is_in_mouth = launch.position.y < self.mouths + MARGIN * marble_radius;
        let highest = launch.bounds(flight.span(), gravity).1.y;
        let comes_back = launch.velocity.y > 0.0 && highest > self.keys - 2.0 * marble_radius;
        if comes_back || is_in_mouth { Ahead::DeadEnd } else { ahead }
    }

    /// The flights of a lone marble from `state` to a bin, and then its way in. `None` if it comes to a
    /// dead end, or needs more than the `most` flights.
    pub fn whole_fall(&self, state: Flight, most: usize) -> Option<Vec<TracedFlight>> {
        let (mut flights, mut flight) = (Vec::new(), TracedFlight::new(state, state.time));
        while flights.len() < most {
            let ahead = self.fly(&mut flight);
            flights.push(flight);
            match ahead {
                Ahead::Bounce(hit) => flight = self.board.bounce(&flight, &hit),
                Ahead::Finish => {
                    flights.push(self.way_in(&flight));
                    return Some(flights);
                }
                Ahead::DeadEnd => break,
            }
        }
        None
    }

    /// Whether a marble may strike its key as `arrival`, whose time is counted from `origin`.
    pub fn may_arrive_as(&self, arrival: Flight, origin: f64) -> bool {
        let last = self.first_flights(arrival).and_then(|mut flights| flights.pop());
        last.is_some_and(|TracedFlight { launch, .. }| {
            self.open.is_none_or(|open| {
                origin + launch.time <= open.deadline
                    && open.is_open[self.bin_at(launch.position.x)]
            })
        })
    }

    /// The flights of a marble that strikes its key as `arrival`, until it can be steered. `None` if it
    /// does not get so far. Over open bins it is left to fall all the way.
    pub fn first_flights(&self, arrival: Flight) -> Option<Vec<TracedFlight>> {
        if self.open.is_some() {
            return self.whole_fall(arrival, PLAYER_FLIGHTS);
        }
        let mut next = TracedFlight::new(arrival, arrival.time);
        let fly = |_| {
            let mut flight = next;
            let Ahead::Bounce(hit) = self.fly(&mut flight) else { return None };
            next = self.board.bounce(&flight, &hit);
            Some(flight)
        };
        (0..UNSTEERED_FLIGHTS).map(fly).collect()
    }
}

/// The marbles of one stretch of a finale.
pub(crate) struct ToBins<'a> {
    pub below: &'a BelowKeys<'a>,
    /// The goals' time from which its own is counted.
    pub origin: f64,
    /// Each marble's state as it strikes its key, once it has one; when that is; and its bin.
    pub arrivals: Vec<Cell<Option<Flight>>>,
    pub start_times: Vec<f64>,
    pub bins: Vec<usize>,
}

impl Problem for ToBins<'_> {
    fn board(&self) -> &SearchBoard {
        &self.below.board
    }

    fn mean_flight(&self) -> f64 {
        self.below.mean_flight
    }

    fn mean_fall(&self) -> f64 {
        self.below.mean_fall()
    }

    fn start_times(&self) -> &[f64] {
        &self.start_times
    }

    fn start(
        &self,
        marble: usize,
        _: usize,
        _: &mut Random,
    ) -> Option<(Flight, Option<Guide<'_>>)> {
        Some((self.arrivals[marble].get()?, None))
    }

    fn worth_of_finishing(&self) -> f64 {
        NARROW_FINISH
    }

    fn has_free_start(&self) -> bool {
        false
    }

    fn may_start_as(&self, _: &Flight) -> bool {
        false
    }

    #[inline]
    fn fly(&self, marble: usize, flight: &mut TracedFlight, _: bool) -> Ahead {
        let BelowKeys { board, bins, mouths, .. } = self.below;
        let (ahead, bin) = (self.below.fly(flight), &bins[self.bins[marble]]);
        let there = flight.launch.at(flight.end, board.physics().gravity).position;
        if let Some(open) = self.below.open {
            let has_room = !matches!(ahead, Ahead::Finish) || open.is_open[bin_at(there.x, bins)];
            let is_good = has_room && self.origin + flight.end <= open.deadline;
            let is_trapped =
                flight.end - self.start_times[marble] > LONGEST_PAST * self.mean_fall();
            return if is_good && !is_trapped { ahead } else { Ahead::DeadEnd };
        }
        let middle = 0.5 * (bin.left + bin.right);
        // A marble wanders sideways like a random walk, by about a spacing for each that it falls.
        let spacing = board.real.peg_spacing();
        let variance = spacing * (BIN_SPREAD_TIP * spacing + BIN_SPREAD * (there.y - mouths));
        let unlikely = (there.x - middle).powi(2) / variance;
        flight.by_velocity = -unlikely as f32;
        let is_good = match ahead {
            Ahead::Finish => bin.left < there.x && there.x < bin.right,
            _ => flight.end - self.start_times[marble] < LONGEST_PAST * self.mean_fall(),
        };
        if is_good { ahead } else { Ahead::DeadEnd }
    }

    fn may_collide_at(&self, _: Vec2) -> bool {
        true
    }

    fn tail(&self, last: &TracedFlight) -> Vec<TracedFlight> {
        vec![self.below.way_in(last)]
    }

    fn tails_give_way(&self) -> bool {
        false
    }
}
