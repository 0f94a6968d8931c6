//! Many marbles, simulated from event to event. Backwards is the same run on a reversed board.

mod airborne;
pub(crate) mod pour;
mod progress;

pub use pour::Pour;
pub use progress::Progress;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use self::airborne::{Airborne, SweptBox};
use crate::{Board, Flight, Hit, Physics, Vec2, collide, marble_contact};

/// A bounce that changes the velocity by less than this share of the unit speed is feeble.
const FEEBLE: f64 = 1e-4;

/// Feeble bounces in a row that mean chatter. A graze makes one or two.
const CHATTER: usize = 4;

/// The most bounces of one marble, which ends even an elastic marble's stay in a trap.
const MOST_BOUNCES: usize = 20_000;

/// The side of a cell of the grid of marbles, in peg spacings. A flight covers one or two.
const CELL_SIZE: f64 = 2.0;

/// How far a marble looks ahead for others, in cells. A longer flight is cut into pieces, or a long
/// fall would be compared with every marble in its column.
const PIECE: f64 = 3.0;

/// The most pieces of one flight, however far it goes.
const MOST_PIECES: f64 = 256.0;

/// Why a marble left a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// Its centre came down to the floor.
    Floor,
    /// It chattered towards rest in ever smaller bounces, or made 20,000 bounces. Sliding is not a
    /// flight, so it is taken off the board there.
    Rest,
    /// It passed the run's speed limit, or a [`Pour`] gave it up.
    Lost,
}

/// One marble's flights so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Its state at release, then just after each bounce.
    pub flights: Vec<Flight>,
    /// When and why it left the run, if it has.
    pub exit: Option<(f64, Exit)>,
}

impl Path {
    /// Whether the rule of [`Exit::Rest`] ends a marble that has made these flights.
    pub fn comes_to_rest(flights: &[Flight], physics: &Physics) -> bool {
        let feeble = |pair: &[Flight]| {
            let change = pair[1].velocity - pair[0].at(pair[1].time, physics.gravity).velocity;
            change.norm_squared() < FEEBLE * FEEBLE * physics.gravity * physics.marble_radius
        };
        flights.len() > MOST_BOUNCES
            || flights.len() > CHATTER && flights.windows(2).rev().take(CHATTER).all(feeble)
    }
}

#[derive(Clone, Copy, Debug)]
enum Meeting {
    Board(Hit),
    Floor,
    /// The end of a piece, in a flight that lasts until this time.
    NextPiece(f64),
    /// The other marble, and how many flights it had made when this was predicted.
    Marble(usize, usize),
}

/// A prediction, which holds only while its marbles have made no further flight.
#[derive(Clone, Copy, Debug)]
struct Event {
    time: f64,
    marble: usize,
    flights: usize,
    meeting: Meeting,
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        self.time.total_cmp(&other.time).then(self.marble.cmp(&other.marble))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

/// A simulation with no time step. It always ends: see [`Exit`].
///
/// ```
/// # use retrograde_core::*;
/// let ending = Ending::bins(&BoardSpec::default(), &[1; 20])?;
/// let mut run = Run::new(ending.board(), 0.3);
/// let above = Vec2::new(6.1, ending.board().release_heights().0);
/// run.release(Flight::new(0.0, above, Vec2::zeros()));
/// run.advance(f64::INFINITY);
/// assert!(run.paths()[0].flights.len() > 5);
/// # Ok::<(), EndingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run<'a> {
    board: &'a Board,
    floor: f64,
    speed_limit: f64,
    paths: Vec<Path>,
    airborne: Airborne,
    events: BinaryHeap<Reverse<Event>>,
}

impl<'a> Run<'a> {
    /// An empty run, which a marble leaves when its centre comes down to `floor`.
    pub fn new(board: &'a Board, floor: f64) -> Self {
        Self {
            board,
            floor,
            speed_limit: f64::INFINITY,
            paths: Vec::new(),
            airborne: Airborne::new(CELL_SIZE * board.peg_spacing()),
            events: BinaryHeap::new(),
        }
    }

