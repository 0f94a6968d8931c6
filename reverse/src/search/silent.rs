//! The pour of a finale's silent marbles, from the spouts under its keys.
//!
//! It does not matter just when such a marble arrives, so none needs steering. Each takes a whole
//! forward fall that ends in its bin, at a time when that touches no other marble. They are placed from
//! the last note back, so a pour that needs more time than the song has begins before it.

use std::ops::Range;

use rand::RngExt;
use retrograde_core::{Flight, Marble, Progress, Take};

use super::assemble::flights_of;
use super::spacetime_index::{FlightId, SpacetimeIndex};
use crate::error::{SolveError, go_on};
use crate::lookup::random_release;
use crate::random::{Purpose, Random, stream};
use crate::trace::to_bins::BelowKeys;
use crate::trace::traced_flight::TracedFlight;
use crate::tuning::{SILENT_FALLS, SILENT_FLIGHTS, SILENT_STEP};

/// A marble's flights down to the mouth of a bin, and then its way in.
type Fall = Vec<TracedFlight>;

/// The marbles that are under the keys so far.
struct Traffic<'a> {
    below: &'a BelowKeys<'a>,
    falls: Vec<Fall>,
    index: SpacetimeIndex,
    /// Memory that is used again, for the flights near another.
    near: Vec<FlightId>,
}

impl Traffic<'_> {
    fn add(&mut self, fall: Fall) {
        let marble = self.falls.len();
        for (at, flight) in fall.iter().enumerate() {
            self.index.insert(FlightId { marble, flight: at }, flight);
        }
        self.falls.push(fall);
    }

    fn has_room_for(&mut self, flight: &TracedFlight) -> bool {
        self.index.near(self.falls.len(), flight, &mut self.near);
        let mut others = self.near.iter().map(|id| &self.falls[id.marble][id.flight]);
        others.all(|other| self.below.board.meeting(flight, other).is_none())
    }

    /// One of `falls`, moved to arrive by `time` and to touch nothing. Each try is a little earlier
    /// than the last, and before all the other marbles there is always room.
    fn fit(&mut self, falls: &[Fall], mut time: f64, random: &mut Random) -> Fall {
        loop {
            let fall = &falls[random.random_range(0..falls.len())];
            let delay = time - arrival(fall);
            let moved = fall.iter().map(|flight| delayed(flight, delay));
            if moved.clone().all(|flight| self.has_room_for(&flight)) {
                return moved.collect();
            }
            time -= SILENT_STEP * self.below.board.physics().unit_time();
        }
    }
}

/// When a fall comes to the mouth of its bin.
fn arrival(fall: &Fall) -> f64 {
    fall[fall.len() - 1].launch.time
}

fn delayed(flight: &TracedFlight, seconds: f64) -> TracedFlight {
    let launch = Flight { time: flight.launch.time + seconds, ..flight.launch };
    let mut later = TracedFlight::new(launch, flight.end + seconds);
    later.play = flight.play;
    later
}

/// For each bin, some lone falls that end in it. Each bounces, and stays clear of the hoppers.
fn falls_by_bin(below: &BelowKeys, random: &mut Random) -> Vec<Vec<Fall>> {
    let (board, physics) = (&below.board.real, below.board.physics());
    let ceiling = board.release_heights().0 - physics.marble_radius;
    let is_low =
        |flight: &TracedFlight| flight.launch.bounds(flight.span(), physics.gravity).1.y < ceiling;
    let mut falls = vec![Vec::new(); below.bins.len()];
    for _ in 0..SILENT_FALLS * falls.len() {
        let release = random_release(board, f64::INFINITY, random);
        let Some(fall) = below.whole_fall(release, SILENT_FLIGHTS) else { continue };
        let [_, bounces @ .., way_in] = fall.as_slice() else { continue };
        if !bounces.is_empty() && bounces.iter().all(is_low) {
            falls[below.bin_at(way_in.launch.position.x)].push(fall);
        }
    }
    falls
}

/// When each silent marble should arrive and in which bin, the latest first, for every pile to grow
/// evenly through the `song`.
fn timetable(wanted: &[usize], song: Range<f64>) -> Vec<(f64, usize)> {
    let pile = |(bin, &count): (usize, &usize)| {
        let (end, gap) = (song.end, (song.end - song.start) / count as f64);
        (0..count).map(move |from_top| (end - from_top as f64 * gap, bin))
    };
    let mut table: Vec<_> = wanted.iter().enumerate().flat_map(pile).collect();
    table.sort_by(|a, b| b.0.total_cmp(&a.0));
    table
}

/// Adds to each bin as many silent marbles as are `wanted` there, clear of those that `take` has.
pub(super) fn pour(
    take: &mut Take,
    below: &BelowKeys,
    wanted: &[usize],
    song: Range<f64>,
    progress: &Progress,
) -> Result<(), SolveError> {
    let mut random = stream(take.seed, Purpose::Silent, 0, 0);
    let falls = falls_by_bin(below, &mut random);
    if falls.iter().zip(wanted).any(|(falls, &count)| falls.is_empty() && count > 0) {
        return Err(SolveError::Impassable);
    }
    let index = SpacetimeIndex::new(&below.board.real, below.mean_flight);
    let mut traffic = Traffic { below, falls: Vec::new(), index, near: Vec::new() };
    for marble in &take.marbles {
        let mut fall: Fall = flights_of(marble, 0.0).filter(|it| it.end > marble.arrival).collect();
        fall.extend(fall.last().map(|last| below.way_in(last)));
        traffic.add(fall);
    }

    let (table, keys) = (timetable(wanted, song), take.targets.len() - below.bins.len());
    let mut earliest = vec![f64::INFINITY; wanted.len()];
    for (done, &(time, bin)) in table.iter().enumerate() {
        go_on(progress, done as f64 / table.len() as f64)?;
        let fall = traffic.fit(&falls[bin], time.min(earliest[bin]), &mut random);
        earliest[bin] = arrival(&fall);
        let mut marble = Marble::default();
        marble.flights = fall[..fall.len() - 1].iter().map(|flight| flight.launch).collect();
        (marble.target, marble.arrival, marble.end) = (keys + bin, earliest[bin], earliest[bin]);
        take.marbles.push(marble);
        traffic.add(fall);
    }
    Ok(())
}
