//! One marble's fall through the board, alone.

use rand::RngExt;
use retrograde_core::{Board, Flight, Hit, Path, Spout, Vec2};

use crate::random::Random;
use crate::trace::traced_flight::{perpendicular, rough_exp2};
use crate::tuning::{FASTEST_RAIN, SPLIT_BEND, SPLIT_SHIFTS, SPOUT_SLACK};

/// The fastest that a marble may be let go. The audit allows the speed of a fall of half the board.
pub(crate) fn fastest_release(board: &Board) -> f64 {
    let (physics, (low, high)) = (board.physics(), board.peg_heights());
    let unit_speeds = if board.spouts().is_empty() { FASTEST_RAIN } else { Spout::FASTEST };
    let lawful = (physics.gravity * (high - low - physics.marble_radius)).sqrt();
    (unit_speeds * physics.unit_speed()).min(lawful)
}

/// A release from one of the board's spouts. With none it is from above the board, within `spread`
/// either side of the centre line.
pub(crate) fn random_release(board: &Board, spread: f64, random: &mut Random) -> Flight {
    let (physics, (left, right)) = (board.physics(), board.sides());
    let room = 1.05 * physics.marble_radius;
    let fastest = fastest_release(board);
    if board.spouts().is_empty() {
        let ((low, high), spread) =
            (board.release_heights(), spread.min(0.5 * (right - left) - room));
        let mut either_way = || random.random_range(-1.0..1.0);
        let x = 0.5 * (left + right) + spread * either_way();
        let y = 0.5 * (low + high) + 0.499 * (high - low) * either_way();
        // Some are let go at rest at the top of an arc, and some are already on their way down.
        let (sideways, down) = (either_way(), either_way().max(0.0));
        let velocity = Vec2::new(sideways, -down * (1.0 - sideways * sideways).sqrt());
        return Flight::new(0.0, Vec2::new(x, y), velocity * (SPOUT_SLACK * fastest));
    }
    let spout = board.spouts()[random.random_range(0..board.spouts().len())];
    let mut across = || {
        let offset = 0.5 * SPOUT_SLACK * spout.width * random.random_range(-1.0..1.0);
        (spout.x + offset).min(right - room).max(left + room)
    };
    let (from, mouth) = (across(), across());
    let height = spout.height * random.random_range(0.05..0.95);
    let sideways = (mouth - from) / (2.0 * height / physics.gravity).sqrt();
    // The remainder keeps the marble heading the same way, so it still passes the mouth.
    Flight::new(
        0.0,
        Vec2::new(from, spout.y + height),
        Vec2::x() * (sideways % (SPOUT_SLACK * fastest)),
    )
}

/// How far a fall is followed.
#[derive(Clone, Copy)]
pub(super) struct FallEnd {
    /// The height at which it is past the board: just above the targets and any dividers.
    pub below: f64,
    /// The bounces after which it counts as stuck.
    pub most_hits: usize,
}

/// Flights from a release until the marble is past the board.
#[derive(Clone)]
pub(super) struct Fall {
    pub flights: Vec<Flight>,
    /// What ends each flight but the last.
    pub hits: Vec<Hit>,
}

impl Fall {
    /// The fall from `release` to its `end`, or else where the marble sticks.
    pub fn from(release: Flight, board: &Board, end: FallEnd) -> Result<Self, Vec2> {
        Self { flights: vec![release], hits: Vec::new() }.finished(board, end)
    }

    fn finished(mut self, board: &Board, end: FallEnd) -> Result<Self, Vec2> {
        loop {
            let flight = *self.exit();
            let limit =
                flight.descent_to(end.below, board.physics().gravity).ok_or(flight.position)?;
            let Some(hit) = board.first_hit(&flight, limit) else { return Ok(self) };
            self.flights.push(board.bounce(&flight, &hit));
            self.hits.push(hit);
            if self.hits.len() > end.most_hits
                || Path::comes_to_rest(&self.flights, board.physics())
            {
                return Err(flight.position);
            }
        }
    }

    /// The last flight.
    pub fn exit(&self) -> &Flight {
        &self.flights[self.flights.len() - 1]
    }

    /// A lawful fall that keeps close to this one for a while, and then goes its own way.
    pub fn split(&self, board: &Board, end: FallEnd, random: &mut Random) -> Option<Self> {
        let kept = if random.random() { 0 } else { random.random_range(0..self.flights.len()) };
        let mut flights = self.flights[..=kept].to_vec();
        let (flight, size) = (&mut flights[kept], random.random_range(-1.0..1.0));
        if kept == 0 {
            let shift = rough_exp2(random.random_range(SPLIT_SHIFTS));
            flight.position.x += size * shift * board.physics().marble_radius;
        } else {
            flight.velocity += perpendicular(flight.velocity) * (size * SPLIT_BEND);
        }
        Self { flights, hits: self.hits[..kept].to_vec() }.finished(board, end).ok()
    }
}

/// Whether each fall also stands for its mirror image, and for every copy moved by whole pegs.
pub(super) fn is_uniform(board: &Board) -> bool {
    board.is_lattice() && board.spouts().is_empty()
}