    /// The same run, which a marble also leaves when a bounce makes it faster than `speed_limit`.
    pub fn limited_to(self, speed_limit: f64) -> Self {
        Self { speed_limit, ..self }
    }

    /// Every marble's path, in order of release.
    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// Ends the run, and gives up its paths.
    pub fn into_paths(self) -> Vec<Path> {
        self.paths
    }

    /// Adds a marble, at a time that the run has not passed.
    pub fn release(&mut self, flight: Flight) {
        self.paths.push(Path { flights: vec![flight], exit: None });
        self.predict(self.paths.len() - 1, flight.time);
    }

    /// Whether a marble at `position` would touch no other at `time`, which the run has reached.
    pub fn has_room(&self, position: Vec2, time: f64) -> bool {
        let Physics { gravity, marble_radius, .. } = *self.board.physics();
        let gap = |other: &SweptBox| (other.flight.at(time, gravity).position - position).norm();
        let mut near = self
            .airborne
            .near(position.add_scalar(-marble_radius), position.add_scalar(marble_radius));
        near.all(|(_, other)| gap(other) > 2.0 * marble_radius)
    }

    /// Resolves every event up to `time`, and lists the marbles that left the run.
    pub fn advance(&mut self, time: f64) -> Vec<usize> {
        self.advance_correcting(time, |_, _| ())
    }

    /// The same, but `correct` may change the one or two flights that start at each event, each
    /// with its marble's index, before the run goes on from them. It is told of any hit on the board.
    #[doc(hidden)]
    pub fn advance_correcting(
        &mut self,
        time: f64,
        mut correct: impl FnMut(Option<&Hit>, &mut [(usize, Flight)]),
    ) -> Vec<usize> {
        let mut left = Vec::new();
        while let Some(&Reverse(event)) = self.events.peek().filter(|next| next.0.time <= time) {
            self.events.pop();
            if self.is_current(event.marble, event.flights) {
                self.resolve(event, &mut left, &mut correct);
            }
        }
        left
    }

    /// Forgets the release of `marble` and of every later one, and all that happened since.
    pub fn rewind(&mut self, marble: usize) {
        let Some(time) = self.paths.get(marble).map(|path| path.flights[0].time) else { return };
        self.paths.truncate(marble);
        self.airborne.clear();
        self.events.clear();
        for marble in 0..self.paths.len() {
            let path = &mut self.paths[marble];
            if path.exit.is_none_or(|(left, _)| left > time) {
                path.exit = None;
                path.flights.truncate(path.flights.partition_point(|f| f.time <= time).max(1));
                self.predict(marble, time);
            }
        }
    }

    fn is_current(&self, marble: usize, flights: usize) -> bool {
        self.paths[marble].exit.is_none() && self.paths[marble].flights.len() == flights
    }

    fn flight_of(&self, marble: usize) -> Flight {
        let flights = &self.paths[marble].flights;
        flights[flights.len() - 1]
    }

