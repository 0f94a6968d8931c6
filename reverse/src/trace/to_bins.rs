//! The route forwards from a key, in a finale, down to the mouth of a bin.
//!
//! Forwards no path is doomed, so all that it takes is to keep each marble heading for its own bin.

use std::cell::Cell;

use retrograde_core::{Ending, Finale, Flight, Goal, Physics, Target, Vec2};

use super::problem::Problem;
use super::search_board::{Ahead, SearchBoard};
use super::traced_flight::TracedFlight;
use crate::lookup::Guide;
use crate::random::Random;
use crate::tuning::{
    BIN_SPREAD, BIN_SPREAD_TIP, LONGEST_PAST, MARGIN, NARROW_FINISH, TAIL_DEPTH, UNSTEERED_FLIGHTS,
};

/// The flight on from `state`, until the marble is well below it.
fn onward(state: Flight, physics: &Physics) -> TracedFlight {
    let depth = state.position.y - TAIL_DEPTH * physics.marble_radius;
    TracedFlight::new(state, state.time + state.descent_to(depth, physics.gravity).unwrap_or(0.0))
}

/// The route that must be kept clear as a marble goes into one of `bins`, which run from left to right.
/// It rattles between the dividers, so the route is down the middle, with play to either side.
pub(crate) fn into_bin(arrival: &Flight, bins: &[Target], physics: &Physics) -> TracedFlight {
    let bin = bins[bins.partition_point(|bin| bin.right < arrival.position.x).min(bins.len() - 1)];
    let middle = Vec2::new(bin.left.midpoint(bin.right), arrival.position.y);
    let down = Flight::new(arrival.time, middle, Vec2::y() * arrival.velocity.y);
    let mut flight = onward(down, physics);
    flight.play = (0.5 * (bin.right - bin.left) - physics.marble_radius) as f32;
    flight
}

/// The field under a finale's keys.
pub(crate) struct BelowKeys<'a> {
    pub board: SearchBoard,
    pub bins: &'a [Target],
    /// For each goal, the index of its bin.
    pub bin_of: Vec<usize>,
    /// The heights of a marble's centre as it strikes a key, and as it enters a bin.
    keys: f64,
    pub mouths: f64,
    mean_flight: f64,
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
    pub fn of(ending: &'a Ending) -> Option<Self> {
        let Finale { board, bins, .. } = ending.under_the_keys()?;
        let Physics { gravity, marble_radius, .. } = *board.physics();
        Some(Self {
            board: SearchBoard::new(board.clone()),
            bins,
            bin_of: share_out(ending.goals(), ending.targets(), bins.len()),
            keys: ending.lowest() + marble_radius,
            mouths: bins[0].y + marble_radius,
            mean_flight: (board.peg_spacing() / gravity).sqrt(),
        })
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

    /// The flights of a marble that strikes its key as `arrival`, until it can be steered. `None` if it
    /// does not get so far.
    pub fn first_flights(&self, arrival: Flight) -> Option<Vec<TracedFlight>> {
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
        let physics = self.below.board.physics();
        vec![into_bin(&last.launch.at(last.end, physics.gravity), self.below.bins, physics)]
    }

    fn tails_give_way(&self) -> bool {
        false
    }
}
