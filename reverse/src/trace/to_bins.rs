//! The route forwards in a finale, from a key or a spout under the keys down to the mouth of a bin.
//!
//! Forwards no path is doomed, so all that it takes is to keep each marble heading for its own bin.
//! Where silent marbles fill the picture it takes still less: any bin with room will do.

use rand::RngExt;
use retrograde_core::{Ending, Flight, Physics, Target, Vec2};

use super::constraints::Constraints;
use super::problem::Problem;
use super::search_board::{Ahead, SearchBoard};
use super::traced_flight::TracedFlight;
use super::world::World;
use crate::lookup::random_release;
use crate::random::Random;
use crate::refine::path::Start;
use crate::tuning::{
    AIM_RANGE, BIN_HASTE, FORWARD_BEND, LAG, LAST_FALL, LONGEST_PAST, MARGIN, TAIL_DEPTH,
};

/// The index of the bin under `x`, among `bins` that run from left to right.
pub(crate) fn bin_at(x: f64, bins: &[Target]) -> usize {
    bins.partition_point(|bin| bin.right < x).min(bins.len() - 1)
}

/// The route that must be kept clear as a marble goes into one of `bins`, which run from left to right.
/// It rattles between the dividers, so the route is down the middle, with play to either side.
pub(crate) fn into_bin(arrival: &Flight, bins: &[Target], physics: &Physics) -> TracedFlight {
    let bin = bins[bin_at(arrival.position.x, bins)];
    let middle = Vec2::new(bin.left.midpoint(bin.right), arrival.position.y);
    let down = Flight::new(arrival.time, middle, Vec2::y() * arrival.velocity.y);
    let span = down.descent_to(middle.y - TAIL_DEPTH * physics.marble_radius, physics.gravity);
    let mut flight = TracedFlight::new(down, down.time + span.unwrap_or(0.0));
    flight.play = (0.5 * (bin.right - bin.left) - physics.marble_radius) as f32;
    flight
}

/// The field under a finale's keys.
pub(crate) struct BelowKeys<'a> {
    pub board: SearchBoard,
    pub bins: &'a [Target],
    /// The heights of a marble's centre as it strikes a key, and as it enters a bin.
    keys: f64,
    pub mouths: f64,
    /// About the seconds between two bounces, and from a key to a bin.
    mean_flight: f64,
    pub mean_fall: f64,
    /// When every marble should be in its bin, in the goals' time.
    deadline: f64,
}

impl<'a> BelowKeys<'a> {
    /// The field of `ending`, if it is a finale.
    pub fn of(ending: &'a Ending) -> Option<Self> {
        let finale = ending.under_the_keys()?;
        let Physics { gravity, marble_radius, .. } = *finale.board.physics();
        let (keys, mouths) = (ending.lowest() + marble_radius, finale.bins[0].y + marble_radius);
        let mean_flight = (finale.board.peg_spacing() / gravity).sqrt();
        let last_note = ending.goals().iter().map(|goal| goal.time).fold(0.0, f64::max);
        let soon_after = last_note + LAST_FALL * (2.0 * (keys - mouths) / gravity).sqrt();
        Some(Self {
            board: SearchBoard::new(finale.board.clone(), FORWARD_BEND),
            bins: &finale.bins,
            keys,
            mouths,
            mean_flight,
            // A marble takes two flights to come down by a spacing.
            mean_fall: 2.0 * mean_flight * (keys - mouths) / finale.board.peg_spacing(),
            // Only the shallow field under silent marbles' spouts can be crossed so quickly.
            deadline: finale.filled_rows.map_or(f64::INFINITY, |_| soon_after),
        })
    }

    /// Ends `flight` at its next bounce, or at the mouths of the bins. It may neither start inside a mouth nor
    /// come back up to the keys.
    #[inline]
    fn fly(&self, flight: &mut TracedFlight) -> Ahead {
        let (Physics { gravity, marble_radius, .. }, launch) =
            (*self.board.physics(), flight.launch);
        let ahead = self.board.fly(flight, launch.descent_to(self.mouths, gravity).unwrap_or(0.0));
        let is_in_mouth = launch.position.y < self.mouths + MARGIN * marble_radius;
        let highest = launch.bounds(flight.span(), gravity).1.y;
        let comes_back =
            !matches!(flight.start, Start::Release) && highest > self.keys - 2.0 * marble_radius;
        if comes_back || is_in_mouth { Ahead::DeadEnd } else { ahead }
    }

    /// The flights of a marble that strikes its key as `arrival`, until it can be steered. `None` if it comes
    /// to a dead end before then.
    pub fn first_flights(&self, arrival: Flight) -> Option<Vec<TracedFlight>> {
        let (mut flights, mut flight) = (Vec::new(), TracedFlight::starting(arrival, None));
        while flights.len() <= LAG {
            let ahead = self.fly(&mut flight);
            flights.push(flight);
            // Nor could it be kept out of a bin that is not its own.
            let Ahead::Bounce(hit) = ahead else { return None };
            flight = self.board.bounce(&flight, &hit);
        }
        Some(flights)
    }
}

/// The marbles of one stretch of a finale. Time runs forwards from the `origin`.
pub(crate) struct ToBins<'a> {
    world: &'a World<'a>,
    pub below: &'a BelowKeys<'a>,
    marbles: &'a [Constraints],
    origin: f64,
    /// The bin in which each marble has a place, and the places in each bin that any marble may take.
    places: Vec<Option<usize>>,
    room: Vec<usize>,
}