    fn resolve(
        &mut self,
        Event { time, marble, meeting, .. }: Event,
        left: &mut Vec<usize>,
        correct: &mut impl FnMut(Option<&Hit>, &mut [(usize, Flight)]),
    ) {
        let physics = *self.board.physics();
        let flight = self.flight_of(marble);
        let mut changed = [(marble, flight); 2];
        let changed = match meeting {
            Meeting::Floor => {
                self.airborne.remove(marble);
                self.paths[marble].exit = Some((time, Exit::Floor));
                left.push(marble);
                return;
            }
            Meeting::NextPiece(until) => {
                self.airborne.remove(marble);
                return self.look_ahead(marble, time, until);
            }
            Meeting::Board(hit) => {
                changed[0].1 = self.board.bounce(&flight, &hit);
                &mut changed[..1]
            }
            Meeting::Marble(other, flights) if self.is_current(other, flights) => {
                let mut a = flight.at(time, physics.gravity);
                let mut b = self.flight_of(other).at(time, physics.gravity);
                let normal = (a.position - b.position).try_normalize(0.0).unwrap_or_else(Vec2::x);
                (a.velocity, b.velocity) =
                    collide(a.velocity, b.velocity, normal, physics.restitution.marble);
                changed = [(marble, a), (other, b)];
                &mut changed[..]
            }
            Meeting::Marble(..) => return,
        };
        correct(if let Meeting::Board(hit) = &meeting { Some(hit) } else { None }, changed);
        for &(marble, flight) in &*changed {
            self.paths[marble].flights.push(flight);
            self.airborne.remove(marble);
        }
        for &(marble, flight) in &*changed {
            let rests = Path::comes_to_rest(&self.paths[marble].flights, &physics);
            if rests || flight.velocity.norm_squared() > self.speed_limit.powi(2) {
                // A correction may have moved the flight's start past the time of the event.
                let exit = if rests { Exit::Rest } else { Exit::Lost };
                self.paths[marble].exit = Some((flight.time, exit));
                left.push(marble);
            } else {
                self.predict(marble, flight.time);
            }
        }
    }

    /// Puts a marble in the air at the time `now`, and queues all that its flight could meet.
    fn predict(&mut self, marble: usize, now: f64) {
        let gravity = self.board.physics().gravity;
        let (flight, flights) = (self.flight_of(marble), self.paths[marble].flights.len());
        let fall = flight.descent_to(self.floor, gravity).filter(|fall| fall.is_finite());
        let hit = fall.and_then(|fall| self.board.first_hit(&flight, fall));
        let span = hit.map_or(fall.unwrap_or(0.0), |hit| hit.span);
        let until = flight.time + span;
        let meeting = hit.map_or(Meeting::Floor, Meeting::Board);
        self.events.push(Reverse(Event { time: until, marble, flights, meeting }));
        self.look_ahead(marble, now.max(flight.time), until);
    }

    /// Queues the collisions on the piece that begins `now`, of a flight that lasts `until` then.
    fn look_ahead(&mut self, marble: usize, now: f64, until: f64) {
        let Physics { gravity, marble_radius, .. } = *self.board.physics();
        let (flight, flights) = (self.flight_of(marble), self.paths[marble].flights.len());
        let (here, length) =
            (flight.at(now, gravity), PIECE * CELL_SIZE * self.board.peg_spacing());
        // The time in which it would cover that length if it were falling straight down.
        let falling = Flight::new(now, Vec2::zeros(), Vec2::new(0.0, -here.velocity.norm()));
        let piece = falling.descent_to(-length, gravity).unwrap_or(0.0);
        let mut end = now + piece.max((until - flight.time) / MOST_PIECES);
        if now < end && end < until {
            let meeting = Meeting::NextPiece(until);
            self.events.push(Reverse(Event { time: end, marble, flights, meeting }));
        } else {
            end = until;
        }
        let (low, high) = here.bounds(end - now, gravity);
        let (low, high) = (low.add_scalar(-marble_radius), high.add_scalar(marble_radius));
        for (index, other) in self.airborne.near(low, high) {
            let from = flight.time.max(other.flight.time);
            let (a, b) = (flight.at(from, gravity), other.flight.at(from, gravity));
            let wait = marble_contact(
                a.position - b.position,
                a.velocity - b.velocity,
                2.0 * marble_radius,
            );
            if let Some(time) =
                wait.map(|wait| from + wait).filter(|&t| t <= until.min(other.until))
            {
                let meeting = Meeting::Marble(index, self.paths[index].flights.len());
                self.events.push(Reverse(Event { time, marble, flights, meeting }));
            }
        }
        self.airborne.insert(marble, SweptBox { flight, until, low, high });
    }
}
