//! What the search of a box may do.

use std::ops::RangeInclusive;

use retrograde_core::{Board, Ending, Flight, Vec2};

use super::pace::Pace;
use super::plan::Note;

/// The share of the time allowed for a strike that the search uses. Refining it into a proof moves
/// it by far less than the rest.
const ON_TIME_SHARE: f64 = 0.96;

/// The energy that a collision may leave a marble with, as a share of that of its release. With less it
/// would keep to the lowest pegs and be slow to cross, and with more it would often reach the lid.
const ENERGIES: RangeInclusive<f64> = 0.8..=1.25;

/// The share of the space between two releases over which each may be moved.
const SHIFT_SHARE: f64 = 0.48;

/// How far towards the far edge of its key a marble may be pushed by one that is planned before it.
const GIVING_WAY: f64 = 0.3;

/// The trips that a marble needs between being knocked and its next note.
const RECOVERY: f64 = 3.6;

pub(super) struct Rules<'a> {
    pub board: &'a Board,
    pub pace: Pace,
    /// The height that a marble's centre stays under.
    pub ceiling: f64,
    /// The most seconds between a strike and its note.
    pub on_time: f64,
    /// The furthest that a release is moved from its place in the row, in radii.
    pub largest_shift: f64,
}

impl<'a> Rules<'a> {
    pub fn of(ending: &'a Ending, marbles: usize) -> Self {
        let pace = Pace::of(ending);
        let radius = pace.physics.marble_radius;
        let apart = (pace.row.1 - pace.row.0) / marbles as f64;
        Self {
            board: ending.board(),
            pace,
            ceiling: ending.lid() - 1.01 * radius,
            on_time: ON_TIME_SHARE * ending.finish().on_time(),
            largest_shift: SHIFT_SHARE * (apart / radius - 2.0).max(0.0),
        }
    }

    /// Whether a marble that lands in this `state` plays a note.
    pub fn plays(&self, state: &Flight, note: &Note) -> bool {
        (state.position.x - note.x).abs() <= note.leeway
            && (state.time - note.time).abs() <= self.on_time
    }

    /// Whether a flight that lasts `until` some time is in the way of a marble that drops straight
    /// onto a note's key and goes straight up again, within so many `diameters` of the floor.
    #[inline]
    pub fn blocks(&self, flight: &Flight, until: f64, note: &Note, diameters: i32) -> bool {
        let (pace, diameter) = (&self.pace, 2.0 * self.pace.physics.marble_radius);
        (-diameters..=diameters).any(|count| {
            let way = f64::from(count) * diameter;
            let time = note.time + way / pace.speed;
            (flight.time..until).contains(&time) && {
                let place = flight.at(time, pace.physics.gravity).position;
                let aside = (place.x - note.x).abs() + GIVING_WAY * note.leeway;
                Vec2::new(aside, place.y - pace.floor - way.abs()).norm() < diameter
            }
        })
    }

    /// Whether a collision may leave a marble in this state.
    pub fn is_lively(&self, state: &Flight) -> bool {
        ENERGIES.contains(&self.pace.energy(state))
    }

    /// Whether a marble that is knocked at `time` can be steered again soon enough to play a note.
    pub fn recovers(&self, time: f64, note: &Note) -> bool {
        note.time - time >= RECOVERY * self.pace.trip
    }
}