impl<'a> ToBins<'a> {
    /// `None` unless the world has a finale.
    pub fn new(world: &'a World<'a>, marbles: &'a [Constraints], origin: f64) -> Option<Self> {
        let (below, may_trade) =
            (world.below_keys.as_ref()?, world.ending.under_the_keys()?.filled_rows.is_some());
        let places = marbles.iter().map(|it| it.bin.filter(|_| !may_trade)).collect();
        let mut room = vec![0; below.bins.len()];
        let traded = marbles.iter().filter_map(|it| it.bin).filter(|_| may_trade);
        traded.for_each(|bin| room[bin] += 1);
        Some(Self { world, below, marbles, origin, places, room })
    }

    /// Whether `marble` may end in the bin with this index.
    fn has_room(&self, marble: usize, bin: usize) -> bool {
        self.places[marble] == Some(bin) || self.room[bin] > 0
    }

    /// How far to the right of `x` the middle of the nearest bin is that `marble` may end in.
    fn way_to_room(&self, marble: usize, x: f64) -> f64 {
        let (bins, has_room) = (self.below.bins, |&bin: &usize| self.has_room(marble, bin));
        let under = bin_at(x, bins);
        let nearest =
            [(0..under).rfind(has_room), (under..bins.len()).find(has_room)].into_iter().flatten();
        let ways = nearest.map(|bin| bins[bin].left.midpoint(bins[bin].right) - x);
        ways.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(f64::INFINITY)
    }
}

impl Problem for ToBins<'_> {
    const IS_BACKWARD: bool = false;

    fn board(&self) -> &SearchBoard {
        &self.below.board
    }

    fn mean_flight(&self) -> f64 {
        self.below.mean_flight
    }

    fn start(&self, marble: usize, tried: usize, random: &mut Random) -> Option<TracedFlight> {
        // Only a silent marble has a choice. It comes from any spout, at about its time, or earlier if it has found no room then.
        let release = random_release(&self.board().real, 0.0, random);
        let earliest = (self.mean_flight() * (1 + tried) as f64).min(self.world.lookup.mean_fall);
        let time = self.marbles[marble].time - self.origin - earliest * random.random::<f64>();
        Some(TracedFlight::starting(Flight { time, ..release }, None))
    }

    #[inline]
    fn fly(&self, marble: usize, flight: &mut TracedFlight) -> Ahead {
        let BelowKeys { board, bins, mouths, mean_fall, .. } = self.below;
        let Physics { gravity, marble_radius, .. } = *board.physics();
        let (Constraints { time, .. }, launch) = (self.marbles[marble], flight.launch);
        let ahead = self.below.fly(flight);
        let there = launch.at(flight.end, gravity).position;

        if let Ahead::Bounce(hit) = ahead {
            // Where it is heading: a flight on from the bounce, or at the mouths if it gets there sooner.
            let next = board.real.bounce(&launch, &hit);
            let span = next.descent_to(*mouths, gravity).unwrap_or(0.0);
            let soon = next.after(span.min(self.mean_flight()), gravity).position;
            // A marble wanders sideways like a random walk, by about a spacing for each that it falls.
            let (height, spacing) = (soon.y - mouths + marble_radius, board.real.peg_spacing());
            let astray = self.way_to_room(marble, soon.x).powi(2) / (spacing * height);
            flight.promise = -(astray + BIN_HASTE * height / spacing) as f32;
        }

        let is_trapped = flight.end - (time - self.origin) > LONGEST_PAST * mean_fall;
        let is_in_other_bin =
            ahead == Ahead::Finish && !self.has_room(marble, bin_at(there.x, bins));
        if is_trapped || is_in_other_bin { Ahead::DeadEnd } else { ahead }
    }

    fn aim(&self, marble: usize, flight: &Flight, _: &mut Random) -> Option<f64> {
        let BelowKeys { board, bins, mouths, .. } = self.below;
        let gravity = board.physics().gravity;
        (flight.position.y - mouths < AIM_RANGE * board.real.peg_spacing()).then_some(())?;
        let span = flight.descent_to(*mouths, gravity)?;
        let (entry, velocity) = (flight.after(span, gravity), flight.velocity);
        let way = self.way_to_room(marble, entry.position.x);
        // A turn changes both its sideways speed and how long it has to fall.
        let turn = way / (span * (-velocity.y - velocity.x * velocity.x / entry.velocity.y));
        let play = 0.5 * (bins[0].right - bins[0].left) - board.physics().marble_radius;
        (way.abs() > play && turn.abs() < 1.0).then_some(turn)
    }

    fn finish(&mut self, marble: usize, last: &TracedFlight) {
        let x = last.launch.at(last.end, self.board().physics().gravity).position.x;
        let bin = bin_at(x, self.below.bins);
        if let Some(left) = self.places[marble].replace(bin) {
            self.room[left] += 1;
        }
        self.room[bin] = self.room[bin].saturating_sub(1);
    }

    fn deadline(&self) -> f64 {
        self.below.deadline - self.origin
    }

    fn tail(&self, last: &TracedFlight) -> Option<TracedFlight> {
        let physics = self.board().physics();
        Some(into_bin(&last.launch.at(last.end, physics.gravity), self.below.bins, physics))
    }
}
